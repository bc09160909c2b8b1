import { isDead } from "../analysis/references.ts";
import { at, type DocumentRule } from "./rule.ts";

export const unsureReference: DocumentRule = {
  code: "unsure-reference",
  severity: "warning",
  explanation: "The sentence would be an edge to a missing skill, but the name may be a program's or a tool's.",
  example: {
    "skills/bake/SKILL.md": "Run the `Mix_dough` skill.",
  },
  check: ({ references, remedies }) =>
    references.filter((reference) => isDead(reference) && reference.isInDoubt && reference.edges.length > 0)
      .map((reference) => ({
        ...at(reference, reference.target, "may be a missing skill"),
        message: `${
          remedies.forDeadName(reference).message
        } If it is a program or tool, write "tool" after it, or add ${
          remedies.settingFor("not-skills", reference.target)
        }.`,
      })),
};
