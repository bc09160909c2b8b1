import type { SkillGraph } from "../analysis/skill_graph.ts";
import { remember } from "../values.ts";
import { userOnlySetting } from "../workspace/user_only.ts";
import type { Rule } from "./rule.ts";

export const userOnlyTarget: Rule<SkillGraph> = {
  code: "user-only-target",
  severity: "warning",
  explanation: "No skill invokes, and no agent preloads, one that only a user may start. The host refuses that.",
  example: {
    "skills/bake/SKILL.md": "Run `mix-dough`.",
    "skills/mix-dough/SKILL.md": "---\ndisable-model-invocation: true\n---",
  },
  check(graph) {
    const calls = graph.skillEdges().filter(({ type, source, target }) => type === "invokes" && source !== target);
    const settings = new Map<string, string | undefined>();
    return [...calls, ...graph.agents().flatMap(({ preloads }) => preloads)].flatMap((edge) => {
      const { source, target, component, location } = edge;
      const setting = component &&
        remember(settings, component.path, () => userOnlySetting(graph.workspace, component));
      if (!setting) return [];
      // The host refuses a call, and not the reading of a file.
      const file = `${component.name}/SKILL.md`;
      if (location.quote.text.includes(file) || tellsToRead(graph.workspace.text(location.path), file)) return [];
      const message = edge.type === "invokes"
        ? `${source} invokes ${target}, which has ${setting}, so the host refuses the call. ` +
          `Remove that setting, or tell the user to run ${target}.`
        : `The agent ${source} preloads ${target}, which has ${setting}, so the host does not load it. ` +
          "Remove that setting, or the entry.";
      return [{ ...location, target, message }];
    });
  },
};

function tellsToRead(text: string, file: string): boolean {
  return text.split(file).slice(0, -1).some((before) => /\bread\b[^\n]*$/i.test(before.slice(-100)));
}
