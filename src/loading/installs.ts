// Each plugin as each host would install it, and what a host refuses on the way.
import { satisfies, validate } from "compare-versions";
import type { Host } from "../hosts/host.ts";
import { HOSTS } from "../hosts/hosts.ts";
import { shapesOf } from "../hosts/shapes/shapes.ts";
import { posix } from "../system/paths.ts";
import { isRecord, scalarText } from "../values.ts";
import type { Marketplace } from "../workspace/catalog/plugins.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { type Cost, type Flaw, flawsIn, type Spot, within } from "./flaws.ts";
import { contentAt, flawsOfDeclarations } from "./settings.ts";

/** A manifest or a marketplace's entry. */
export interface Declaration extends Spot {
  content: Record<string, unknown>;
}

/** One plugin on one host. */
export interface Install {
  host: Host;
  /** From the root, with a final slash. */
  folder: string;
  manifest?: Declaration;
  entry?: Declaration;
  marketplace?: Marketplace;
  /** The host has none of it. */
  isRefused: boolean;
}

export interface Installs {
  all: Install[];
  flaws: Flaw[];
}

/** What an entry may not list beside a manifest, if it is not `strict`. */
const COMPONENT_KEYS = ["skills", "commands", "agents", "hooks", "outputStyles", "themes"];
const FATAL: Cost[] = ["marketplace", "plugin"];

export function installsIn(inventory: Inventory): Installs {
  const installs: Installs = { all: [], flaws: [] };
  const plugins = inventory.layout.plugins();
  for (const marketplace of plugins.marketplaces) {
    if (marketplace.host.plugins && !inventory.isInSample(marketplace.path)) {
      addMarketplace(marketplace, installs, inventory);
    }
  }
  const listed = new Set(installs.all.map(({ manifest, host }) => `${host.id} ${manifest?.path}`));
  for (const folder of new Set(plugins.all.map((plugin) => plugin.folder))) {
    for (const host of HOSTS.filter((each) => each.plugins)) {
      const path = folder + host.manifests![0];
      if (!inventory.has(path) || listed.has(`${host.id} ${path}`) || inventory.isInSample(path)) continue;
      add({ host, folder, isRefused: false }, path, [], installs, inventory);
    }
  }
  return installs;
}

function addMarketplace(marketplace: Marketplace, installs: Installs, inventory: Inventory): void {
  const { host, path, top } = marketplace;
  const [content, spot, shapes] = [contentAt(path, inventory), { host, path, keys: [] }, shapesOf(host)];
  if (!isRecord(content)) return;
  const own = [
    ...flawsIn(content, shapes.marketplace, spot, "marketplace"),
    ...flawsOfMark(spot, "marketplace", inventory),
  ];
  installs.flaws.push(...own);
  const base = isRecord(content.metadata) && host.plugins!.isFull && content.metadata.pluginRoot;
  const [firsts, local, remote] = [new Map<unknown, unknown>(), [] as Install[], new Set<unknown>()];
  for (const [index, value] of (Array.isArray(content.plugins) ? content.plugins : []).entries()) {
    const at = within(spot, "plugins", index);
    const flaw = (key: string, complaint: string, more: Partial<Flaw>): Flaw => (
      { ...within(at, key), kind: "shape", cost: "plugin", complaint, ...more }
    );
    const isBare = typeof base === "string" && isRecord(value) && /^[^./][^/]*$/.test(scalarText(value.source)) &&
      typeof value.source === "string";
    const entry = isBare ? { ...value, source: `./${posix.join(base, value.source as string)}` } : value;
    const flaws = flawsIn(entry, shapes.entry, at, "plugin");
    const { name, source: given } = isRecord(entry) ? entry : {} as Record<string, unknown>;
    const source = isRecord(given) && given.source === "local" && !host.plugins!.isFull ? given.path : given;
    const isRepeated = typeof name === "string" && firsts.has(name);
    if (!isRepeated) firsts.set(name, source);
    else {
      const isSame = JSON.stringify(firsts.get(name)) === JSON.stringify(source);
      const remedy = "It takes the first entry of a name. Rename this one, or delete it.";
      flaws.push(
        flaw("name", "is that of an earlier entry", { word: name, remedy, cost: isSame ? "older" : "plugin" }),
      );
    }
    if (typeof source !== "string" || source.includes("://")) {
      if (flaws.length === 0) remote.add(name);
      installs.flaws.push(...flaws);
      continue;
    }
    const folder = posix.join(top, ".", source, "/").replace(/^\.\/$/, "");
    const { kind } = inventory.workspace.at(folder.slice(0, -1) || ".");
    if (/(?:^|\/)\.\.(?:\/|$)/.test(source)) {
      flaws.push(
        flaw("source", "has .. in it", { kind: "path", word: source, remedy: "Give a path that stays inside." }),
      );
    } else if (kind === "file") flaws.push(flaw("source", "must be a folder", { kind: "path", word: source }));
    // `dead-entry` reports a folder that is not there.
    if (kind !== "folder" || folder.startsWith("../")) {
      installs.flaws.push(...flaws);
      continue;
    }
    const declaration = { ...at, content: entry as Record<string, unknown> };
    const install = { host, folder, marketplace, entry: declaration, isRefused: own.length > 0 || isRepeated };
    local.push(install);
    add(install, manifestIn(folder, host, inventory), flaws, installs, inventory);
  }
  if (host.plugins!.isFull) holdToDependencies(local, remote, marketplace, installs.flaws);
}

