import { splitPrefix } from "../names.ts";
import type { Rule } from "./rule.ts";

export const agentMissingSkill: Rule = {
  code: "agent-missing-skill",
  severity: "error",
  evidence: "stated",
  explanation:
    "Every skill that an agent lists is in the catalog. Without an index, it is an error only in the frontmatter.",
  example: {
    "agents/baker.md": "---\nskills: [mix-dough]\n---",
    "skills/bake/SKILL.md": "Bake it.",
  },
  onGraph: (graph) =>
    graph.agents().flatMap(({ name, named, preloads }) =>
      named.filter(({ missing }) => missing).map(({ target, location }) => {
        const near = graph.workspace.namesNear(splitPrefix(target).name)[0];
        const advice = near
          ? `Did you mean ${near.name}?`
          : `Remove it, or add "external: [${target}]" to the configuration.`;
        return {
          ...location,
          target,
          // A list in the agent's text may hold its tools or its own abilities.
          evidence: graph.workspace.catalog.isIndexed || preloads.some((each) => each.target === target)
            ? "stated"
            : "inferred",
          message: `The agent ${name} names ${target}, which is not in the catalog. ${advice}`,
        };
      })
    ),
};
