// How a file reaches its users: with a plugin, or in a project's own folder for a host.
import { jsonStringsIn } from "../markdown/json.ts";
import { posix } from "../system/paths.ts";
import type { Plugin } from "./catalog/plugins.ts";
import type { Component, Document } from "./document.ts";
import type { Host } from "../hosts/host.ts";
import { HOSTS, manifestAt, PLUGIN_SETTINGS } from "../hosts/hosts.ts";
import type { Inventory } from "./inventory.ts";

/** Where a document is loaded. With neither a plugin nor a project, that is not known. */
export interface Installation {
  plugin?: Plugin;
  /** The top of the project, from the root. */
  project?: string;
  /** Those that are known to load it. */
  hosts: Host[];
}

export function installationOf({ path, kind, owner }: Document, inventory: Inventory): Installation {
  if (inventory.isInSample(path)) return { hosts: [] };
  if (owner) return ofComponent(owner, inventory);
  const plugins = inventory.layout.plugins();
  const [manifest, loaders] = [manifestAt(path), plugins.settingsFiles.get(path)];
  if (kind !== "manifest") return { hosts: [] };
  if (manifest) {
    const plugin = manifest.isMarketplace ? undefined : plugins.holding(path)[0];
    return { plugin: plugin?.folder === manifest.top ? plugin : undefined, hosts: [manifest.host] };
  }
  if (loaders) return { plugin: loaders[0]!.plugin, hosts: loaders.map(({ host }) => host) };
  const host = HOSTS.find(({ settings }) => settings?.test(`/${path}`));
  return host ? { project: path.slice(0, `/${path}`.search(host.settings!)), hosts: [host] } : { hosts: [] };
}

function ofComponent(component: Component, inventory: Inventory): Installation {
  const { kind, path } = component;
  // A plugin may load it through a link in its own folder of that kind.
  const inner = path.slice(path.lastIndexOf(`${kind}s/`));
  const plugin = inventory.layout.plugins().holding(path).find((each) =>
    loads(each, component) || (each.folder + inner !== path && inventory.realPathOf(each.folder + inner) === path)
  );
  for (const host of HOSTS) {
    const folders = kind === "skill" ? [host.skills] : (host[`${kind}s`] ?? []).map(({ folder }) => folder);
    const top = folders.filter(Boolean).map((folder) => `/${path}`.indexOf(`/${folder}`)).find((at) => at >= 0);
    if (top !== undefined) return { plugin, project: path.slice(0, top), hosts: [host] };
  }
  return { plugin, hosts: plugin?.hosts ?? [] };
}

/** Listed skills come on top of the default folder. Listed commands and agents replace theirs. */
export function loads(plugin: Plugin, { kind, path }: Component): boolean {
  const listed = plugin[`${kind}s`];
  const inner = path.slice(plugin.folder.length);
  if (listed.some((place) => path.startsWith(place))) return true;
  if (kind === "skill") return !plugin.isListedOnly && /^(?:(?:skills|commands)\/.+\/)?SKILL\.md$/.test(inner);
  return inner.startsWith("workflows/") || (listed.length === 0 && inner.startsWith(`${kind}s/`));
}

/** The plugin, if a host runs it apart from the repository and under the plugin's name. */
export function isolatedPlugin({ plugin, project, hosts }: Installation): Plugin | undefined {
  return project === undefined && hosts.some(({ isolatesPlugins }) => isolatesPlugins) ? plugin : undefined;
}

/** The folders that a plugin's variable may stand for in a document. A plugin needs no manifest. */
export function pluginFoldersOf({ path }: Document, { plugin }: Installation, inventory: Inventory): string[] {
  if (plugin) return [plugin.folder];
  const top = path.search(PLUGIN_SETTINGS);
  return [
    ...top < 0 ? [] : [path.slice(0, top)],
    ...inventory.layout.plugins().holding(path).map(({ folder }) => folder),
  ];
}

/** The names of a plugin's MCP servers. */
export function serversOf(plugin: Plugin, inventory: Inventory): string[] {
  const listed = [...inventory.layout.plugins().settingsFiles].filter(([, loaders]) =>
    loaders.some((each) => each.plugin === plugin && each.host.isolatesPlugins)
  );
  const manifests = plugin.hosts.flatMap((host) => host.isolatesPlugins ? host.manifests! : []);
  return [...listed.map(([path]) => path), ...manifests.map((file) => plugin.folder + file)].flatMap((path) => {
    const strings = jsonStringsIn(inventory.workspace.textIfAny(path));
    // A file of servers may leave out the key around them.
    const isBare = posix.basename(path) === ".mcp.json" && !strings.some(({ place }) => place === "/mcpServers/");
    return strings.filter(({ place, value }) => place === `${isBare ? "" : "/mcpServers"}/${value}/`)
      .map(({ value }) => value);
  });
}

/** Whether a document speaks of this repository, as `CLAUDE.md` and the skills under `.claude` do, and not of its users' projects. */
export function isOfProject({ kind }: Document, { project, plugin }: Installation): boolean {
  return kind === "instructions" || (project !== undefined && !plugin);
}
