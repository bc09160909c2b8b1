import { isEdge, isHidden, isOutright, nameOf, type NameReference } from "../references/reference.ts";
import { at, type Rule } from "./rule.ts";

export const selfCall: Rule = {
  code: "self-call",
  severity: "error",
  evidence: "inferred",
  explanation: "A skill does not invoke itself. Such a call starts it over, and is often a slip for another name.",
  example: {
    "skills/mix-dough/SKILL.md": "Invoke `mix-dough`.",
  },
  onStatements: ({ document: { kind }, references, isIndexed }) =>
    references.filter((each) =>
      each.target.isSelf && (kind === "skill" ? isCall(each) : kind === "command" && isCommandsCall(each))
    )
      .map((reference) => ({
        ...at(reference, "invokes itself"),
        // Most such sentences say how to resume, or go on with another argument.
        ...isIndexed || (kind === "command" && isOutright(reference)) || reference.mark === "tool-call"
          ? { evidence: "stated" as const }
          : { isUnsure: true },
        message: `The skill invokes itself, as ${
          nameOf(reference)
        }. Name the skill that was meant, or say "repeat these steps".`,
      })),
};

function isCall(reference: NameReference): boolean {
  return isEdge(reference) && reference.edges.includes("invokes");
}

/** A command's own name mostly stands in its examples of use, but no user types a call of the skill tool. */
function isCommandsCall(reference: NameReference): boolean {
  const { mark, edges, reason } = reference;
  return (isOutright(reference) && isCall(reference)) ||
    (mark === "tool-call" && edges.length === 0 && reason !== "example" && !isHidden(reference));
}
