import { basename, join } from "../../system/paths.ts";
import { isRecord, remember } from "../../values.ts";
import type { Host } from "../../hosts/host.ts";
import { HOSTS, manifestAt } from "../../hosts/hosts.ts";
import type { ManifestReader } from "./manifests.ts";

/** A plugin of this repository. Its paths are from the root; those of folders end in a slash, and the root's is empty. */
export interface Plugin {
  names: string[];
  /** Those that its own manifests give, and no marketplace. */
  ownNames: string[];
  folder: string;
  /** The hosts that have a manifest or marketplace entry for it. */
  hosts: Host[];
  /** The names of the plugins that are installed with it. */
  dependencies: string[];
  /** What its manifests list. */
  skills: string[];
  commands: string[];
  agents: string[];
  /** It shares its folder with other marketplace entries, and has only what it lists. */
  isListedOnly: boolean;
}

/** A list of plugins to install. */
export interface Marketplace {
  path: string;
  /** The folder that its sources start from. */
  top: string;
  host: Host;
  name: unknown;
  /** Each entry's plugin by the entry's name, where it is in this repository. */
  entries: Map<unknown, Plugin | undefined>;
  /** Its entries are no list, so nothing is known of what it lacks. */
  isMisshapen: boolean;
  /** The other marketplaces that its plugins may depend on. */
  allowed: unknown[];
}

/** A folder to look for manifests in. */
export interface PluginSite {
  prefix: string;
  /** Whether it holds a file or folder of this name. */
  has(name: string): boolean;
}

/** The plugins that manifests and marketplaces define. */
export class Plugins {
  readonly all: Plugin[] = [];
  readonly marketplaces: Marketplace[] = [];
  /** The files of hooks, servers and monitors, each with a plugin that has it and the host that loads it. */
  readonly settingsFiles = new Map<string, { plugin: Plugin; host: Host }[]>();
  /** The name that a manifest's map of commands gives a file. */
  readonly commandNames = new Map<string, string>();
  readonly #byFolder = new Map<string, Plugin[]>();
  readonly #byListedPath = new Map<string, Plugin[]>();
  readonly #names = new Set<string>();

  static read(reader: ManifestReader, sites: PluginSite[], rootName: string): Plugins {
    const plugins = new Plugins();
    const contentsAt = ({ prefix, has }: PluginSite, key: "manifests" | "marketplaces") =>
      HOSTS.flatMap((host) =>
        (host[key] ?? []).filter((file) => has(file.split("/")[0]!)).flatMap((file) => {
          // `.claude-plugin/plugin.json` does not make `.claude-plugin` a plugin.
          if (manifestAt(prefix + file)!.top !== prefix) return [];
          // Many other programs have a plugin.json.
          const content = reader.read(prefix + file, file !== "plugin.json" || has("skills"));
          return content ? [{ host, file, content }] : [];
        })
      );
    for (const site of sites) {
      for (const { host, file, content } of contentsAt(site, "manifests")) {
        const fallback = file.includes("/") ? basename(site.prefix) || rootName : undefined;
        const name = typeof content.name === "string" ? content.name : fallback;
        if (!name) continue;
        const plugin = plugins.#wholeAt(site.prefix);
        plugins.#describe(plugin, name, host, content);
        if (name === content.name) plugin.ownNames.push(name);
      }
    }
    for (const site of sites) {
      for (const { host, file, content } of contentsAt(site, "marketplaces")) {
        plugins.#addMarketplace(site.prefix, file, host, content);
      }
    }
    return plugins;
  }

  has(name: string): boolean {
    return this.#names.has(name);
  }

  isPluginFolder(prefix: string): boolean {
    return this.#byFolder.has(prefix);
  }

