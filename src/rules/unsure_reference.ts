import { isDead, nameOf } from "../references/reference.ts";
import { at, type Rule } from "./rule.ts";

export const unsureReference: Rule = {
  code: "unsure-reference",
  severity: "warning",
  evidence: "inferred",
  explanation: "The sentence would be an edge to a missing skill, but the name may be a program's or a tool's.",
  example: {
    "skills/bake/SKILL.md": "Run the `Mix_dough` skill.",
  },
  onStatements: ({ references, remedies }) =>
    references.filter((reference) => isDead(reference) && reference.isInDoubt && reference.edges.length > 0)
      .map((reference) => ({
        ...at(reference, "may be a missing skill"),
        ...reference.witness,
        isUnsure: reference.witness?.evidence !== "near" || reference.witness.isUnsure || !!reference.otherMeaning,
        ...remedies.forDeadName(
          reference,
          ` ${
            reference.otherMeaning ? `It is also ${reference.otherMeaning}. ` : ""
          }If it is a program or tool, write "tool" after it, or add ${
            remedies.settingFor("not-skills", nameOf(reference))
          }.`,
        ),
        fix: undefined,
      })),
};
