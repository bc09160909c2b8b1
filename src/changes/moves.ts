import type { FoundPath, Route } from "../references/reference.ts";
import { OF_PLUGIN, OF_SKILL, stopOf } from "../references/routes.ts";
import { posix } from "../system/paths.ts";
import { homeOf } from "../workspace/document.ts";
import type { Inventory } from "../workspace/inventory.ts";

/** Files, folders and links that change their paths, and how the paths that lead to them are then written. */
export class Moves {
  /** From and to, both from the root and without a final slash. */
  readonly paths = new Map<string, string>();

  /** Where the later state is not at hand, its plugins and skills are taken to be the earlier one's. */
  constructor(private readonly before: Inventory, private readonly after = before) {}

  /** Adds a move, and that of each folder above it which `isGone` and is found around the new place by the same names. */
  add(from: string, to: string, isGone: (folder: string) => boolean): void {
    this.paths.set(from, to);
    for (let [old, now] = [from, to]; posix.basename(old) === posix.basename(now);) {
      [old, now] = [posix.dirname(old), posix.dirname(now)];
      if (old === "." || now === "." || !isGone(old)) break;
      this.paths.set(old, now);
    }
  }

  /** Where what stood at a path stands now. Through a linked folder, it is still reached through that link. */
  pathNow(path: string): string {
    if (this.paths.size === 0 || path === "") return path;
    const hasLinks = this.before.layout.tree.links.length > 0;
    let [old, now] = [".", "."];
    for (const segment of path.replace(/\/$/, "").split("/")) {
      const real = posix.join((hasLinks && this.before.realPathOf(old)) || old, segment);
      old = posix.join(old, segment);
      const behindLink = this.paths.get(real);
      const isRenamedOnly = behindLink !== undefined && posix.dirname(behindLink) === posix.dirname(real);
      now = this.paths.get(old) ?? (isRenamedOnly ? posix.join(now, posix.basename(behindLink)) : behindLink) ??
        posix.join(now, segment);
    }
    return path.endsWith("/") ? `${now}/` : now;
  }

  /**
   * The text that leads where `route` led before the moves, in the style of the old text. `from` is the old path of the
   * file that holds it. `undefined` where no text in that style can. New names are not yet quoted or encoded.
   */
  respell(
    text: string,
    syntax: FoundPath["syntax"] | "symlink",
    route: Omit<Route, "reached">,
    from: string,
  ): string | undefined {
    const { base, offset, isInstalled } = route;
    const segments = text.slice(offset).split("/");
    const folderOf = (path: string): string => posix.join(posix.dirname(path), "/").replace(/^\.\/$/, "");
    const [baseNow, folderNow] = [this.#baseNow(text.slice(0, offset), base, from), folderOf(this.pathNow(from))];
    if (baseNow === undefined) return undefined;
    // A plain path such as `scripts/go.sh` keeps its base, as long as the file still lies under that.
    const hasFixedBase = syntax === "entry" || syntax === "command" || syntax === "glob";
    const isFromFile = offset === 0 && !hasFixedBase &&
      ((base === folderOf(from) && (syntax !== "path" || text.startsWith("../"))) || !folderNow.startsWith(baseNow));
    const start = {
      offset,
      base: isInstalled ? folderOf(this.pathNow(base + segments[0])) : isFromFile ? folderNow : baseNow,
    };
    const goal = this.pathNow(route.path);
    const renamed = segments.map((segment, index) => {
      const stop = stopOf(text, offset + segments.slice(0, index + 1).join("/").length, route);
      const name = posix.basename(this.pathNow(stop));
      return /^\.{0,2}$/.test(segment) || name === posix.basename(stop) ? segment : name;
    });
    const way = posix.relative(`/${start.base}`, `/${goal}`) || ".";
    const isWayOut = way.startsWith("..");
    const anew = (segments[0] === "." && !isWayOut ? "./" : "") + way + (text.endsWith("/") ? "/" : "");
    // An address, an installed copy and a manifest's entry cannot lead out of the folder that they start in.
    const canLeave = !isInstalled && syntax !== "entry" && (offset === 0 || text.includes("../"));
    return [segments.join("/"), renamed.join("/"), ...isWayOut && !canLeave ? [] : [anew]]
      .map((rest) => text.slice(0, offset) + rest).find((each) => stopOf(each, each.length, start) === goal);
  }

  /** A plugin's or skill's variable stands for another folder once its file has moved into another plugin or skill. */
  #baseNow(lead: string, base: string, from: string): string | undefined {
    const [moved, home] = [this.pathNow(from), this.pathNow(base)];
    if (moved === from || home !== base) return home;
    if (OF_PLUGIN.test(lead) && this.before.layout.plugins().holding(from)[0]?.folder === base) {
      return this.after.layout.plugins().holding(moved).find(({ folder }) => moved.startsWith(folder))?.folder;
    }
    const skill = this.after.skillHolding(moved);
    return OF_SKILL.test(lead) && !moved.startsWith(base) ? skill && homeOf(skill) : home;
  }
}

/** Whether a path is one of some others, or lies in one. */
export function isUnder(path: string, tops: string[]): boolean {
  return tops.some((top) => `${path}/`.startsWith(`${top}/`));
}
