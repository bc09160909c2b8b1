import { isOfPath } from "../references/reference.ts";
import { homeOf } from "../workspace/document.ts";
import { FAILURES } from "./dead_paths.ts";
import { at, type Rule } from "./rule.ts";

export const workingDirectory: Rule = {
  code: "working-directory",
  severity: "error",
  evidence: "host",
  explanation:
    "A command names a plugin's or skill's own script from a variable, since it starts in the user's project. " +
    "For a server and for a skill's hook, only users report that, so it is a warning.",
  example: {
    ".claude-plugin/plugin.json": '{ "name": "bakery" }',
    "hooks/hooks.json": '{ "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "sh ./sweep.sh" }] }] } }',
    "sweep.sh": "#!/bin/sh",
    "skills/bake/SKILL.md": "Bake it.",
  },
  onReferences: ({ document: { owner }, references, installation: { plugin, project } }) =>
    references.filter(isOfPath).flatMap((reference) => {
      const { run, target: { kind, route }, written: { name: text }, location: { range }, exemption } = reference;
      if (kind !== "file" || exemption || !run?.missesBases.includes(route!.base) || run.role === "other") return [];
      const isInSkill = owner?.kind === "skill" && route!.base.startsWith(homeOf(owner));
      // The user's project has a README.md too.
      if (text.endsWith(".md") && !isInSkill) return [];
      const [variable, top] = isInSkill && run.by === "injected command"
        ? ["CLAUDE_SKILL_DIR", homeOf(owner)]
        : plugin || project === undefined
        ? ["CLAUDE_PLUGIN_ROOT", plugin?.folder ?? route!.base]
        : ["CLAUDE_PROJECT_DIR", project];
      const right = `\${${variable}}/${route!.path.slice(top.length)}`;
      const isReported = run.by === "server" || (owner && run.by === "hook");
      return [{
        ...at(reference, "starts from the user's project", text),
        severity: isReported || run.isTolerant ? "warning" : undefined,
        message: `${text} is sought in the user's project, where the command starts. ${
          FAILURES[run.by]
        } Write ${right}.`,
        // In a flow map of YAML, braces would need quotes.
        fix: owner && run.by !== "injected command" ? undefined : { range, text: right },
      }];
    }),
};
