import { LIMITS } from "../limits.ts";
import { lineOf, type Location } from "../markdown/location.ts";
import { Source } from "../markdown/source.ts";
import { wordsAmong } from "../references/find/words.ts";
import type { ReferenceIndex } from "../references/index.ts";
import type { Edit } from "../report/patch.ts";
import { homeOf } from "../workspace/document.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { unknownName } from "../workspace/operand.ts";
import { additionsToManifests, removalsFromManifests } from "./listing.ts";
import { carriedFiles, indexEntryRemovals } from "./merging.ts";
import { isUnder, Moves } from "./moves.ts";
import { aliasEdits, nameChanges } from "./name_changes.ts";
import { inventoryAfter, vetOutcome } from "./outcome.ts";
import { type Change, fileNameChanges, pathChanges } from "./path_changes.ts";
import { type Relink, relink } from "./relinking.ts";
import type { Move, Request } from "./rename_request.ts";
import { planTaskRenaming } from "./task_renaming.ts";

/** What happens to files. Paths are from the root, as they are before it. */
export interface Steps {
  moves: Move[];
  /** What a merge deletes, less the files that move out of it. */
  deletions: string[];
  links: Relink[];
  edits: Edit[];
}

/** All that a rename takes, and what it leaves to the user. */
export interface Renaming extends Steps {
  name: string;
  /** The places that may mean what is renamed, and are left as they are. */
  doubts: Location[];
  /** The places where what moves needs a file that stays in its old plugin or skill. */
  leftBehind: Location[];
  /** The places where, after a merge, the remaining skill would name itself. */
  selfMentions: Location[];
  /** The symbolic links that will break, and that no patch can mend. */
  stranded: string[];
}

/** Plans a rename, so that whatever resolved before resolves afterwards to the same thing. Throws `Blocked`. */
export async function planRenaming(requests: Request[], index: ReferenceIndex): Promise<Renaming> {
  if (requests[0]?.task) return planTaskRenaming(requests[0].name, requests[0].newName!, index);
  const { inventory } = index;
  const heirs = requests.flatMap((request) => [...request.heirs ?? []]);
  const moves = new Moves(inventory);
  for (const { from, to } of requests.flatMap((request) => request.moves)) moves.paths.set(from, to);
  const deletions = heirs.map(([gone, heir]) => {
    const [from, to] = [homeOf(gone), gone.kind === "skill" ? homeOf(heir) : heir.path].map((path) =>
      path.replace(/\/$/, "")
    );
    moves.paths.set(from!, to!).set(gone.path, heir.path);
    return from!;
  });
  const { links, stranded } = relink(moves, deletions, inventory);
  const paths = pathChanges(moves, requests.flatMap(({ joins }) => [...joins?.keys() ?? []].map(homeOf)), index);
  const carried = carriedFiles(paths, heirs, moves, inventory);
  const isKept = ({ location: { path } }: Change): boolean =>
    !isUnder(path, deletions) || isUnder(path, carried.map(({ from }) => from));
  const names = requests.map((request) => nameChanges(request, moves, index));
  const removals = removalsFromManifests(paths, requests, moves, inventory);
  const others = [
    ...removals.changes,
    ...heirs.flatMap(([gone]) => indexEntryRemovals(gone, inventory)),
    ...requests.flatMap((request) => [...fileNameChanges(request, index), ...aliasEdits(request, inventory)]),
  ];
  const followed = paths.filter((change) => isKept(change) && !removals.entries.has(change.reference));
  const settled = (after?: Inventory, more: Change[] = []) =>
    settle(
      [...more, ...others, ...followed, ...names.flatMap((changesIn) => changesIn(after))].filter(isKept),
      heirs,
      inventory,
    );
  const steps = { moves: [...requests.flatMap((request) => request.moves), ...carried], deletions, links };

  // What a manifest must list, and which prefix a call takes, show only once the files have moved.
  let after = await inventoryAfter({ ...steps, ...settled() }, inventory);
  const additions = additionsToManifests(requests, moves, inventory, after);
  if (additions.length > 0) after = await inventoryAfter({ ...steps, ...settled(undefined, additions) }, inventory);
  const renaming = { name: requests[0]!.name, ...steps, ...settled(after, additions), stranded };
  if (renaming.edits.length + renaming.doubts.length + steps.moves.length + deletions.length === 0) {
    throw unknownName(renaming.name, inventory);
  }
  vetOutcome(renaming, followed, moves, inventory, after);
  return {
    ...renaming,
    leftBehind: followed.filter(({ isLeftBehind }) => isLeftBehind).map(({ location }) => location),
  };
}

