import { isOfPath } from "../references/reference.ts";
import { posix } from "../system/paths.ts";
import { evidenceOf } from "./losses.ts";
import { repairOf, respelling } from "./path_remedies.ts";
import type { Rule } from "./rule.ts";

export const deadEntry: Rule = {
  code: "dead-entry",
  severity: "error",
  evidence: "stated",
  explanation: "Every path that a manifest lists is there. A host loads nothing from one that is not.",
  example: {
    ".claude-plugin/plugin.json": '{ "name": "bakery", "skills": ["./skills/mix-dough"] }',
    "skills/bake/SKILL.md": "Bake it.",
  },
  onReferences: (input) =>
    input.references.filter(isOfPath).filter(({ syntax, target }) => syntax === "entry" && target.kind === "nothing")
      .filter(({ formerly }) => formerly || !input.inventory.isInSample(input.document.path)).map(
        (reference) => {
          const { written: { name: written }, location, target: { route, spelling } } = reference;
          const repair = repairOf(reference, input.inventory);
          const { advice, fix } = spelling && !repair?.fix
            ? respelling(reference)
            : repair ?? { advice: "A host loads nothing from there. Correct the path, or remove the entry." };
          const message = `The manifest lists ${written}, but ${route!.path} does not exist. ${advice}`;
          return {
            ...location,
            ...evidenceOf(reference),
            reference,
            target: written,
            name: posix.basename(route!.path),
            message,
            fix,
          };
        },
      ),
};
