// The single files that a rename moves or deletes, which is how git takes them.
import { Blocked } from "../blocked.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { isUnder } from "./moves.ts";
import type { Move } from "./rename_request.ts";
import type { Steps } from "./renaming.ts";

/** Each file that moves, links included. Throws `Blocked` where git could not carry one, or would stop ignoring it. */
export function filesMoved({ moves }: Steps, inventory: Inventory): Move[] {
  return moves.flatMap((move) => {
    const files = filesAt(move.from, inventory).map((from) => ({ from, to: move.to + from.slice(move.from.length) }));
    // A `.gitignore` inside the folder moves with it, so only the rules above it count.
    const exposed = files.find(({ from, to }) =>
      inventory.isUntracked(from, move.from) && !inventory.isUntracked(to, move.to) &&
      !inventory.layout.tree.isTracked(from)
    );
    if (exposed) {
      throw new Blocked(`Git ignores ${exposed.from}, and would not ignore ${exposed.to}. Add a rule for that first.`);
    }
    return files;
  });
}

/** Each file that is deleted. Throws `Blocked` for one that git ignores, since nothing could bring it back. */
export function filesDeleted({ deletions, moves }: Steps, inventory: Inventory): string[] {
  const files = deletions.flatMap((path) => filesAt(path, inventory)).filter((path) =>
    !isUnder(path, moves.map(({ from }) => from))
  );
  const ignored = files.find((path) => inventory.isUntracked(path) && !inventory.layout.tree.isTracked(path));
  if (ignored) throw new Blocked(`Git ignores ${ignored}, so it would be lost for good. Move or delete it first.`);
  return files;
}

function filesAt(path: string, inventory: Inventory): string[] {
  const place = inventory.workspace.at(path);
  if (inventory.layout.tree.links.includes(path)) return [path];
  if (place.kind === "special") {
    throw new Blocked(`${path} is a named pipe, socket or device, which no patch can move. Remove it first.`);
  }
  if (place.kind !== "folder") return [path];
  const entries = place.entries();
  if (place.failure) throw new Blocked(`The folder ${path} cannot be read: ${place.failure}.`);
  if (entries.some(({ name }) => name === ".git")) {
    throw new Blocked(`${path} is a repository of its own. Move it with git mv, then run rename again.`);
  }
  return entries.flatMap(({ name, isSymlink }) =>
    isSymlink ? [`${path}/${name}`] : filesAt(`${path}/${name}`, inventory)
  );
}
