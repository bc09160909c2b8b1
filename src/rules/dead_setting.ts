import { spell } from "../names.ts";
import { isOfName } from "../references/reference.ts";
import { isBuiltInCommand } from "../hosts/hosts.ts";
import { at, type Rule } from "./rule.ts";

export const deadSetting: Rule = {
  code: "dead-setting",
  severity: "error",
  evidence: "host",
  explanation: "A monitor's `when` names a skill of its plugin, and a key of `skillOverrides` a skill. " +
    "The latter may be the user's own, so it is a warning.",
  example: {
    ".claude-plugin/plugin.json": '{ "name": "bakery" }',
    "monitors/monitors.json":
      '[{ "name": "oven", "description": "Watches.", "command": "true", "when": "on-skill-invoke:mix-dough" }]',
    "skills/bake/SKILL.md": "Bake it.",
  },
  onReferences: ({ references, installation: { plugin, hosts }, inventory: { workspace } }) =>
    references.filter(isOfName).flatMap((reference) => {
      const { setting, written, target: { onDisk }, exemption, formerly } = reference;
      if (!setting || exemption || formerly || hosts.length === 0) return [];
      const isMonitor = setting === "monitor";
      const isMet = isMonitor
        ? onDisk && (!plugin || plugin.names.some((name) => onDisk.prefixes.includes(name)))
        : onDisk || written.plugin || isBuiltInCommand(written.name);
      if (isMet) return [];
      const near = workspace.namesNear(written.name)[0];
      const outcome = isMonitor
        ? `The plugin has no skill named ${written.name}, so the monitor never starts.`
        : `No skill is named ${written.name}, so the override does nothing.`;
      return [{
        ...at(reference, "names no skill", spell(written)),
        severity: isMonitor ? undefined : "warning",
        message: `${outcome} ${near ? `Did you mean ${near.name}?` : "Correct the name, or remove the entry."}`,
      }];
    }),
};
