import { isEdge } from "../analysis/references.ts";
import { at, type DocumentRule } from "./rule.ts";

export const selfCall: DocumentRule = {
  code: "self-call",
  severity: "error",
  explanation: "A skill does not invoke itself. Such a call starts it over, and is often a slip for another name.",
  example: {
    "skills/mix-dough/SKILL.md": "Invoke `mix-dough`.",
  },
  check: ({ references }) =>
    references.filter((reference) => reference.isSelf && isEdge(reference) && reference.edges.includes("invokes"))
      .map((reference) => ({
        ...at(reference, reference.target, "invokes itself"),
        message:
          `The skill invokes itself, as ${reference.target}. Name the skill that was meant, or say "repeat these steps".`,
      })),
};
