import { spell, splitPrefix, type WrittenName } from "../names.ts";
import type { Catalog } from "./catalog/catalog.ts";
import type { Plugin } from "./catalog/plugins.ts";
import type { Settings } from "./settings.ts";
import type { Component, Origin } from "./document.ts";
import { vendorFolderOf } from "./document_kinds.ts";
import type { Host } from "../hosts/host.ts";
import { HOSTS, isBundledSkill } from "../hosts/hosts.ts";

/** How a name came to be satisfied, where not by the library's catalog as it stands. */
export type Provider = "alias" | "catalog" | "built-in" | "dependency" | "lock-file";

/** What a written name leads to. */
export interface Resolution {
  component?: Component;
  /** One of that name in a plugin other than the one written, or in another host's copy of this plugin. */
  elsewhere?: Component;
  provider?: Provider;
}

type Names = Pick<Catalog, "isIndexed" | "lockedNames" | "plugins" | "find">;

/** Where names are looked up. */
export interface Scope {
  catalog: Names;
  otherCatalogs: Catalog[];
  config: Pick<Settings, "aliases">;
}

/** Finds what a name means in the files of `from`. */
export function resolveName(scope: Scope, written: WrittenName, from: Origin): Resolution {
  const isCallPrefix = HOSTS.some(({ callPrefix }) => callPrefix && callPrefix === written.plugin);
  const plain = isCallPrefix && !scope.catalog.plugins().has(written.plugin!) ? { name: written.name } : written;
  const direct = lookUp(scope, plain, from);
  const isExact = direct.component && (!plain.plugin || direct.component.prefixes.includes(plain.plugin));
  const meant = isExact ? undefined : aliasOf(scope.config, plain);
  if (!meant) return direct;
  const aliased = lookUp(scope, meant, from);
  if (aliased.component) return { ...aliased, provider: "alias" };
  return aliased.provider ? aliased : direct.provider ? direct : {};
}

/** The name that an alias of the configuration makes of a written one. */
export function aliasOf({ aliases }: Scope["config"], written: WrittenName): WrittenName | undefined {
  const text = spell(written);
  for (const [pattern, meant] of aliases) {
    const [head, tail] = pattern.replace(/^[/$]/, "").split("*") as [string, string?];
    if (tail === undefined && text === head) return splitPrefix(meant);
    if (tail === undefined || text.length <= head.length + tail.length) continue;
    const middle = text.slice(head.length, text.length - tail.length);
    if (head + middle + tail === text && !middle.includes(":")) return splitPrefix(meant.replace("*", () => middle));
  }
  return undefined;
}

/** The ways in which the aliases let a component's name be written. */
export function aliasesFor({ aliases }: Scope["config"], name: string, prefixes: readonly string[]): WrittenName[] {
  return aliases.flatMap(([pattern, meant]) =>
    [undefined, ...prefixes].flatMap((plugin) =>
      aliasOf({ aliases: [[meant, pattern.replace(/^[/$]/, "")]] }, { name, plugin }) ?? []
    )
  );
}

function lookUp({ catalog, otherCatalogs }: Scope, written: WrittenName, from: Origin): Resolution {
  const own = lookUpIn(catalog, written, from);
  const { name, plugin } = written;
  const isOwnPlugin = plugin !== undefined && catalog.plugins().has(plugin.split(":")[0]!);
  if (isOwnPlugin || (own.component && (!plugin || own.component.prefixes.includes(plugin)))) return own;
  for (const other of otherCatalogs) {
    const { component, elsewhere } = lookUpIn(other, written, from);
    if (component && !elsewhere && (!own.component || component.prefixes.includes(plugin!))) {
      return { provider: "catalog" };
    }
    // That plugin is at hand, so it is checked, and not taken on trust.
    if (plugin && other.plugins().has(plugin)) return {};
  }
  if (catalog.isIndexed) return own;
  if (plugin && from.plugin?.dependencies.includes(plugin.split(":")[0]!)) return { provider: "dependency" };
  if (own.component || own.elsewhere) return own;
  if (catalog.lockedNames.has(name)) return { provider: "lock-file" };
  return !plugin && isBundledSkill(name, hostsOf(from)) ? { provider: "built-in" } : own;
}

function lookUpIn(catalog: Names, { name, plugin }: WrittenName, from: Origin): Resolution {
  const all = catalog.find(name);
  const namesakes = all.filter((other) => !isInOtherCopy(other, from));
  if (namesakes.length === 0) return { elsewhere: all[0] };
  if (!plugin) return { component: nearest(namesakes, from) };
  const component = nearest(namesakes.filter(({ prefixes }) => prefixes.includes(plugin)), from);
  if (component) return { component };
  const other = nearest(namesakes, from)!;
  if (catalog.plugins().has(plugin.split(":")[0]!)) return { elsewhere: other };
  return { component: other, elsewhere: other.prefixes.length > 0 ? other : undefined };
}

/** Whether `other` belongs to a copy, for other hosts, of the plugin that ships `from`. */
export function isInOtherCopy(other: Component, { plugin, path }: Origin): boolean {
  const copy = other.plugin;
  if (!plugin || !copy || copy.folder === plugin.folder || !ships(plugin, path) || ships(plugin, other.path)) {
    return false;
  }
  return copy.names.some((name) => plugin.names.includes(name)) &&
    copy.hosts.some((host) => !plugin.hosts.includes(host));
}

function ships({ folder, skills, commands, agents }: Plugin, path: string): boolean {
  const places = [
    ...["skills/", "commands/", "agents/"].map((place) => folder + place),
    ...skills,
    ...commands,
    ...agents,
  ];
  return places.some((place) => path.startsWith(place));
}

/** The hosts that a component is known to be for; none where it may be any. */
function hostsOf({ path, plugin }: Origin): Host[] {
  const home = HOSTS.find(({ skills }) => `/${path}`.includes(`/${skills}`));
  return home ? (home.sharesSkills ? [] : [home]) : plugin?.hosts ?? [];
}

/** Skills come before commands, and a library's own before a vendored copy. Then the longer the common path, the nearer. */
function nearest(components: readonly Component[], from: Origin): Component | undefined {
  const closeness = (component: Component): number => {
    const { path, kind } = component;
    if (!from.path.startsWith(vendorFolderOf(component) ?? "")) return -2;
    let shared = 0;
    while (shared < path.length && path[shared] === from.path[shared]) shared++;
    return kind === "command" ? -1 / (shared + 1) : shared;
  };
  return components.length < 2 ? components[0] : components.reduce((a, b) => closeness(b) > closeness(a) ? b : a);
}
