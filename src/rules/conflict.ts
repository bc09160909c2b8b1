import { isEdge, nameOf, type NameReference } from "../references/reference.ts";
import { at, type Rule } from "./rule.ts";

/** How sure the reader must be for a sentence in another file of the skill to contradict its `SKILL.md`. */
const LEAST_CONFIDENCE = 0.9;

function bindsItsSkill({ reading, target }: NameReference): boolean {
  return reading!.confidence >= LEAST_CONFIDENCE && !reading!.isForOneCase && !target.isSelf;
}

export const conflict: Rule = {
  code: "conflict",
  severity: "error",
  evidence: "inferred",
  explanation: "No skill is both invoked and forbidden. An agent that is told both obeys either.",
  example: {
    "skills/bake/SKILL.md": "Run `mix-dough`.\n\nDo not run `mix-dough`.",
    "skills/mix-dough/SKILL.md": "Mix it.",
  },
  onStatements({ document, references, supporting = [], isIndexed }) {
    const edges = document.kind === "skill" ? [...references, ...supporting.filter(bindsItsSkill)].filter(isEdge) : [];
    return [...Map.groupBy(edges, (each) => each.target.component?.path ?? nameOf(each)).values()].flatMap(
      (namesakes) => {
        const call = namesakes.findIndex(({ edges }) => edges.includes("invokes"));
        const ban = namesakes.findIndex(({ edges }) => edges.includes("forbids"));
        if (call < 0 || ban < 0) return [];
        const [first, second] = [namesakes[Math.min(call, ban)]!, namesakes[Math.max(call, ban)]!];
        return [{
          ...at(first, "is both invoked and forbidden"),
          ...isIndexed ? { evidence: "stated" as const } : { isUnsure: true },
          related: second.location,
          message: `${
            nameOf(first)
          } is both invoked and forbidden. Remove one of the two sentences, or say when the ban holds.`,
        }];
      },
    );
  },
};
