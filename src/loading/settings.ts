// What a host drops of the paths, hooks and servers that a plugin or a project declares.
import type { Host } from "../hosts/host.ts";
import { HOSTS } from "../hosts/hosts.ts";
import { shapesOf } from "../hosts/shapes/shapes.ts";
import { LIMITS } from "../limits.ts";
import { posix } from "../system/paths.ts";
import { isRecord, parseJson } from "../values.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { SKILL_FILE } from "../workspace/layout.ts";
import { type Flaw, flawsIn, type Spot, within } from "./flaws.ts";
import { flawsOfEvents, flawsOfHooksFile } from "./hooks.ts";
import type { Declaration, Install } from "./installs.ts";

/** One path or inline object under a key of a manifest or an entry. */
export interface Item extends Spot {
  value: unknown;
}

const PATH_KEYS = ["skills", "commands", "agents", "hooks", "mcpServers", "lspServers", "outputStyles", "workflows"];

export function contentAt(path: string, { workspace }: Inventory): unknown {
  return parseJson(workspace.textIfAny(path, LIMITS.manifestBytes));
}

export function itemsOf(declaration: Declaration | undefined, key: string): Item[] {
  const value = declaration?.content[key];
  if (value === undefined) return [];
  return Array.isArray(value)
    ? value.map((each, index) => ({ ...within(declaration!, key, index), value: each }))
    : [{ ...within(declaration!, key), value }];
}

/** Where a listed path leads, without a final slash. `undefined` where it is no path, or leaves the plugin. */
export function goalOf({ value }: Item, folder: string): string | undefined {
  if (typeof value !== "string" || !/^\.(?:\/|$)/.test(value) || /^\.\.(?:\/|$)/.test(posix.normalize(value))) return;
  return posix.join(folder, value).replace(/(?<=.)\/$/, "");
}

/** Of one plugin: its listed paths, and its hooks, servers and monitors wherever they stand. */
export function flawsOfDeclarations({ host, folder, manifest, entry }: Install, inventory: Inventory): Flaw[] {
  const inFiles = (key: string, byDefault: string, check: (content: unknown, spot: Spot) => Flaw[]): Flaw[] =>
    [...new Set([folder + byDefault, ...itemsOf(manifest, key).flatMap((item) => goalOf(item, folder) ?? [])])]
      .flatMap((path) => {
        const content = path.endsWith(".json") && inventory.has(path) ? contentAt(path, inventory) : undefined;
        return content === undefined ? [] : check(content, { host, path, keys: [] });
      });
  const [hooks, servers, languages, monitors] = host.pluginSettings as [string, string, string, string];
  const { languageServer, monitors: ofMonitors } = shapesOf(host);
  return [
    ...PATH_KEYS.flatMap((key) => [manifest, entry].flatMap((each) => itemsOf(each, key)))
      .flatMap((item) => flawOfPath(item, folder, inventory) ?? []),
    ...itemsOf(manifest, "hooks").flatMap((item) =>
      isRecord(item.value) ? flawsOfEvents(item.value, item, "plugin") : []
    ),
    ...entry?.content.hooks && !isRecord(entry.content.hooks)
      ? [
        {
          ...within(entry, "hooks"),
          kind: "shape",
          cost: "path",
          // It loads the default file all the same.
          isUnknown: entry.content.hooks === `./${hooks}`,
          complaint: "must be an object in an entry",
          remedy: "Write the hooks inline, or list the file in the plugin's manifest.",
        } as const,
      ]
      : [],
    ...inFiles("hooks", hooks, flawsOfHooksFile),
    ...inFiles("mcpServers", servers, flawsOfServers),
    ...inFiles(
      "lspServers",
      languages,
      (content, spot) =>
        Object.entries(isRecord(content) ? content : {}).flatMap(([name, each]) =>
          flawsIn(each, languageServer, within(spot, name), "server")
        ),
    ),
    ...inFiles("monitors", monitors, (content, spot) => flawsIn(content, ofMonitors, spot, "monitors")),
  ];
}

function flawOfPath(item: Item, folder: string, inventory: Inventory): Flaw | undefined {
  const { value: word, keys } = item;
  if (typeof word !== "string" || !word.startsWith("./")) return undefined;
  const [goal, flaw] = [goalOf(item, folder), { ...within(item), kind: "path", cost: "path", word } as const];
  if (goal === undefined) {
    return {
      ...flaw,
      complaint: "leaves the plugin's folder",
      remedy: "Give a path that stays inside, or move the file in.",
    };
  }
  if (word.includes("*") && !inventory.has(goal)) {
    return { ...flaw, complaint: "is a pattern", remedy: "List the folder, or each path." };
  }
  if (!keys.includes("skills") || inventory.workspace.at(goal).kind !== "file") return undefined;
  const right = word.endsWith(`/${SKILL_FILE}`)
    ? word.slice(0, -SKILL_FILE.length).replace(/(?<=\w)\/$/, "")
    : undefined;
  return { ...flaw, complaint: "is a file, and must be a skill's folder", right };
}

/** A file of servers may leave out the key around them. */
function flawsOfServers(content: unknown, spot: Spot): Flaw[] {
  const [servers, at] = isRecord(content) && "mcpServers" in content
    ? [content.mcpServers, within(spot, "mcpServers")]
    : [content, spot];
  return Object.entries(isRecord(servers) ? servers : {}).filter(([, each]) => isRecord(each))
    .flatMap(([name, each]) => flawsIn(each, shapesOf(spot.host).server, within(at, name), "server"));
}

/** The settings files of projects, each with the host that reads it. */
export function projectSettingsIn(inventory: Inventory): (Spot & { content: Record<string, unknown> })[] {
  const { settingsFiles } = inventory.layout.plugins();
  return inventory.documents.filter(({ kind, path }) => kind === "manifest" && !settingsFiles.has(path)).flatMap(
    ({ path }) => {
      const host: Host | undefined = HOSTS.find(({ settings, hooks }) => hooks && settings!.test(`/${path}`));
      const content = host && !inventory.isInSample(path) && contentAt(path, inventory);
      return isRecord(content) ? [{ host: host!, path, keys: [], content }] : [];
    },
  );
}

export function flawsOfProjects(inventory: Inventory): Flaw[] {
  return projectSettingsIn(inventory).flatMap(({ content, ...spot }) => {
    if (spot.path.endsWith(".mcp.json")) return "mcpServers" in content ? flawsOfServers(content, spot) : [];
    return [
      ...flawsIn(content, shapesOf(spot.host).settings, spot, "file"),
      ...content.hooks ? flawsOfEvents(content.hooks, within(spot, "hooks"), "file") : [],
    ];
  });
}
