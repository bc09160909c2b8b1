import { isDead } from "../references/reference.ts";
import { at, type Rule } from "./rule.ts";

export const unknownMention: Rule = {
  code: "unknown-mention",
  severity: "warning",
  evidence: "inferred",
  explanation:
    "A reference that is no edge, such as a redirect, names a skill that the catalog has. Readers follow it too.",
  example: {
    "skills/bake/SKILL.md": "For cakes, use the `whisk-batter` skill instead.",
  },
  onStatements: ({ references, removed, remedies }) =>
    references.filter((reference) => {
      const { edges, reason, written } = reference;
      return isDead(reference) && edges.length === 0 && (reason !== "example" || removed?.has(written.name));
    }).map((reference) => ({
      ...at(reference, "is mentioned, and is not in the catalog"),
      ...reference.witness,
      ...remedies.forDeadName(reference),
    })),
};
