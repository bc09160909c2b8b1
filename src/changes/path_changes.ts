// The paths that must be written anew when files move.
import { Blocked } from "../blocked.ts";
import type { Location } from "../markdown/location.ts";
import type { ReferenceIndex } from "../references/index.ts";
import { quotedPath } from "../references/quoting.ts";
import type { PathReference } from "../references/reference.ts";
import { posix } from "../system/paths.ts";
import type { Inventory } from "../workspace/inventory.ts";
import type { Moves } from "./moves.ts";
import type { Request } from "./rename_request.ts";

/** A place, and what to write there. Without a text, it is left for the user to judge. */
export interface Change {
  location: Location;
  text?: string;
  /** The text needs no change. */
  isSame?: boolean;
  /** It leads from what moves to a file that stays in the old plugin or skill. */
  isLeftBehind?: boolean;
  /** It means a component as a whole, and not one of its files. */
  isOfWhole?: boolean;
}

/** The change of a path, with its new text before any quoting. */
export type PathChange = Change & { reference: PathReference; wanted?: string };

/** Every path that a move may bear on, or that leads to what is `staying` in place as it changes its plugin. Throws `Blocked` where a new name cannot be written safely. */
export function pathChanges(moves: Moves, staying: string[], index: ReferenceIndex): PathChange[] {
  const { inventory } = index;
  // A path that has the new name may come to lead to what moves.
  const names = [...[...moves.paths].flat(), ...staying].map((path) => posix.basename(path));
  const pluginAt = (path: string): string | undefined => inventory.layout.plugins().holding(path)[0]?.folder;
  return index.pathsNear(names, (path) => moves.pathNow(path) !== path).flatMap((reference): PathChange[] => {
    const { written, syntax, location, location: { path: from } } = reference;
    const route = reference.target.route!;
    const isWhole = route.path === route.reached;
    if (!isWhole && moves.pathNow(route.reached) === route.reached) return [];
    // Of a path that leads only part of the way, one common folder such as `docs` is too little to go by.
    const isSure = isWhole || route.reached.includes("/") || written.name.startsWith("../");
    const wanted = moves.respell(written.name, syntax, route, from);
    const isSame = wanted === written.name;
    const [home, now] = [pluginAt(from), moves.pathNow(from)];
    const leavesPlugin = home !== undefined && home === pluginAt(route.path) && moves.pathNow(home) === home &&
      pluginAt(now) !== home;
    const isLeftBehind = isWhole && now !== from && moves.pathNow(route.path) === route.path &&
      (!wanted || leavesPlugin);
    const text = wanted && isSure && !isSame ? safely(wanted, reference, inventory) : undefined;
    const isOfWhole = !!(inventory.componentAt(route.path) ?? inventory.definedAt(route.path));
    return [{ location, text, isSame, isLeftBehind, isOfWhole, reference, wanted }];
  });
}

/** The places that give a renamed file by its name alone, or by the end of its path. */
export function fileNameChanges({ moves, components }: Request, index: ReferenceIndex): Change[] {
  return moves.filter(() => components[0]?.kind !== "skill").flatMap(({ from, to }) => {
    const { sure, unsure } = index.toFileByName(from);
    const isStale = ({ written }: PathReference): boolean => !`/${to}`.endsWith(`/${written.name}`);
    const endOf = ({ written }: PathReference): string =>
      to.split("/").slice(-written.name.split("/").length).join("/");
    return [
      ...sure.filter(isStale).map((each) => ({
        location: each.location,
        text: safely(endOf(each), each, index.inventory),
      })),
      ...unsure.filter(isStale).map(({ location }) => ({ location })),
    ];
  });
}

function safely(wanted: string, reference: PathReference, inventory: Inventory): string {
  const text = quotedPath(wanted, reference, inventory);
  if (text) return text;
  const { path, range } = reference.location;
  throw new Blocked(
    `The path "${wanted}" cannot be written safely at ${path}:${range.start.line}.`,
    "Choose a name of letters, digits, dots, hyphens and underscores.",
  );
}
