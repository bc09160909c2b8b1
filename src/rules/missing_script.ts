import { isOfPath } from "../references/reference.ts";
import { isBrokenPath, ofDeadPath } from "./dead_paths.ts";
import type { Rule } from "./rule.ts";

export const missingScript: Rule = {
  code: "missing-script",
  severity: "error",
  evidence: "stated",
  explanation: "Every file that a hook, a server or a monitor runs is there. " +
    "It is a warning in a file that no host is known to load. In a Markdown file, the same fault is a dead-link.",
  example: {
    ".claude-plugin/plugin.json": '{ "name": "bakery" }',
    "hooks/hooks.json": '{ "hooks": { "Stop": [{ "hooks": [{ "command": "sh ${CLAUDE_PLUGIN_ROOT}/sweep.sh" }] }] } }',
    "skills/bake/SKILL.md": "Bake it.",
  },
  onReferences(input) {
    const { document: { kind, path }, references, installation, inventory } = input;
    return references.filter(isOfPath).filter((each) => kind === "manifest" && each.run && isBrokenPath(each))
      .filter(({ formerly }) => formerly || !inventory.isInSample(path))
      .map((reference) => ({
        ...ofDeadPath(reference, input),
        severity: reference.formerly || installation.hosts.length > 0 ? undefined : "warning",
      }));
  },
};
