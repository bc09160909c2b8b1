import { isDead, isEdge } from "../analysis/references.ts";
import { at, type DocumentRule } from "./rule.ts";

export const missingTarget: DocumentRule = {
  code: "missing-target",
  severity: "error",
  explanation:
    "Every skill that is invoked, forbidden or required is in the catalog. An agent cannot follow the sentence otherwise.",
  example: {
    "skills/bake/SKILL.md": "Run `mix-duogh`.",
    "skills/mix-dough/SKILL.md": "Mix it.",
  },
  check: ({ references, remedies }) =>
    references.filter((reference) => isEdge(reference) && isDead(reference)).map((reference) => ({
      ...at(reference, reference.target, "is not in the catalog"),
      ...remedies.forDeadName(reference),
    })),
};
