// Manifests follow a move: they list what has left its default place, and drop what has left the plugin.
import { Blocked } from "../blocked.ts";
import { jsonFaultIn, jsonNodeAt, jsonStringsIn } from "../markdown/json.ts";
import { locateInLine } from "../markdown/location.ts";
import { Source, spanAt } from "../markdown/source.ts";
import type { PathReference } from "../references/reference.ts";
import { posix } from "../system/paths.ts";
import type { Plugin } from "../workspace/catalog/plugins.ts";
import { type Component, definitionOf, homeOf, parentOf } from "../workspace/document.ts";
import type { Host } from "../hosts/host.ts";
import { manifestAt, SETTINGS_KEYS } from "../hosts/hosts.ts";
import { installationOf } from "../workspace/installation.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { type Replacement, withItems, withoutItems } from "./json_lists.ts";
import { isUnder, type Moves } from "./moves.ts";
import type { Change, PathChange } from "./path_changes.ts";
import type { Request } from "./rename_request.ts";

/** A path, from the root, that a plugin must list under a key for these hosts. */
interface Need {
  plugin: Plugin;
  key: string;
  path: string;
  hosts: Host[];
}

/** The entries of components that are merged away or join another plugin, and the changes that take them out. */
export function removalsFromManifests(
  paths: PathChange[],
  requests: Request[],
  moves: Moves,
  inventory: Inventory,
): { entries: Set<PathReference>; changes: Change[] } {
  const named = new Set(
    requests.flatMap(({ joins, heirs }) => [...joins?.keys() ?? [], ...heirs?.keys() ?? []]).map(({ path }) => path),
  );
  const plugins = inventory.layout.plugins();
  const leaves = ({ path, plugin }: Component): boolean =>
    named.has(path) || (!!plugin && moves.pathNow(plugin.folder) === plugin.folder && moves.pathNow(path) !== path &&
      (!moves.pathNow(path).startsWith(plugin.folder) ||
        (plugins.holding(moves.pathNow(path))[0] ?? plugin).folder !== plugin.folder));
  const entries = paths.map(({ reference }) => reference).filter(({ syntax, location, target: { route }, start }) => {
    const component = syntax === "entry" && manifestAt(location.path) &&
      (inventory.componentAt(route!.path) ?? inventory.definedAt(route!.path));
    return component && leaves(component) && !/\/(?:source|path)$/.test(placeAt(location.path, start, inventory));
  });
  const changes = [...Map.groupBy(entries, ({ location }) => location.path)].flatMap(([path, own]) =>
    changesOf(path, inventory, (text) => withoutItems(text, own.map(({ start }) => placeAt(path, start, inventory))))
  );
  return { entries: new Set(entries), changes };
}

/** The entries that keep loaded what was loaded `before`. Throws `Blocked` where a plugin has no manifest to take one. */
export function additionsToManifests(requests: Request[], moves: Moves, before: Inventory, after: Inventory): Change[] {
  const needs = [...componentNeeds(requests, moves, before, after), ...settingsNeeds(moves, before, after)];
  const lists = needs.flatMap((need) => manifestsOf(need, before, moves).map((manifest) => ({ ...need, ...manifest })));
  return [...Map.groupBy(lists, ({ file, holder, key }) => `${file} ${holder}/${key}`).values()].flatMap((own) => {
    const { plugin, key, file, holder, host } = own[0]!;
    return changesOf(file, before, (text) => {
      const place = `${holder}/${key}`;
      const isNew = !jsonNodeAt(text, place);
      const paths = new Set([
        ...isNew ? defaultsReplaced(plugin, key, host, after) : [],
        ...own.map(({ path }) => path),
      ]);
      const items = [...paths].map((path) => `./${path.slice(plugin.folder.length)}`);
      // Only Claude Code was seen to take a list for every key.
      const replacements =
        host.hasStrictPaths || (isNew && items.length === 1) || jsonNodeAt(text, place)?.type === "Array"
          ? withItems(text, place, items)
          : undefined;
      if (!replacements) {
        throw new Blocked(`${file} cannot list ${items.at(-1)} under "${key}", so ${host.name} would not load it.`);
      }
      return replacements;
    });
  });
}

/** Whether a plugin finds a component at a path: in its default place, or by an entry. No host looks in a group of skills unasked. */
export function finds(plugin: Plugin, component: Component): boolean {
  const { kind, path } = component;
  const listed = plugin[`${kind}s`];
  if (kind === "skill") {
    return [...listed, ...plugin.isListedOnly ? [] : [`${plugin.folder}skills/`]].some((place) =>
      place === parentOf(component) || place === homeOf(component)
    );
  }
  return (listed.length > 0 ? listed : [`${plugin.folder}${kind}s/`]).some((place) => path.startsWith(place));
}