function manifestIn(folder: string, host: Host, inventory: Inventory): string | undefined {
  const { manifests = host.manifests!, portableSchema } = host.plugins!;
  const portable = portableSchema && inventory.has(`${folder}plugin.json`) &&
    contentAt(`${folder}plugin.json`, inventory);
  const isPortable = isRecord(portable) && portableSchema!.test(scalarText(portable.$schema));
  return [...manifests, ...isPortable ? ["plugin.json"] : []].map((file) => folder + file).find((path) =>
    inventory.has(path)
  );
}

function add(
  install: Install,
  path: string | undefined,
  flaws: Flaw[],
  installs: Installs,
  inventory: Inventory,
): void {
  const { host, entry } = install;
  const [model, shapes, content] = [host.plugins!, shapesOf(host), path && contentAt(path, inventory)];
  const ofEntry = (key: string, complaint: string, remedy: string, kind: Flaw["kind"] = "shape"): number =>
    flaws.push({ ...within(entry!, key), kind, cost: "plugin", complaint, remedy });
  if (path && isRecord(content)) {
    const spot = install.manifest = { host, path, keys: [], content };
    flaws.push(
      ...flawsIn(content, shapes.manifest, spot, "plugin"),
      ...flawsIn(content, shapes.notes, spot, "older"),
      ...flawsOfMark(spot, "plugin", inventory),
    );
    const listed = COMPONENT_KEYS.find((key) => entry && key in entry.content);
    if (model.isFull && listed && entry!.content.strict === false) {
      ofEntry(
        "strict",
        `is false, yet the entry lists ${listed} and the plugin has a manifest`,
        "Delete it, or the manifest.",
      );
    }
    if (
      model.needsSameName && entry && content.name && typeof content.name === "string" &&
      content.name !== entry.content.name
    ) {
      ofEntry("name", `differs from ${content.name} in ${path}`, "Give both one name.", "name");
      flaws.at(-1)!.word = scalarText(entry.content.name);
    }
  } else if (path) {
    // Its syntax is reported with that of every other manifest.
    install.isRefused = true;
  } else if (model.needsManifest) {
    ofEntry("source", `leads to a folder without ${host.manifests![0]}`, "Add that file.");
  }
  if (model.isFull) flaws.push(...flawsOfDeclarations(install, inventory));
  install.isRefused ||= flaws.some(({ cost }) => FATAL.includes(cost));
  installs.all.push(install);
  for (const flaw of flaws) installs.flaws.push(flaw);
}

function flawsOfMark(spot: Spot, cost: Cost, { workspace }: Inventory): Flaw[] {
  const first = workspace.at(spot.path).bytes()![0]!;
  const isRefused = first >= 0xfe || (first === 0xef && spot.host.plugins!.refusesByteOrderMark);
  const remedy = "Save it as UTF-8 without one.";
  return isRefused
    ? [{ ...within(spot), kind: "shape", cost, complaint: "begins with a byte order mark", remedy }]
    : [];
}

export function versionOf({ manifest, entry }: Install): unknown {
  return manifest?.content.version ?? entry?.content.version;
}

/** Refuses each plugin whose dependency is absent, of another version, or itself refused. `missing-dependency` reports the first. */
function holdToDependencies(local: Install[], remote: Set<unknown>, marketplace: Marketplace, flaws: Flaw[]): void {
  const byName = Map.groupBy(local, ({ entry }) => entry!.content.name);
  const dependants = new Map<Install, Install[]>(local.map((install) => [install, []]));
  for (const install of local) {
    for (const holder of [install.manifest, install.entry]) {
      const listed = holder?.content.dependencies;
      for (const [index, each] of (Array.isArray(listed) ? listed : []).entries()) {
        const [name, home] = isRecord(each) ? [each.name, each.marketplace] : scalarText(each).split(/@(?:\^.*)?/);
        const isForeign = !!home && home !== marketplace.name;
        const needed = isForeign ? undefined : byName.get(name)?.[0];
        if (isForeign ? !marketplace.allowed.includes(home) : !needed && !remote.has(name)) install.isRefused = true;
        if (!needed) continue;
        dependants.get(needed)!.push(install);
        const [range, version] = [isRecord(each) && each.version, versionOf(needed)];
        if (typeof range !== "string" || isInRange(version, range)) continue;
        install.isRefused = true;
        flaws.push({
          ...within(holder!, "dependencies", index, "version"),
          kind: "dependency",
          cost: "plugin",
          complaint: `asks for ${range}, and ${scalarText(name)} has ${
            version === undefined ? "no version" : `version ${scalarText(version)}`
          }`,
          remedy: "Change one of the two.",
          word: scalarText(name),
        });
      }
    }
  }
  const refused = new Set(local.filter(({ isRefused }) => isRefused));
  for (const install of refused) {
    install.isRefused = true;
    for (const dependant of dependants.get(install)!) refused.add(dependant);
  }
}

function isInRange(version: unknown, range: string): boolean {
  if (typeof version !== "string" || !validate(version)) return false;
  try {
    return /^[*x]?$/.test(range) || satisfies(version, range);
  } catch {
    return false;
  }
}
