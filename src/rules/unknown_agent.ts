import { nearNames, spell, splitPrefix } from "../names.ts";
import { isPlaceholder } from "../reading/forms.ts";
import { type Dispatch, isOfName, type NameReference } from "../references/reference.ts";
import { definitionOf } from "../workspace/document.ts";
import { agentKey, isBuiltInAgent } from "../hosts/hosts.ts";
import { installationOf, isolatedPlugin } from "../workspace/installation.ts";
import { CONFIG_FILE } from "../workspace/layout.ts";
import { at, caused, type Inputs, type Rule, type Violation } from "./rule.ts";

const OUTCOMES: Record<Dispatch, string> = {
  tool: "The call fails.",
  fork: "The host silently runs the skill in a general-purpose agent.",
  permission: "The permission matches nothing.",
  user: "The host finds no such agent.",
  mention: "The host silently ignores the mention.",
};

export const unknownAgent: Rule = {
  code: "unknown-agent",
  severity: "warning",
  evidence: "stated",
  explanation:
    "A `subagent_type`, a forked skill's `agent` and a permission name an agent, and a plugin's with its prefix. " +
    "A user may have an agent of their own, so it is an error only under the prefix of a plugin of this repository, outside fences.",
  example: {
    ".claude-plugin/plugin.json": '{ "name": "bakery" }',
    "skills/bake/SKILL.md": "---\ncontext: fork\nagent: baker\n---",
    "agents/baker.md": "Bake it.",
  },
  onReferences: (input) =>
    input.references.filter(isOfName).filter(({ dispatch, formerly, exemption }) =>
      dispatch && !formerly && (!exemption || exemption === "built-in")
    )
      .filter(({ written }) => input.document.kind !== "manual" && (written.plugin || !isBuiltInAgent(written.name)))
      .flatMap((reference) => faultOf(reference, input) ?? []),
};

function faultOf(reference: NameReference, { inventory, installation }: Inputs["onReferences"]): Violation | undefined {
  const { written, written: { name, plugin }, target: { onDisk }, dispatch, location: { range } } = reference;
  const target = spell(written);
  const fault = (title: string, remedy: string): Violation => (
    { ...at(reference, "", target), ...caused(title, `${OUTCOMES[dispatch!]} ${remedy}`) }
  );
  if (onDisk?.kind === "agent") {
    const home = isolatedPlugin(installationOf(definitionOf(onDisk), inventory));
    const right = spell({ name, plugin: onDisk.prefixes[0] });
    if (dispatch === "user" || !isolatedPlugin(installation)) return undefined;
    if (!home && plugin && onDisk.plugin === installation.plugin) {
      return fault(`The plugin does not load the agent ${name}`, `List ${onDisk.path} under "agents" in the manifest.`);
    }
    // An agent's subfolders are part of its prefix.
    const lacksPrefix = home &&
      (!plugin || (home.names.includes(plugin) && right.startsWith(`${plugin}:`) && right !== target));
    const title = `The agent ${name} lacks its ${plugin ? "folder" : "plugin's prefix"}`;
    return lacksPrefix ? { ...fault(title, `Write ${right}.`), fix: { range, text: right } } : undefined;
  }
  if (isPlaceholder(name) || isPlaceholder(plugin ?? name)) return undefined;
  const isOwn = plugin !== undefined && inventory.layout.plugins().has(plugin.split(":")[0]!);
  const severity = isOwn && dispatch !== "permission" && !reference.isFenced ? "error" : undefined;
  if (onDisk) {
    return {
      ...fault(`${target} is a ${onDisk.kind}, and no agent`, "Use the Skill tool, or name an agent."),
      severity,
    };
  }
  if (plugin && !isOwn && inventory.agentsKeyed(agentKey(name)).length === 0) {
    const remedy = `If its agents come from outside, add "external: [${plugin}:*]" to ${CONFIG_FILE}.`;
    const cause = { title: `no plugin here is named ${plugin}`, remedy, isElsewhere: true };
    return { ...fault(`No agent is named ${target}`, remedy), cause };
  }
  const namesakes = inventory.agentsKeyed(agentKey(name));
  const [namesake] = namesakes;
  // A copy of the plugin for another host dispatches in that host's way.
  if (namesakes.some(({ prefixes }) => !plugin || prefixes.includes(plugin)) && !inventory.isShelved(namesake!)) return;
  const near = namesake && !inventory.isShelved(namesake)
    ? spell({ name, plugin: namesake.prefixes[0] })
    : nearNames(name, inventory.layout.agentNames())[0]?.name;
  const remedy = near
    ? `Did you mean ${near}?`
    : isOwn
    ? "Correct the name, or add the agent."
    : `If users bring it, add it to "external".`;
  const meant = near ? inventory.agentsKeyed(agentKey(splitPrefix(near).name))[0] : undefined;
  const prefix = plugin || isolatedPlugin(installation) ? meant?.prefixes[0] : undefined;
  const guess = near && spell({ name: splitPrefix(near).name, plugin: prefix });
  return { ...fault(`No agent is named ${target}`, remedy), severity, guess };
}
