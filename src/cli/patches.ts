import { compareText } from "../names.ts";
import { type Edit, editedContent, type FileChange } from "../report/patch.ts";
import { isWithin, join } from "../system/paths.ts";
import { findGitRoot } from "../workspace/root.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { gitPaths } from "./presentation.ts";
import type { Terminal } from "./terminal.ts";

/** The changes that some edits make, by the paths that git knows the files by. */
export function changesOf(edits: Edit[], workspace: Workspace): FileChange[] {
  const inGit = gitPaths(workspace.files, workspace.root);
  return [...Map.groupBy(edits, ({ path }) => inGit(path))].sort(([a], [b]) => compareText(a, b)).map(([path, own]) => (
    { from: path, to: path, content: editedContent(workspace.at(own[0]!.path).bytes()!, own) }
  ));
}

/** In a subfolder, `git apply` silently leaves out the files outside it. This says so, if the patch has any. */
export function subfolderAdvice(
  changes: FileChange[],
  { files, root }: Workspace,
  terminal: Terminal,
): string | undefined {
  const [top, cwd] = [findGitRoot(files, root), terminal.cwd()];
  const outside = top && isWithin(top, cwd) &&
    changes.flatMap(({ from, to }) => [from, to ?? from]).find((path) => !isWithin(cwd, join(top, path)));
  return outside ? `From this folder, git apply would leave out ${outside}. Run both commands in ${top}.` : undefined;
}
