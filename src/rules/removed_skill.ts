import type { Removal } from "../analysis/changes.ts";
import { occurrencesIn } from "../analysis/occurrences.ts";
import { soughtIn } from "../analysis/uses.ts";
import { NAME } from "../names.ts";
import { plainTypography } from "../markdown/typography.ts";
import type { FileInput, Rule } from "./rule.ts";

const WORDS = new RegExp(NAME, "g");

export const removedSkill: Rule<FileInput & { removals: ReadonlyMap<string, Removal[]> }> = {
  code: "removed-skill",
  severity: "error",
  explanation: "No line still names a skill, command or agent that is gone. " +
    "--since finds those in git, and --removed takes them by name.",
  example: { "skills/bake/SKILL.md": "Leave the kneading to mix-dough." },
  exampleFlags: "--removed mix-dough",
  check({ document, markdown, inventory, removals, isExempt }) {
    if (removals.size === 0) return [];
    const words = new Set(plainTypography(markdown.source.text).replaceAll("\\n", " ").match(WORDS));
    return [...words].flatMap((name) => {
      const own = removals.get(name);
      if (!own) return [];
      const sought = soughtIn(inventory, name, own.flatMap(({ component }) => component ?? []));
      const { title, remedy, successor } = fateOf(own);
      return occurrencesIn(document, sought, inventory)
        .filter(({ isSure, written, start, location }) =>
          isSure && !isExempt(written, start) && !location.quote.text.includes("skill-composition-ignore") &&
          inventory.workspace.resolve(written, document).provider?.match(/catalog|dependency|lock-file/) == null
        )
        .map(({ location }) => ({
          ...location,
          target: name,
          title,
          message: `${title}. ${remedy}`,
          cause: { title, remedy },
          fix: successor === undefined ? undefined : { range: location.range, text: successor },
        }));
    });
  },
};

function fateOf(removals: Removal[]): { title: string; remedy: string; successor?: string } {
  const { name, component, isPlanned } = removals[0]!;
  const successors = new Set(removals.map(({ newName }) => newName));
  const [successor] = successors;
  const subject = component ? `The ${component.kind} ${name}` : name;
  if (successors.size === 1 && successor) {
    return { title: `${subject} was renamed to ${successor}`, remedy: "Write the new name.", successor };
  }
  return {
    title: `${subject} ${isPlanned ? "is to be" : "was"} removed`,
    remedy: `Name its successor, or delete the reference. If it now lives elsewhere, add it to "external".`,
  };
}
