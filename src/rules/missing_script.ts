import { Loading } from "../loading/loading.ts";
import { isOfPath, type PathReference } from "../references/reference.ts";
import { findGitRoot } from "../workspace/root.ts";
import { FAILURES, isBrokenPath, ofDeadPath } from "./dead_paths.ts";
import { at, caused, type Inputs, type Rule, type Violation } from "./rule.ts";

export const missingScript: Rule = {
  code: "missing-script",
  severity: "error",
  evidence: "stated",
  explanation:
    "Every file that a hook, a server or a monitor runs is there, and committed if a marketplace installs its plugin from git. " +
    "It is a warning in a file that no host is known to load. In a Markdown file, the same fault is a dead-link.",
  example: {
    ".claude-plugin/plugin.json": '{ "name": "bakery" }',
    "hooks/hooks.json":
      '{ "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "sh ${CLAUDE_PLUGIN_ROOT}/sweep.sh" }] }] } }',
    "skills/bake/SKILL.md": "Bake it.",
  },
  onReferences(input) {
    const { document: { kind, path }, references, installation, inventory } = input;
    const runs = references.filter(isOfPath).filter(({ run }) => kind === "manifest" && run);
    return [
      ...runs.filter((each) => isBrokenPath(each) && (each.formerly || !inventory.isInSample(path))).map((
        reference,
      ): Violation => ({
        ...ofDeadPath(reference, input),
        severity: reference.formerly || installation.hosts.length > 0 ? undefined : "warning",
      })),
      ...runs.filter((each) => isLeftOutOfClone(each, input)).map((reference): Violation => ({
        ...at(reference, "", reference.written.name),
        ...caused(
          `Git ignores ${reference.target.route!.path}`,
          `A plugin is installed from what is committed. ${
            FAILURES[reference.run!.by]
          } Commit the file, with git add --force.`,
        ),
        evidence: "host",
      })),
    ];
  },
};

/** An ignored file is taken to be built, unless the repository's own marketplace installs the plugin from git. */
function isLeftOutOfClone(
  reference: PathReference,
  { installation: { plugin }, inventory }: Inputs["onReferences"],
): boolean {
  const { run, target: { route }, exemption } = reference;
  const path = plugin && !exemption && !run!.isOptional && !run!.isTolerant && !isBrokenPath(reference) && route?.path;
  // Packages are installed on the user's machine.
  if (!path || !inventory.isUntracked(path) || /(?:^|\/)(?:node_modules|\.?venv)\//.test(path)) return false;
  const { files, root } = inventory.workspace;
  const isInGit = files.system.isCommit || findGitRoot(files, root) !== undefined;
  const isInCommit = inventory.has(path) && inventory.layout.tree.isTracked(inventory.realPathOf(path) ?? path);
  return !isInCommit && isInGit &&
    Loading.of(inventory).installs().some(({ folder, entry }) => entry && folder === plugin.folder);
}
