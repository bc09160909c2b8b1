import { isOfPath } from "../references/reference.ts";
import { FAILURES } from "./dead_paths.ts";
import { at, caused, type Rule } from "./rule.ts";

export const notExecutable: Rule = {
  code: "not-executable",
  severity: "error",
  evidence: "host",
  explanation: "A script that is itself the command has its executable bit. Only Claude Code documents that, " +
    "so for other hosts it is a warning. On Windows it is not checked.",
  example: {
    ".claude/settings.json": '{ "hooks": { "Stop": [{ "hooks": [{ "command": "./sweep.sh" }] }] } }',
    "sweep.sh": "#!/bin/sh",
    "skills/bake/SKILL.md": "Bake it.",
  },
  onReferences: ({ references, installation, inventory: { workspace } }) =>
    references.filter(isOfPath).flatMap((reference) => {
      const { run, target: { kind, route }, exemption } = reference;
      const isStarted = run?.role === "program" && kind === "file" && !exemption && installation.hosts.length > 0;
      if (!isStarted || !workspace.at(route!.path).lacksExecutableBit) return [];
      const remedy = `${FAILURES[run.by]} Run chmod +x on it and commit that, or put its interpreter in front.`;
      const severity = installation.hosts.some(({ isolatesPlugins }) => isolatesPlugins) ? undefined : "warning";
      return [{ ...at(reference, "", route!.path), ...caused(`${route!.path} is not executable`, remedy), severity }];
    }),
};