/** Sorts changes into edits and what is left. Of those that overlap, the outer holds: a path is written anew with the names in it. */
function settle(
  changes: Change[],
  heirs: [unknown, { path: string }][],
  inventory: Inventory,
): Pick<Renaming, "edits" | "doubts" | "selfMentions"> {
  const result: ReturnType<typeof settle> = { edits: [], doubts: [], selfMentions: [] };
  const offsetOf = ({ line, column }: Location["range"]["start"]): number => line * 2 ** 24 + column!;
  const rank = ({ location, text }: Change): number => offsetOf(location.range.start) + (text === undefined ? 0.5 : 0);
  const isOfHeir = (path: string): boolean =>
    heirs.some(([, heir]) => heir.path === inventory.documentAt(path)?.owner?.path);
  const wanted = changes.filter(({ text, isLeftBehind, isSame }) => !isSame && (text !== undefined || !isLeftBehind));
  for (const [path, own] of Map.groupBy(wanted, ({ location }) => location.path)) {
    const isOutside = inventory.realPathOf(path) === undefined;
    let reached = 0;
    for (const { location, location: { range }, text, isOfWhole } of own.sort((a, b) => rank(a) - rank(b))) {
      if (offsetOf(range.start) < reached) continue;
      if (text === undefined || isOutside) result.doubts.push(location);
      else if (isOfWhole && isOfHeir(path)) reached = (result.selfMentions.push(location), offsetOf(range.end));
      else reached = (result.edits.push({ path, range, text }), offsetOf(range.end));
    }
  }
  return result;
}

/** What a rename leaves to the user: each kind of place under its heading. */
export function notesOn(renaming: Renaming, inventory: Inventory): [heading: string, places: Location[]][] {
  const { name, doubts, leftBehind, selfMentions, stranded } = renaming;
  return [
    [`these places may mean ${name} too, and are left as they are`, doubts],
    [`these files of other kinds hold ${name}, and are left as they are`, otherFilesWith(renaming, inventory)],
    ["these lines need files that stay behind, and will not find them once installed", leftBehind],
    [`these lines are left as they are, since what replaces ${name} would name itself there`, selfMentions],
    ["these symbolic links will break, and an edit cannot mend them", stranded.map((path) => lineOf(path, 1))],
  ];
}

/** The first line that holds a hyphenated name or a moved path, in each file that the index does not read. */
function otherFilesWith({ name, moves, deletions, edits }: Renaming, inventory: Inventory): Location[] {
  const names = new Set(name.includes("-") ? [name] : []);
  const paths = inventory.paths.filter((path) =>
    !inventory.documentAt(path) && !inventory.callerAt(path) && !/\.md$/i.test(path) && !isUnder(path, deletions) &&
    !edits.some((edit) => edit.path === path)
  );
  return paths.flatMap((path) => {
    const text = inventory.workspace.textIfAny(path, LIMITS.manifestBytes);
    const tails = moves.filter(({ from }) => /[/.]/.test(from)).map(({ from }) =>
      text.indexOf(from.split("/").slice(-2).join("/"))
    );
    const start = [...text.includes(name) ? wordsAmong(text, names).map((word) => word.start) : [], ...tails].find((
      each,
    ) => each >= 0);
    return start === undefined ? [] : [lineOf(path, new Source(text).place(start).line)];
  });
}
