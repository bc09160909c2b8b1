import { isDead, isEdge } from "../references/reference.ts";
import { at, type Rule } from "./rule.ts";

export const missingTarget: Rule = {
  code: "missing-target",
  severity: "error",
  evidence: "inferred",
  explanation: "Every skill that is invoked, forbidden or required is in the catalog. " +
    "In `lint` it is a warning, unless the text calls it a skill, the name is a slip for one, git knew it, or there is an index.",
  example: {
    "skills/bake/SKILL.md": "Run `mix-duogh`.",
    "skills/mix-dough/SKILL.md": "Mix it.",
  },
  onStatements: ({ references, remedies }) =>
    references.filter((reference) => isEdge(reference) && isDead(reference)).map((reference) => ({
      ...at(reference, "is not in the catalog"),
      ...reference.witness,
      ...remedies.forDeadName(reference),
    })),
};
