// Symbolic links follow what they lead to.
import { isAbsolute, isWithin, posix } from "../system/paths.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { isUnder, type Moves } from "./moves.ts";
import { type Move, vetMove } from "./rename_request.ts";

/** A link that changes its path, its target or both. */
export interface Relink extends Move {
  oldTarget: string;
  target: string;
}

/**
 * The links that must change, and those that cannot. A link that has the name of what it leads to, directly or not, is
 * renamed with it, and is added to `moves`. In a merge, which has `deletions`, it joins those if that name has a link
 * already. Throws `Blocked`.
 */
export function relink(
  moves: Moves,
  deletions: string[],
  inventory: Inventory,
): { links: Relink[]; stranded: string[] } {
  const { layout: { tree }, workspace } = inventory;
  const own = tree.links.filter((path) =>
    posix.dirname(path) === "." || inventory.realPathOf(posix.dirname(path)) === posix.dirname(path)
  );
  for (const from of own.filter((path) => moves.pathNow(path) === path)) {
    const real = inventory.realPathOf(from);
    const name = real && posix.basename(real) === posix.basename(from) && posix.basename(moves.paths.get(real) ?? from);
    if (!name || name === posix.basename(from)) continue;
    const to = posix.join(from, "..", name);
    if (deletions.length > 0 && inventory.has(to)) deletions.push(from);
    else vetMove({ from, to }, inventory);
    moves.paths.set(from, to);
  }
  const stranded: string[] = [];
  const links = own.filter((path) => !isUnder(path, deletions)).flatMap((from): Relink[] => {
    const [to, oldTarget] = [moves.pathNow(from), workspace.files.system.readLink?.(workspace.at(from).path) ?? ""];
    const base = posix.dirname(from) === "." ? "" : `${posix.dirname(from)}/`;
    const path = posix.join(base, oldTarget).replace(/\/$/, "");
    const real = isAbsolute(oldTarget) && isWithin(workspace.root, oldTarget) && inventory.realPathOf(from);
    const isOutside = isAbsolute(oldTarget) || /^\.\.(?:\/|$)/.test(path);
    const isStranded = real
      ? moves.pathNow(real) !== real
      : !isAbsolute(oldTarget) && to.split("/").length !== from.split("/").length;
    if (isOutside && isStranded) stranded.push(from);
    const target = isOutside
      ? oldTarget
      : moves.respell(oldTarget, "symlink", { base, offset: 0, path }, from) ?? oldTarget;
    return to === from && target === oldTarget ? [] : [{ from, to, oldTarget, target }];
  });
  return { links, stranded };
}
