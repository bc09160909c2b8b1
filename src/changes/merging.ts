// What a merge does beyond a rename.
import { Blocked } from "../blocked.ts";
import { locateInLine } from "../markdown/location.ts";
import { Source } from "../markdown/source.ts";
import { isSameBytes } from "../system/cached_path.ts";
import { IndexedCatalog } from "../workspace/catalog/indexed_catalog.ts";
import { type Component, homeOf } from "../workspace/document.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { INDEX_FILE } from "../workspace/layout.ts";
import { isUnder, type Moves } from "./moves.ts";
import type { Change, PathChange } from "./path_changes.ts";
import type { Move } from "./rename_request.ts";

/** The files of a merged skill that a remaining text leads to. They move into its heir. Throws `Blocked` if that has others of their names. */
export function carriedFiles(
  paths: PathChange[],
  heirs: [Component, Component][],
  moves: Moves,
  inventory: Inventory,
): Move[] {
  const homes = heirs.map(([gone]) => homeOf(gone).replace(/\/$/, ""));
  const carried: string[] = [];
  const needs = paths.filter(({ isOfWhole, reference: { target: { kind, route } } }) =>
    kind === "file" && !isOfWhole && isUnder(route!.path, homes)
  );
  for (let count = -1; count < carried.length;) {
    count = carried.length;
    for (const { location, reference: { target: { route } } } of needs) {
      const [from, to] = [route!.path, moves.pathNow(route!.path)];
      if (isUnder(from, carried) || (isUnder(location.path, homes) && !isUnder(location.path, carried))) continue;
      const [own, other] = [inventory.workspace.at(from), inventory.workspace.at(to)];
      const isPlaced = inventory.workspace.at(inventory.reachedOf(to)).kind === "folder";
      if (other.isAbsent && isPlaced) carried.push(from);
      else if (own.kind !== other.kind || !isSameBytes(own.bytes(), other.bytes())) {
        throw new Blocked(
          `${location.path}:${location.range.start.line} needs ${from}, which cannot become ${to}. Move that file first.`,
        );
      }
    }
  }
  return carried.filter((path) => !isUnder(path, carried.filter((other) => other !== path)))
    .map((from) => ({ from, to: moves.pathNow(from) }));
}

/** Takes a merged skill's list item or row out of the index. Any other entry is left for the user. */
export function indexEntryRemovals({ name }: Component, inventory: Inventory): Change[] {
  const { catalog } = inventory.workspace;
  const line = catalog instanceof IndexedCatalog ? catalog.names.get(name) : undefined;
  if (!line) return [];
  const source = new Source(inventory.textOf({ path: INDEX_FILE }));
  const start = source.offset({ line });
  const [entry] = /^\|.*\n?|^([ \t]*)(?:[-*+]|\d+[.)]) .*(?:\n\1[ \t]+[^\s*+-].*)*\n?/.exec(source.text.slice(start)) ??
    [];
  const listed = entry?.match(/\/SKILL\.md/g)?.length ?? 0;
  return entry && listed <= 1
    ? [{ location: locateInLine(INDEX_FILE, source, { start, end: start + entry.length }), text: "" }]
    : [];
}
