import { fieldWord, findFrontmatter } from "../markdown/frontmatter.ts";
import { dirname } from "../system/paths.ts";
import { remember } from "../values.ts";
import type { Component } from "../workspace/document.ts";
import { HOSTS, USER_ONLY } from "../hosts/hosts.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Rule } from "./rule.ts";

/** What leads up to the name in a bare order, such as "Then run". A slash would be how a user writes it. */
const IS_ORDER = /(?:^\W*|, |\bthen )(?:run|invoke|call) `?$/i;

export const userOnlyTarget: Rule = {
  code: "user-only-target",
  severity: "warning",
  evidence: "host",
  explanation: "No skill invokes, and no agent preloads, one that only a user may start. The host refuses that.",
  example: {
    "skills/bake/SKILL.md": "Run `mix-dough`.",
    "skills/mix-dough/SKILL.md": "---\ndisable-model-invocation: true\n---",
  },
  onGraph(graph) {
    const calls = graph.skillEdges().filter(({ type, source, target }) => type === "invokes" && source !== target);
    const settings = new Map<string, string | undefined>();
    return [...calls, ...graph.agents().flatMap(({ preloads }) => preloads)].flatMap((edge) => {
      const { source, target, component, location } = edge;
      const setting = component &&
        remember(settings, component.path, () => userOnlySetting(graph.workspace, component));
      // The host refuses a call, and not the reading of a file.
      if (!setting || edge.isByPath) return [];
      // Codex only keeps the model from picking such a skill unasked, so `lint` leaves a call by name alone.
      const isRefused = setting.startsWith("disable-") && edge.isSure !== false;
      if (graph.index && !isRefused) return [];
      const message = edge.type === "invokes"
        ? `${source} invokes ${target}, which has ${setting}, so the host refuses the call. ` +
          `Remove that setting, or tell the user to run ${target}.`
        : `The agent ${source} preloads ${target}, which has ${setting}, so the host does not load it. ` +
          "Remove that setting, or the entry.";
      // Other calls are as often advice to the user, who may start the skill.
      const isUnsure = edge.type === "invokes" && !edge.isOutright &&
        !IS_ORDER.test(location.quote.text.slice(0, location.quote.marked.start));
      return [{ ...location, target, message, isUnsure }];
    });
  },
};

/** The setting that keeps the model from starting a skill or command, if it has one. */
export function userOnlySetting(workspace: Workspace, { kind, path }: Component): string | undefined {
  const text = workspace.textIfAny(path);
  const value = fieldWord(text, findFrontmatter(text), "disable-model-invocation");
  if (USER_ONLY.test(value)) return `disable-model-invocation: ${value.toLowerCase()}`;
  return HOSTS.map(({ userOnly }) => userOnly)
    .find((rule) => kind === "skill" && rule?.setting.test(workspace.textIfAny(`${dirname(path)}/${rule.file}`)))
    ?.label;
}
