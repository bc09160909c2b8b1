import type * as lsp from "vscode-languageserver";
import { Blocked } from "../blocked.ts";
import { filesMoved } from "../changes/files_moved.ts";
import { requestOf } from "../changes/rename_request.ts";
import { notesOn, planRenaming } from "../changes/renaming.ts";
import { lineOf } from "../markdown/location.ts";
import { ReferenceIndex } from "../references/index.ts";
import { ProseCache } from "../references/prose_cache.ts";
import type { FileCache } from "../system/file_cache.ts";
import { Workspace } from "../workspace/workspace.ts";
import type { Abilities } from "./abilities.ts";
import { type ProjectFile, workspaceEdit } from "./project_file.ts";
import { type Meaning, symbolAt } from "./symbol.ts";

const MOST_PLACES_TOLD = 10;

/** OLD and NEW, as the command `rename` takes them. */
export type Operands = [given: string, wanted: string];

/** The name or the segment of a path at a position, if it can be renamed. */
export function prepareRename(file: ProjectFile, { position }: lsp.PrepareRenameParams): lsp.Range | null {
  const symbol = symbolAt(file, position);
  return symbol && isDefinedHere(symbol) ? symbol.range : null;
}

function isDefinedHere({ component, path, reference }: Meaning): boolean {
  return !!component || !!path || reference.target.kind === "plugin";
}

/** What a request to rename asks for. Throws `Blocked`. */
export function operandsAt(file: ProjectFile, { position, newName }: lsp.RenameParams): Operands {
  const symbol = symbolAt(file, position);
  if (!symbol) throw new Blocked("There is no skill's name here, and no path to a file.");
  if (!isDefinedHere(symbol)) throw new Blocked(`Nothing in this repository is named ${symbol.operand}.`);
  return [symbol.operand, newName];
}

/**
 * The edit of `rename`, made against `files`, and what it leaves to the user. With `isMoving`, the editor moves the files
 * itself. Throws `Blocked`.
 */
export async function renameEdit(
  from: ProjectFile,
  files: FileCache,
  operands: Operands[],
  abilities: Abilities,
  isMoving = false,
): Promise<{ edit: lsp.WorkspaceEdit; moves: lsp.RenameFile[]; notes: string[] }> {
  const [file, { root, opening }] = [from.seenIn(files), from.linter.inventory.workspace];
  const index = new ReferenceIndex(new ProseCache(await Workspace.open(files, root, opening), {}));
  const { inventory } = index;
  const renaming = await planRenaming(operands.map((each) => requestOf(...each, inventory)), index);
  const instead = isMoving
    ? `"skill-composition lint --since HEAD" shows the lines to mend.`
    : `"skill-composition rename ${operands[0]!.join(" ")}" prints a patch that does it all.`;
  if (!isMoving && renaming.moves.length > 0 && !abilities.movesFiles) {
    throw new Blocked(`This editor cannot move ${renaming.moves[0]!.from} as part of a rename.`, instead);
  }
  // The editor moves whole folders, but the same files stand in the way.
  if (!isMoving) filesMoved(renaming, inventory);
  const changes = [...Map.groupBy(renaming.edits, ({ path }) => path)].map(([path, own]) => {
    const edited = file.other(path);
    if (!edited.isKnown(abilities)) {
      throw new Blocked(
        `${path} must change too, and this editor may hold unsaved text of it that it does not send.`,
        `Set the editor up to send such files, and say so in the initialization option "sharedFiles".`,
        instead,
      );
    }
    return edited.edit(own.map(({ range, text }) => ({ range: edited.positions().range(range), newText: text })));
  });
  const moves = (isMoving ? [] : renaming.moves).map(({ from, to }): lsp.RenameFile => (
    { kind: "rename", oldUri: file.other(from).uri, newUri: file.other(to).uri }
  ));
  const links = renaming.links.map(({ from }) => lineOf(from, 1));
  const notes = [
    ...notesOn(renaming, inventory),
    ["an editor cannot change these symbolic links, which must follow", links] as const,
  ]
    .filter(([, places]) => places.length > 0).map(([heading, places]) => {
      const lines = [...new Set(places.map(({ path, range }) => `${path}:${range.start.line}`))];
      const more = lines.length > MOST_PLACES_TOLD ? `, and ${lines.length - MOST_PLACES_TOLD} more` : "";
      return `${heading[0]!.toUpperCase()}${heading.slice(1)}: ${lines.slice(0, MOST_PLACES_TOLD).join(", ")}${more}.`;
    });
  return { edit: workspaceEdit(changes, abilities, moves), moves, notes };
}