function componentNeeds(requests: Request[], moves: Moves, before: Inventory, after: Inventory): Need[] {
  const joins = new Map(
    requests.flatMap((request) => [...request.joins ?? []]).map(([{ path }, plugin]) => [path, plugin]),
  );
  const arrivals = [...moves.paths.values()];
  return before.components().flatMap((was): Need[] => {
    const now = { ...was, path: moves.pathNow(was.path) };
    const joined = joins.get(was.path);
    if (!joined && (now.path === was.path || !was.plugin || !finds(was.plugin, was) || before.isShelved(was))) {
      return [];
    }
    const plugins = after.layout.plugins();
    const plugin = joined
      ? plugins.all.find(({ names, folder }) => names[0] === joined.names[0] && folder === joined.folder)
      : plugins.holding(now.path)[0];
    const defined = after.definedAt(now.path);
    const isProjects = defined && installationOf(definitionOf(defined), after).project !== undefined;
    if (
      !plugin || finds(plugin, defined ?? now) || isProjects || after.isRecord(now.path) || !now.path.endsWith(".md")
    ) return [];
    // An agent is listed by its file. Of skills and commands, a folder that moved whole is listed whole.
    const folder = was.kind === "skill"
      ? parentOf(now).slice(0, -1)
      : arrivals.find((each) => each !== now.path && isUnder(now.path, [each]));
    const isWhole = was.kind !== "agent" && folder && isUnder(folder, arrivals);
    return [{
      plugin,
      key: `${was.kind}s`,
      path: isWhole ? folder : homeOf(now).replace(/\/$/, ""),
      hosts: plugin.hosts,
    }];
  });
}

function settingsNeeds(moves: Moves, before: Inventory, after: Inventory): Need[] {
  return [...before.layout.plugins().settingsFiles].flatMap(([old, loaders]) => {
    const [path, key] = [moves.pathNow(old), SETTINGS_KEYS[posix.basename(old)]];
    const [plugin] = after.layout.plugins().holding(path);
    const present = after.layout.plugins().settingsFiles.get(path) ?? [];
    const hosts = loaders.map(({ host }) => host).filter((host) => !present.some((each) => each.host === host));
    return plugin && key && before.has(old) && hosts.length > 0 ? [{ plugin, key, path, hosts }] : [];
  });
}

/** What a host stops finding by itself once a key is there. Claude Code keeps its default skills, and its hooks and servers. */
function defaultsReplaced(plugin: Plugin, key: string, host: Host, after: Inventory): string[] {
  const folder = plugin.folder + key;
  const kept = after.components().filter(({ kind, path }) => `${kind}s` === key && isUnder(path, [folder]));
  if (kept.length === 0 || plugin.isListedOnly || (key === "skills" && host.hasStrictPaths)) return [];
  return key === "agents" ? kept.map(({ path }) => path) : [folder];
}

/** For each host: the plugin's own manifest, or else its entry in a marketplace. Files are by their old paths. */
function manifestsOf(
  { plugin, hosts, path }: Need,
  before: Inventory,
  moves: Moves,
): { file: string; holder: string; host: Host }[] {
  const old =
    before.layout.plugins().all.find(({ names, folder }) =>
      names[0] === plugin.names[0] && moves.pathNow(folder) === plugin.folder
    ) ?? plugin;
  return hosts.map((host) => {
    const own = plugin.isListedOnly
      ? undefined
      : host.manifests?.map((file) => old.folder + file).find((file) => before.documentAt(file));
    const market = before.layout.plugins().marketplaces.find((each) =>
      each.host === host && [...each.entries.values()].includes(old)
    );
    const holder = own
      ? ""
      : market && jsonStringsIn(before.textOf(market)).find(({ place, value }) =>
        /^\/plugins\/\d+\/name$/.test(place) && market.entries.get(value) === old
      )?.place.replace(/\/name$/, "");
    if (holder === undefined || host.hasFixedPlaces) {
      throw new Blocked(`${host.name} would not find ${path}, and has no manifest that could list it.`);
    }
    return { file: own ?? market!.path, holder, host };
  });
}

function placeAt(path: string, offset: number, inventory: Inventory): string {
  return spanAt(jsonStringsIn(inventory.textOf({ path })), offset)!.place;
}

function changesOf(path: string, inventory: Inventory, edit: (text: string) => Replacement[]): Change[] {
  const source = new Source(inventory.textOf({ path }));
  if (jsonFaultIn(source.text, true)) {
    throw new Blocked(`${path} is not valid JSON, and the move must change it. Mend it first.`);
  }
  return edit(source.text).map((each) => ({ location: locateInLine(path, source, each), text: each.text }));
}
