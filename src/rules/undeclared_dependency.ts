import type { SkillNode } from "../graph/skill_graph.ts";
import { uniqueBy } from "../values.ts";
import type { Rule } from "./rule.ts";

export const undeclaredDependency: Rule = {
  code: "undeclared-dependency",
  severity: "warning",
  evidence: "inferred",
  explanation: "A plugin that invokes or requires a skill of another lists that one in its dependencies. " +
    "A user may install it alone.",
  example: {
    "oven/.claude-plugin/plugin.json": '{ "name": "oven" }',
    "oven/skills/bake/SKILL.md": "Run `/bench:mix-dough`.",
    "bench/.claude-plugin/plugin.json": '{ "name": "bench" }',
    "bench/skills/mix-dough/SKILL.md": "Mix it.",
  },
  onRepository({ graph }) {
    const callsOf = (node: SkillNode) =>
      graph.edgesFrom(node).flatMap(({ type, component, location, isSure, isOptional }) => {
        const [from, to] = [node.owner.plugin, component?.plugin];
        if (!isSure || isOptional || !component || !from || !to || (type !== "invokes" && type !== "requires")) {
          return [];
        }
        const isAtHand = graph.workspace.catalog.find(component.name).some(({ prefixes }) =>
          prefixes.some((name) => from.dependencies.includes(name) || node.owner.prefixes.includes(name))
        );
        return isAtHand ? [] : [{ from: from.names[0]!, to: to.names[0]!, component, location }];
      });
    // A need is reported at its plugin's first call, which may be out of focus.
    const needy = new Set(graph.readableNodes().flatMap(callsOf).map(({ from }) => from));
    const calls = graph.nodes.filter(({ owner }) => needy.has(owner.plugin?.names[0] ?? "")).flatMap(callsOf);
    return uniqueBy(calls, ({ from, to }) => `${from} ${to}`).map(({ from, to, component, location }) => ({
      ...location,
      target: to,
      involves: [from, to],
      message:
        `The plugin ${from} needs ${component.name} of the plugin ${to}. Add "${to}" to the dependencies of ${from}.`,
    }));
  },
};
