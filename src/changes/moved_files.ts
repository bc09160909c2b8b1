// The files and folders that moved by themselves, and not with a skill.
import { posix } from "../system/paths.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { heirsOf, likelyPairs, textsOf } from "./likeness.ts";
import type { Moves } from "./moves.ts";

/** How much it counts that two files have the same name. Alone it is not enough: many are named `README.md`. */
const SAME_NAME = 0.25;

/** Adds them to `moves`, which has the skills' already. A file that was split has not moved. */
export function addMovedFiles(moves: Moves, before: Inventory, after: Inventory): void {
  const itemOf = (path: string) => ({ path, name: posix.basename(path) });
  const [present, kept] = [new Set(after.paths), new Set(before.paths.map((path) => moves.pathNow(path)))];
  const gone = before.paths.filter((path) => !present.has(moves.pathNow(path)) && !after.has(moves.pathNow(path)));
  const fresh = gone.length > 0 ? after.paths.filter((path) => !kept.has(path) && !after.isRecord(path)) : [];
  for (
    const [from, [to, part]] of heirsOf(
      likelyPairs(gone.map(itemOf), textsOf(before), fresh.map(itemOf), textsOf(after), SAME_NAME),
    )
  ) {
    if (part || before.componentAt(from.path.replace(/\/SKILL\.md$/, ""))) continue;
    moves.add(from.path, to!.path, (folder) => !after.has(moves.pathNow(folder)) && !before.componentAt(folder));
  }
}
