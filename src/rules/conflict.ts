import { isEdge } from "../analysis/references.ts";
import { groupBy } from "../values.ts";
import { at, type DocumentRule } from "./rule.ts";

export const conflict: DocumentRule = {
  code: "conflict",
  severity: "error",
  explanation: "No skill is both invoked and forbidden. An agent that is told both obeys either.",
  example: {
    "skills/bake/SKILL.md": "Run `mix-dough`.\n\nDo not run `mix-dough`.",
    "skills/mix-dough/SKILL.md": "Mix it.",
  },
  check: ({ references }) =>
    [...groupBy(references.filter(isEdge), ({ component, target }) => component?.path ?? target).values()].flatMap(
      (namesakes) => {
        const call = namesakes.findIndex(({ edges }) => edges.includes("invokes"));
        const ban = namesakes.findIndex(({ edges }) => edges.includes("forbids"));
        if (call < 0 || ban < 0) return [];
        const [first, second] = [namesakes[Math.min(call, ban)]!, namesakes[Math.max(call, ban)]!];
        return [{
          ...at(first, first.target, "is both invoked and forbidden"),
          related: second.location,
          message:
            `${first.target} is both invoked and forbidden. Remove one of the two sentences, or say when the ban holds.`,
        }];
      },
    ),
};
