import { nearNames } from "../../names.ts";
import { quotedPath } from "../../references/quoting.ts";
import type { PathReference, Route, Site } from "../../references/reference.ts";
import { decoded } from "../../references/find/paths.ts";
import { missingOf, targetOfPath } from "../../references/routes.ts";
import { posix } from "../../system/paths.ts";
import { foldersAbove } from "../../workspace/catalog/plugins.ts";
import { homeOf } from "../../workspace/document.ts";

/** More files than this of one name, as with `README.md`, say nothing of which is meant. */
const MOST_NAMESAKES = 3;
const MOST_TRIED = 10;

/** What to write for a dead path so that it leads to a file of the same name, or of a near one. The likeliest is first. */
export function nearPaths(reference: PathReference, site: Site): string[] {
  const { route, elsewhere } = reference.target;
  if (!route) return [];
  const { inventory } = site;
  const inFormerFolder = elsewhere
    ? [homeOf(elsewhere) + route.path.slice(route.base.length).replace(/^[^/]+\//, "")]
    : [];
  const { whole, byName } = namesakesOf(reference, site);
  const paths = new Set([...inFormerFolder, ...whole, ...withNearSegment(route, site), ...byName]);
  return [...paths].filter((path) => inventory.has(path) && path !== site.document.path).slice(0, MOST_TRIED)
    .flatMap((path) => spellingOf(path, reference, route, site) ?? []);
}

/** The files that end as the whole path does, and those that only have its name. The nearest to the document are first. */
function namesakesOf({ written }: PathReference, { document, inventory }: Site): { whole: string[]; byName: string[] } {
  const tail = `/${decoded(written.name).replace(/^(?:\.\.?\/|[${][^/]*\/)+/, "")}`;
  const above = foldersAbove(document.path);
  const distance = (path: string): number => above.findIndex((folder) => path.startsWith(folder));
  const named = inventory.filesNamed(posix.basename(tail)).toSorted((a, b) => distance(a) - distance(b));
  // Every skill's file has the same name.
  const isTelling = named.length <= MOST_NAMESAKES && !tail.endsWith("/SKILL.md");
  return { whole: named.filter((path) => `/${path}`.endsWith(tail)), byName: isTelling ? named : [] };
}

/** The route's path, with its first missing segment replaced by each near name in that folder. */
function withNearSegment(route: Route, { inventory }: Site): string[] {
  const [lacking, ...rest] = missingOf(route);
  const present = inventory.workspace.at(route.reached).entries().map(({ name }) => name);
  return lacking ? nearNames(lacking, present).map(({ name }) => posix.join(route.reached, name, ...rest)) : [];
}

/** The text that leads to `path`, and starts where the dead one did if it can. */
function spellingOf(path: string, reference: PathReference, { base, offset }: Route, site: Site): string | undefined {
  const { written: { name: written }, bases } = reference;
  const lead = written.slice(0, offset) + (written.startsWith("./", offset) ? "./" : "");
  const fromBase = path.startsWith(base) ? [lead + path.slice(base.length)] : [];
  // What a host runs does not start from the document's folder.
  const fromDocument = bases ? [] : [posix.relative(`/${posix.dirname(site.document.path)}`, `/${path}`)];
  const text = [...fromBase, ...fromDocument].find((name) => {
    const { kind, route } = targetOfPath({ ...reference, written: { name } }, site);
    return kind === "file" && route?.path === path;
  });
  return text && quotedPath(text, reference, site.inventory);
}
