// Where each host looks for skills, commands and agents: in a project's folders, and in a plugin.
import type { Host } from "../hosts/host.ts";
import { HOSTS, ownerOf } from "../hosts/hosts.ts";
import { posix } from "../system/paths.ts";
import { isRecord, scalarText, uniqueBy } from "../values.ts";
import type { Component } from "../workspace/document.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { SKILL_FILE } from "../workspace/layout.ts";
import type { Install } from "./installs.ts";
import { markdownUnder, type Place, skillsUnder } from "./search.ts";
import { goalOf, itemsOf } from "./settings.ts";

/** A file that lies where a host looks. */
export interface Sighting extends Place {
  host: Host;
  kind: Component["kind"];
  /** The plugin that has it, or else the top of its project. */
  install?: Install;
  project?: string;
  /** It lies in another host's folder, which this one reads too. */
  isGuest?: boolean;
  /** What a call has after any plugin's prefix, by its place alone. */
  callName?: string;
}

export function sightingsInProjects(inventory: Inventory): Sighting[] {
  return HOSTS.flatMap((host) => {
    const at = (folder: string, kind: Sighting["kind"], look: (top: string) => Place[]): Sighting[] =>
      inventory.foldersNamed(folder.split("/")[0]!).flatMap(({ prefix, name }) => {
        const [project, isGuest] = [prefix.slice(0, -name.length - 1), kind === "skill" && ownerOf(folder) !== host];
        return look(project + folder).map((place) => ({ ...place, host, kind, project, isGuest }));
      });
    const files = (kind: "command" | "agent"): Sighting[] =>
      (host[`${kind}s`] ?? []).filter(({ folder, suffix }) => folder && suffix === ".md").flatMap(({ folder }) =>
        at(
          folder,
          kind,
          (top) => markdownUnder(top, kind === "command", inventory).map((each) => ({ ...each, obstacle: undefined })),
        )
      );
    // Of a host that was not asked, it is not known what it overlooks.
    const search = host.search ?? { depth: Infinity };
    return [
      ...[host.skills, ...host.otherSkills ?? []].flatMap((folder) =>
        at(folder, "skill", (top) => skillsUnder(top, search, inventory))
      ),
      ...files("command"),
      ...files("agent"),
    ];
  });
}

export function sightingsInPlugin(install: Install, inventory: Inventory): Sighting[] {
  const { host, folder } = install;
  const all = [
    ...skillsOf(install, inventory).map((place) => ({
      ...place,
      kind: "skill" as const,
      callName: folderName(place.seenAt),
    })),
    ...host.plugins!.isFull ? (["command", "agent"] as const).flatMap((kind) => filesOf(install, kind, inventory)) : [],
    ...host.plugins!.isFull ? workflowsOf(install, inventory) : [],
  ];
  const sighted = all.map((each): Sighting => {
    const obstacle = each.obstacle ?? (each.path.startsWith(folder) ? undefined : "link out of the plugin");
    return { ...each, obstacle, host, install };
  });
  return uniqueBy(sighted.sort((a, b) => Number(!!a.obstacle) - Number(!!b.obstacle)), ({ seenAt }) => seenAt);
}

const folderName = (file: string): string => posix.basename(posix.dirname(file));
const asFolder = (path: string): string => path === "." ? "" : `${path}/`;

function skillsOf({ host, folder, manifest, entry, marketplace }: Install, inventory: Inventory): Place[] {
  const { search, addsListedSkills, isFull } = host.plugins!;
  const goalsIn = (holder: Install["entry"]): string[] =>
    itemsOf(holder, "skills").filter(({ value }) => addsListedSkills || !/^\.\/?$|\.\./.test(scalarText(value)))
      .flatMap((item) => goalOf(item, folder) ?? []);
  const [own, ofEntry] = [host.hasFixedPlaces ? [] : goalsIn(manifest), isFull ? goalsIn(entry) : []];
  // Entries that share their marketplace's folder each have only what they list.
  const isListedOnly = addsListedSkills
    ? folder === marketplace?.top && ofEntry.some((path) => inventory.workspace.at(path).kind === "folder")
    : own.length > 0;
  const tops = [...isListedOnly ? [] : [`${folder}skills`], ...own, ...ofEntry].map(asFolder);
  const isOneSkill = isFull && own.length + ofEntry.length === 0 && !inventory.has(`${folder}skills`) &&
    inventory.has(folder + SKILL_FILE);
  return (isOneSkill ? [folder] : tops).flatMap((top) =>
    skillsUnder(top, search, inventory).filter(({ obstacle }) => !obstacle || top !== folder)
  );
}

/** A manifest's list replaces the default folder, and an entry's comes on top. */
function filesOf(
  { folder, manifest, entry }: Install,
  kind: "command" | "agent",
  inventory: Inventory,
): Omit<Sighting, "host">[] {
  const key = `${kind}s`;
  const byName = (value: Record<string, unknown>): [unknown, string][] =>
    Object.entries(value).map(([name, each]) => [isRecord(each) && each.source, name]);
  const listed = [manifest, entry].flatMap((holder) => itemsOf(holder, key)).flatMap((item) =>
    (isRecord(item.value) ? byName(item.value) : [[item.value, undefined] as const])
      .map(([value, name]) => ({ goal: goalOf({ ...item, value }, folder), name }))
  );
  const all = [...manifest && key in manifest.content ? [] : [{ goal: folder + key, name: undefined }], ...listed];
  return all.flatMap(({ goal, name }) => {
    if (goal === undefined || (goal !== "." && !inventory.has(goal))) return [];
    const isFile = inventory.workspace.at(goal).kind === "file";
    const top = isFile ? goal.replace(/[^/]+$/, "") : asFolder(goal);
    const places = isFile
      ? [{ seenAt: goal, path: inventory.realPathOf(goal) ?? goal }]
      : markdownUnder(top, kind === "command", inventory);
    return places.map((place) => {
      const inner = place.seenAt.slice(top.length).replace(/(?:(?:^|\/)SKILL)?\.md$/, "") || folderName(place.seenAt);
      return { ...place, kind, callName: name ?? inner.replaceAll("/", ":") };
    });
  });
}

function workflowsOf({ folder }: Install, inventory: Inventory): Omit<Sighting, "host">[] {
  const top = `${folder}workflows`;
  return (inventory.has(top) ? inventory.workspace.at(top).entries() : []).filter(({ name }) => name.endsWith(".js"))
    .map(({ name }) => ({
      seenAt: `${top}/${name}`,
      path: `${top}/${name}`,
      kind: "command",
      callName: name.slice(0, -3),
    }));
}
