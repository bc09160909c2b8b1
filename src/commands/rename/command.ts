import { Blocked } from "../../blocked.ts";
import { filesDeleted, filesMoved } from "../../changes/files_moved.ts";
import { mergeRequestOf, requestOf } from "../../changes/rename_request.ts";
import { notesOn, planRenaming, type Renaming } from "../../changes/renaming.ts";
import { UsageError } from "../../cli/arguments.ts";
import { type LibraryCommand, operandFromRoot, tell } from "../../cli/library_command.ts";
import { changesOf, subfolderAdvice } from "../../cli/patches.ts";
import { gitPaths, styleFor } from "../../cli/presentation.ts";
import { LIMITS } from "../../limits.ts";
import type { Location } from "../../markdown/location.ts";
import { ReferenceIndex } from "../../references/index.ts";
import { type FileChange, replacedContent, toPatch } from "../../report/patch.ts";
import { oneLine } from "../../report/safe_text.ts";
import { posix } from "../../system/paths.ts";
import { uniqueBy } from "../../values.ts";
import { isSparseCheckout } from "../../workspace/catalog/git_ignore.ts";
import type { Inventory } from "../../workspace/inventory.ts";
import { findGitRoot } from "../../workspace/root.ts";

export const renameCommand: LibraryCommand = async (graph, args, terminal) => {
  const [old, name] = args.operands;
  if (!old || !name) throw new UsageError("rename needs two names. Usage: skill-composition rename OLD NEW");
  const { workspace, workspace: { files, root } } = graph;
  if (isSparseCheckout(files, root)) {
    throw new Blocked(
      "This is a sparse checkout, so the patch would lack files. Run git sparse-checkout disable first.",
    );
  }
  const index = new ReferenceIndex(graph.prose);
  const { inventory } = index;
  const [given, wanted] = operandFromRoot(workspace, terminal, old, name) as [string, string];
  const renaming = await planRenaming(
    [(args.has("merge") ? mergeRequestOf : requestOf)(given, wanted, inventory)],
    index,
  );
  const changes = fileChanges(renaming, inventory);
  const advice = subfolderAdvice(changes, workspace, terminal);
  if (advice) throw new Blocked(advice);
  for (const document of inventory.documents) graph.attempt(document.path, () => inventory.textOf(document));
  const { showPath } = styleFor(terminal, root);
  const list = (heading: string, places: Location[]): void => {
    if (places.length > 0) tell(terminal, heading);
    const lines = places.map(({ path, range, quote }) =>
      [showPath(path), range.start.line, ...quote ? [` ${quote.text}`] : []].join(":")
    );
    for (const line of new Set(lines)) terminal.err.write(`  ${oneLine(line)}\n`);
  };
  for (const [heading, places] of notesOn(renaming, inventory)) list(`${heading}:`, places);
  if ((findGitRoot(files, root) ?? root) !== root) tell(terminal, `only the files under ${root} were read.`);
  return { output: toPatch(changes) };
};

function fileChanges(renaming: Renaming, inventory: Inventory): FileChange[] {
  const { workspace } = inventory;
  const inGit = gitPaths(workspace.files, workspace.root);
  // A link is changed itself, so its own path is not followed.
  const unfollowed = (path: string): string => posix.join(inGit(posix.dirname(path)), posix.basename(path));
  const edited = new Map(changesOf(renaming.edits, workspace).map((change) => [change.from, change]));
  const moved = filesMoved(renaming, inventory)
    .map(({ from, to }) => ({ ...edited.get(unfollowed(from)), from: unfollowed(from), to: unfollowed(to) }));
  const encoded = (text: string): Uint8Array => new TextEncoder().encode(text);
  const deleted = filesDeleted(renaming, inventory).map((path): FileChange => {
    const file = workspace.at(path);
    const link = inventory.layout.tree.links.includes(path) && workspace.files.system.readLink!(file.path);
    const mode = link ? "120000" : workspace.files.system.stat(file.path)?.isExecutable ? "100755" : "100644";
    const bytes = link ? encoded(link) : file.size <= LIMITS.packageBytes && file.bytes();
    if (!bytes) throw new Blocked(`${path} is too large for a patch, or cannot be read. Delete it first.`);
    return { from: unfollowed(path), content: replacedContent(bytes), mode };
  });
  const relinked = renaming.links.map(({ from, to, oldTarget, target }): FileChange => ({
    from: unfollowed(from),
    to: unfollowed(to),
    content: replacedContent(encoded(oldTarget), encoded(target)),
    mode: oldTarget === target ? undefined : "120000",
  }));
  return uniqueBy([...relinked, ...moved, ...deleted, ...edited.values()], ({ from }) => from);
}
