// What a path leads to. It is followed from each folder that it may start at, and failing that matched by its end.
import { findFrontmatter } from "../markdown/frontmatter.ts";
import type { CachedPath } from "../system/cached_path.ts";
import { posix } from "../system/paths.ts";
import { foldersAbove } from "../workspace/catalog/plugins.ts";
import { homeOf, parentOf } from "../workspace/document.ts";
import { SKILL_FILE } from "../workspace/layout.ts";
import { fixedStartsIn } from "./find/globs.ts";
import { decoded, LEADING } from "./find/paths.ts";
import type { FoundPath, PathReference, PathTarget, Route, Site } from "./reference.ts";

/** The variables that stand for the folder of a document's own plugin, and of its own skill. */
export const [OF_PLUGIN, OF_SKILL] = [/PLUGIN_(?:ROOT|DIR)\b/, /SKILL_(?:DIR|ROOT)\b|^\{baseDir\}/];
/** The start of a file's address on a code host, with the repository and the revision. */
const ON_CODE_HOST =
  /^https?:\/\/[\w.-]+\/([\w.-]+\/[\w.-]+)\/(?:(?:-\/)?(?:blob|tree|raw)\/|refs\/heads\/|(?=main|master))([^/]+)\//;
/** A commit or a version, whose files never change. */
const PINNED = /^(?:[\da-f]{7,40}|v?\d.*)$/;
/** A folder that is named as skills are, and the path of a file in it: one folder deep, or a script. */
const INTO_A_SKILL =
  /(?<=^|\/)(?:(?<=skills\/)[a-z\d]+|[a-z\d]+(?:-[a-z\d]+){1,9})(?=\/([\w-]+\/[\w/-]+\.[a-z]{1,4}|(?<=skills\/[\w-]+\/)[\w-]+\.(?:sh|py|[mc]?js|ts))$)/g;

const MOST_SCOPES = 8;
const scopes = new WeakMap<CachedPath, string[]>();

/** A path with nothing to normalize or decode. */
const PLAIN = /^\.?\w[\w.-]*(?:\/\.?\w[\w.-]*)*$/;