  /** The plugins that hold a file: that of the nearest plugin folder, then those that list the file or its folder. */
  holding(path: string): Plugin[] {
    if (this.all.length === 0) return [];
    const folders = foldersAbove(path);
    const nearest = this.#byFolder.get(folders.find((folder) => this.#byFolder.has(folder)) ?? "/") ?? [];
    const listing = [path, ...folders].flatMap((place) => this.#byListedPath.get(place) ?? []);
    return [...new Set([...nearest.filter(({ isListedOnly }) => !isListedOnly), ...listing])];
  }

  #addMarketplace(prefix: string, file: string, host: Host, content: Record<string, unknown>): void {
    const { plugins, metadata, name, allowCrossMarketplaceDependenciesOn: allowed } = content;
    const base = isRecord(metadata) && typeof metadata.pluginRoot === "string" ? metadata.pluginRoot : "";
    const listed = (Array.isArray(plugins) ? plugins : []).filter(isRecord);
    const entries: Marketplace["entries"] = new Map(listed.map((entry) => [entry.name, undefined]));
    const [path, isMisshapen] = [prefix + file, !Array.isArray(plugins)];
    this.marketplaces.push({ path, top: prefix, host, name, entries, isMisshapen, allowed: [allowed].flat() });
    const local = listed.flatMap((entry) => {
      const source = isRecord(entry.source) && entry.source.source === "local" ? entry.source.path : entry.source;
      if (typeof entry.name !== "string" || typeof source !== "string" || source.includes("://")) return [];
      return [{
        entry,
        name: entry.name,
        folder: pathFrom(prefix, /^\.|\//.test(source) ? source : `${base}/${source}`),
      }];
    });
    for (const [folder, sharers] of Map.groupBy(local, ({ folder }) => folder)) {
      for (const { entry, name } of sharers) {
        const isListedOnly = sharers.length > 1 && entry.skills !== undefined;
        const plugin = isListedOnly ? this.#add(folder, true) : this.#wholeAt(folder);
        this.#describe(plugin, name, host, entry);
        entries.set(name, plugin);
      }
    }
  }

  #wholeAt(folder: string): Plugin {
    return this.#byFolder.get(folder)?.find(({ isListedOnly }) => !isListedOnly) ?? this.#add(folder, false);
  }

  #add(folder: string, isListedOnly: boolean): Plugin {
    const plugin = {
      names: [],
      ownNames: [],
      folder,
      hosts: [],
      dependencies: [],
      skills: [],
      commands: [],
      agents: [],
      isListedOnly,
    };
    this.all.push(plugin);
    remember(this.#byFolder, folder, () => []).push(plugin);
    return plugin;
  }

  #describe(plugin: Plugin, name: string, host: Host, content: Record<string, unknown>): void {
    this.#names.add(name);
    if (!plugin.names.includes(name)) plugin.names.push(name);
    if (!plugin.hosts.includes(host)) plugin.hosts.push(host);
    const { dependencies } = content;
    for (const dependency of isRecord(dependencies) ? Object.keys(dependencies) : [dependencies].flat()) {
      const written = isRecord(dependency) ? dependency.name : dependency;
      if (typeof written === "string") plugin.dependencies.push(written.replace(/(?<=.)@.*/, ""));
    }
    const monitors = isRecord(content.experimental) ? content.experimental.monitors : undefined;
    for (
      const written of [content.hooks, content.mcpServers, content.lspServers, monitors, host.pluginSettings].flat()
    ) {
      if (typeof written === "string" && written.endsWith(".json")) {
        remember(this.settingsFiles, pathFrom(plugin.folder, written).slice(0, -1), () => []).push({ plugin, host });
      }
    }
    for (const key of ["skills", "commands", "agents"] as const) {
      const map = key === "commands" && isRecord(content.commands) ? Object.entries(content.commands) : [];
      const named = new Map(map.map(([name, each]) => [isRecord(each) && each.source, name]));
      for (const written of [content[key], ...named.keys()].flat().filter((item) => typeof item === "string")) {
        const path = pathFrom(plugin.folder, written);
        plugin[key].push(path);
        if (named.has(written)) this.commandNames.set(path, named.get(written)!);
        remember(this.#byListedPath, path, () => []).push(plugin);
      }
    }
  }
}

/** The folders that hold a path, the nearest first. */
export function foldersAbove(path: string): string[] {
  const folders = [];
  for (let end = path.lastIndexOf("/"); end > 0; end = path.lastIndexOf("/", end - 1)) {
    folders.push(path.slice(0, end + 1));
  }
  return [...folders, ""];
}

function pathFrom(folder: string, written: string): string {
  const path = join(folder, ".", written.replace(/^\$\{\w+\}\/|^\//, "")).replaceAll("\\", "/").replace(/\/$/, "");
  return path === "." ? "" : path.endsWith(".md") ? path : `${path}/`;
}
