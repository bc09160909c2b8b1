import { ROOT_VARIABLES } from "../hosts/hosts.ts";
import { LIMITS } from "../limits.ts";
import { isOfPath } from "../references/reference.ts";
import type { CachedPath } from "../system/cached_path.ts";
import { askGit } from "../system/git/git_folder.ts";
import { findGitRoot } from "../workspace/root.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { FAILURES } from "./dead_paths.ts";
import { at, caused, type Rule } from "./rule.ts";

export const notExecutable: Rule = {
  code: "not-executable",
  severity: "error",
  evidence: "host",
  explanation:
    "A script that is itself the command has its executable bit, and no carriage return in its first line. " +
    "That was seen on Claude Code, so for other hosts it is a warning. On Windows it is not checked.",
  example: {
    ".claude/settings.json": '{ "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "./sweep.sh" }] }] } }',
    "sweep.sh": "#!/bin/sh",
    "skills/bake/SKILL.md": "Bake it.",
  },
  onReferences: ({ references, installation, inventory: { workspace } }) =>
    references.filter(isOfPath).flatMap((reference) => {
      const { run, target: { kind, route }, exemption } = reference;
      const isStarted = run?.role === "program" && kind === "file" && !exemption && installation.hosts.length > 0 &&
        (run.variable === undefined || !run.isOptional || ROOT_VARIABLES.has(run.variable));
      const file = isStarted ? workspace.at(route!.path) : undefined;
      const [title, cure] = file?.lacksExecutableBit
        ? ["is not executable", "Run chmod +x on it and commit that, or put its interpreter in front."]
        : file && hasWindowsLineEnds(file, workspace)
        ? ["has Windows line ends", "Save it with LF, and keep that with eol=lf in .gitattributes."]
        : [];
      if (!title) return [];
      const remedy = `${FAILURES[run!.by]} ${cure}`;
      const severity = installation.hosts.some(({ isolatesPlugins }) => isolatesPlugins) ? undefined : "warning";
      return [{ ...at(reference, "", route!.path), ...caused(`${route!.path} ${title}`, remedy), severity }];
    }),
};

/** With `core.autocrlf`, git gives this checkout line ends that its users' will not have. */
function hasWindowsLineEnds(file: CachedPath, { files, root }: Workspace): boolean {
  const start = file.size <= LIMITS.manifestBytes && Deno.build.os !== "windows"
    ? file.bytes()?.subarray(0, 200)
    : undefined;
  return /^#![^\n]*\r\n/.test(String.fromCharCode(...start ?? [])) &&
    !askGit(files.system, findGitRoot(files, root), (git) => git.flag("autocrlf"));
}