/** What a path leads to from a document. One that leads nowhere keeps the route on which it got furthest. */
export function targetOfPath(found: FoundPath, site: Site): PathTarget {
  const { written: { name: text }, syntax } = found;
  const { inventory } = site;
  const starts = startsOf(found, site);
  if (!starts) return { kind: "outside" };
  const all = starts.bases.flatMap((base) => follow(text, { base, offset: starts.offset }, site) ?? []);
  const routes = all.filter((route) => !isByChance(route, found, site));
  const whole = routes.find(({ path, reached }) => path === reached);
  if (whole) return { kind: "file", route: whole };
  for (const route of starts.isGuess ? [] : routes) {
    const isNowFolder = (syntax === "path" ? /(?<!^\.)\// : /\//).test(text) && route.path.endsWith(".md") &&
      inventory.componentAt(route.path.slice(0, -3))?.kind === "skill";
    const spelling = isNowFolder ? text.replace(/\.md$/, `/${SKILL_FILE}`) : inRightCase(text, route, site);
    if (spelling) return { kind: "nothing", route, firstMissing: missingOf(route)[0], spelling };
  }
  // A dead link, entry or `../` path is reported as it reads from its first folder.
  const route = (syntax !== "path" || text.startsWith("../")) && all[0] ? all[0] : furthest([
    ...routes.filter((each) => !starts.isGuess || isOwn(each, text, site)),
    ...installedRoutes(text, site),
  ]);
  if (route && lackOf(route) === 0) return { kind: "file", route };
  const stop = `${route?.reached}/`;
  const isAmongSkills = (inventory.holdsSkills(stop) || inventory.skillHolding(`${stop}-`)) &&
    !route!.base.startsWith(stop);
  const stale = isAmongSkills || found.bases ? undefined : formerFolderIn(text, site);
  if (stale || !route) return stale ?? { kind: "outside" };
  const firstMissing = route.path.endsWith(`/${SKILL_FILE}`) ? route.path.split("/").at(-2) : missingOf(route)[0];
  return { kind: "nothing", route, firstMissing };
}

/** Every route that a path may have been meant to take, the likeliest first. */
export function routesOf(found: FoundPath, site: Site): Route[] {
  const starts = startsOf(found, site);
  const routes = starts?.bases.flatMap((base) =>
    follow(found.written.name, { base, offset: starts.offset }, site) ?? []
  );
  return routes ? [...routes, ...installedRoutes(found.written.name, site)] : [];
}

/** Whether a build or a fetch may yet make what a path lacks. Git's patterns are costly, so this is asked last. */
export function isBuilt(path: PathReference, site: Site): boolean {
  const { route, spelling, elsewhere } = path.target;
  return !spelling && !elsewhere &&
    [route!, ...routesOf(path, site).filter(({ base, isInstalled }) => base === "" && !isInstalled)]
      .some((each) => site.inventory.isToCome(each.path));
}

/** The segments of a route that are not there. */
export function missingOf({ path, reached }: Pick<Route, "path" | "reached">): string[] {
  return path === reached ? [] : path.slice(reached === "." ? 0 : reached.length + 1).split("/");
}

const lackOf = (route: Route): number => missingOf(route).length;
const furthest = (routes: Route[]): Route | undefined =>
  routes.length < 2
    ? routes[0]
    : routes.map((route) => ({ route, lack: lackOf(route) })).sort((a, b) => a.lack - b.lack)[0]!.route;

/** Where a route has got to once `length` characters of its text are read. */
export function stopOf(text: string, length: number, { base, offset }: Pick<Route, "base" | "offset">): string {
  const rest = text.slice(offset, length);
  // Most paths are plain, and normalizing them was a tenth of a whole run.
  if (PLAIN.test(rest) && (base === "" || base.endsWith("/"))) return base + rest;
  return posix.join(base, ".", decoded(rest)).replace(/\/$/, "");
}

/** The text with the letter case that the files have, where only that is wrong. */
function inRightCase(text: string, route: Route, { inventory }: Site): string | undefined {
  const real = inventory.spellingOf(route.path)?.split("/");
  if (!real) return undefined;
  const segments = text.slice(route.offset).split("/");
  const right = text.slice(0, route.offset) +
    segments.map((segment) => real.findLast((name) => name.toLowerCase() === segment.toLowerCase()) ?? segment).join(
      "/",
    );
  return right !== text && inventory.has(stopOf(right, right.length, route)) ? right : undefined;
}

/** `undefined` if the path leaves the repository. */
function follow(text: string, start: Omit<Route, "path" | "reached">, { inventory }: Site): Route | undefined {
  const path = stopOf(text, text.length, start);
  return /^\.\.(?:\/|$)/.test(path) ? undefined : { ...start, path, reached: inventory.reachedOf(path) };
}

/** The folders that a path may start from, the likeliest first. A guess counts only if the whole path is found there. */
function startsOf(found: FoundPath, site: Site): { bases: string[]; offset: number; isGuess?: boolean } | undefined {
  const [{ written: { name: text }, syntax, bases }, { document, inventory }] = [found, site];
  const [address, repository, revision] = ON_CODE_HOST.exec(text) ?? [];
  const isOwnAddress = address && inventory.isOwnRepository(repository!) && !PINNED.test(revision!);
  if (isOwnAddress) return { bases: [""], offset: address.length };
  const lead = LEADING.exec(text)?.[0] ?? "";
  const offset = lead.length;
  if (/^\w+:|^\/\//.test(text) || /[:<>{}$*|\\[\]…]|\.\.\.(?!$)/.test(text.slice(offset))) return undefined;
  if (bases) return { bases, offset };
  const above = foldersAbove(document.path);
  const skill = document.owner?.kind === "skill" ? [homeOf(document.owner)] : [];
  if (syntax === "path" && !text.includes("/")) return { bases: [...new Set([above[0]!, ...skill])], offset };
  const plugin = inventory.layout.plugins().holding(document.path).slice(0, 1).map(({ folder }) => folder);
  if (OF_PLUGIN.test(lead) && plugin.length > 0) return { bases: plugin, offset };
  if (OF_SKILL.test(lead) && skill.length > 0) return { bases: skill, offset };
  // A repository may hold a home folder's `.codex/skills` beside its `.claude/skills`.
  if (lead === "~/") return { bases: text[offset] === "." ? [""] : [], offset, isGuess: true };
  if (lead === "/") return { bases: syntax === "link" ? [""] : [], offset };
  if (syntax === "import" && !lead) return { bases: [above[0]!], offset };
  const isNear = text.startsWith("../");
  const peer = isNear && inventory.peerOf(document.owner);
  // From where a draft is going to stand, `../` leads to the other skills.
  if (
    peer && parentOf(peer) !== parentOf(document.owner!) &&
    !inventory.has(stopOf(text, text.length, { base: above[0]!, offset }))
  ) {
    return { bases: [parentOf(peer) + above[0]!.slice(parentOf(document.owner!).length)], offset };
  }
  return {
    bases: [...new Set([above[0]!, ...skill, ...isNear ? [] : [...plugin, "", ...above, ...scopesOf(site)]])],
    offset,
    isGuess: !!lead,
  };
}

/** The folders to which a rule or a skill is confined by its `paths`. It may well speak from there. */
function scopesOf({ document, inventory: { workspace } }: Site): string[] {
  if (!document.owner && document.kind !== "instructions") return [];
  const file = workspace.at(document.owner?.path ?? document.path);
  if (!scopes.has(file)) {
    const text = workspace.textIfAny(document.owner?.path ?? document.path);
    const starts = fixedStartsIn({ text, frontmatter: findFrontmatter(text) }).map(({ start, end }) =>
      text.slice(start, end)
    );
    scopes.set(file, starts.filter((folder) => folder.endsWith("/")).slice(0, MOST_SCOPES));
  }
  return scopes.get(file)!;
}

/** Whether a variable that no host sets may well stand for the folder of the document's own skill or plugin. */
function isOwn({ base, offset, reached }: Route, text: string, { document: { owner } }: Site): boolean {
  const isHome = !!owner && (base === homeOf(owner) || base === owner.plugin?.folder);
  return isHome && text[0] !== "~" &&
    (/skill|plugin/i.test(text.slice(0, offset)) || (base !== "" && `${reached}/` !== base));
}

/** Whether a path leads to a skill beside this one by chance: the user has a `docs/` too, and `./deploy` is a program. */
function isByChance(route: Route, { written, syntax, bases }: FoundPath, { document, inventory }: Site): boolean {
  if (!inventory.holdsSkills(route.base) && inventory.layout.tree.links.length === 0) return false;
  const [first = "", second] = written.name.slice(route.offset).replace(/^\.\//, "").split("/");
  const isStated = !!bases || (syntax !== "path" && route.base === foldersAbove(document.path)[0]) ||
    /^http/.test(written.name);
  const isTelling = (first.includes("-") && second !== undefined) || (!!second && route.path === route.reached);
  return !isStated && !isTelling && inventory.componentAt(route.base + first)?.kind === "skill";
}

/** The routes to an installed copy of `x`, as in `~/.claude/skills/x` and `<repo>/x/scripts/go.sh`. */
function installedRoutes(text: string, site: Site): Route[] {
  const segments = text.split("/");
  return segments.flatMap((segment, at) =>
    site.inventory.componentsStoredAs(segment, site.document).flatMap((component) => {
      const [base, isSkill, rest] = [parentOf(component), component.kind === "skill", segments.slice(at + 1)];
      const offset = segments.slice(0, at).join("/").length + Number(at > 0);
      const route = follow(text, { base, offset, isInstalled: true }, site);
      const isInFolder = at > 0 &&
        (`/${base}`.endsWith(`/${segments[at - 1]}/`) || (isSkill && segments[at - 1] === "skills"));
      const isTelling = !!rest[1] || rest[0] === SKILL_FILE ||
        (at === 0 && segment.includes("-") && (!isSkill || rest.length > 0));
      return route && (isInFolder || (isTelling && lackOf(route) === 0)) ? [route] : [];
    })
  );
}

/** The target of a path that a rename left behind: its folder is no skill's, and the rest is a file of exactly one skill. */
function formerFolderIn(text: string, site: Site): PathTarget | undefined {
  const { inventory, inventory: { layout } } = site;
  for (const { 0: name, 1: inner, index: offset } of text.matchAll(INTO_A_SKILL)) {
    const namesakes = inventory.filesNamed(posix.basename(inner!)).filter((path) => path.endsWith(`/${inner}`));
    const holders = namesakes.flatMap((path) => inventory.componentAt(path.slice(0, -inner!.length - 1)) ?? []);
    const isAlive = namesakes.some((path) => `/${path}`.endsWith(`/${name}/${inner}`)) || layout.names.has(name) ||
      layout.plugins().has(name) || inventory.isNamed(name);
    if (isAlive || new Set(holders.map((skill) => skill.name)).size !== 1) continue;
    const route = follow(text, { base: parentOf(holders[0]!), offset, isInstalled: true }, site);
    return { kind: "nothing", route, firstMissing: name, elsewhere: holders[0] };
  }
}
