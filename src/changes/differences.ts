// What differs between two states of a repository, found without reading a sentence.
import { headOf } from "../markdown/frontmatter.ts";
import { LIMITS } from "../limits.ts";
import { Loading } from "../loading/loading.ts";
import { memo } from "../values.ts";
import type { Plugin } from "../workspace/catalog/plugins.ts";
import { CONTRACT_FILE } from "../workspace/chain_contract.ts";
import type { Component, Document } from "../workspace/document.ts";
import { MARKDOWN } from "../workspace/document_kinds.ts";
import { agentKey } from "../hosts/hosts.ts";
import { installationOf, loads, serversOf } from "../workspace/installation.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { LEFT_OUT } from "../workspace/layout.ts";
import { meaningsOf, namesChanged } from "../workspace/meanings.ts";

/** The files that say which others count. */
const GIT_SETTINGS = /(?:^|\/)\.git(?:ignore|modules)$/;

export interface Differences {
  /** Whether a setting differs that may bear on any document. */
  isGeneral: boolean;
  /** The files and folders that only one state has, or that differ in where they lead or in whether they can be run. */
  paths: string[];
  /** The documents and other Markdown files whose text differs. */
  edited: string[];
  /** The documents that are new, edited, of another kind, or loaded in another way. */
  documents: Set<string>;
  /** The names of components and plugins that may mean something else. */
  names: string[];
  /** The tasks that only one state has. */
  tasks: string[];
}

export function differencesBetween(before: Inventory, after: Inventory): Differences {
  const [old, present] = [new Set([...pathsIn(before), ...skippedIn(before)]), new Set(pathsIn(after))];
  const isKept = (path: string): boolean => present.has(path) || (after.has(path) && !before.documentAt(path));
  const unshared = [...[...old].filter((path) => !isKept(path)), ...[...present].filter((path) => !old.has(path))];
  const isShared = (path: string): boolean =>
    old.has(path) && isKept(path) && after.workspace.at(path).kind !== "folder";
  const isText = (path: string): boolean => MARKDOWN.test(path) || GIT_SETTINGS.test(path) || !!after.documentAt(path);
  const edited = new Set([...old].filter((path) => isText(path) && isShared(path) && isEdited(path, before, after)));
  const relinked = [...new Set([...before.layout.tree.links, ...after.layout.tree.links])]
    .filter((path) => before.realPathOf(path) !== after.realPathOf(path));
  const inert = new Set(
    before.layout.tree.folders.flatMap(({ prefix }) =>
      before.workspace.at(prefix.slice(0, -1)).entries().filter(({ isInert }) => isInert).map(({ name }) =>
        prefix + name
      )
    ),
  );
  const disabled = [...old].filter((path) =>
    !inert.has(path) && !before.isWalked(`${path}/`) && isShared(path) &&
    !before.workspace.at(path).lacksExecutableBit && after.workspace.at(path).lacksExecutableBit
  );

  const [was, is] = [new Standings(before), new Standings(after)];
  const restated = new Set(
    [...before.documents, ...after.documents].map(({ path }) => path).filter((path) => was.at(path) !== is.at(path)),
  );
  const headIn = ({ workspace }: Inventory, path: string): string | undefined => headOf(workspace.textIfAny(path));
  const isRedefined = ({ path }: Component): boolean =>
    restated.has(path) || (edited.has(path) && headIn(before, path) !== headIn(after, path));
  const namesIn = (inventory: Inventory, own: Standings, other: Standings): string[] => [
    ...inventory.components().filter(isRedefined).flatMap((each) => spellingsOf(each, inventory)),
    ...[...own.plugins].flatMap(([standing, { names }]) => other.plugins.has(standing) ? [] : names),
  ];
  const names = [
    ...namesChanged(meaningsOf(before.workspace), meaningsOf(after.workspace)),
    ...namesIn(before, was, is),
    ...namesIn(after, is, was),
  ];
  return {
    isGeneral: settingsOf(before) !== settingsOf(after) ||
      [...unshared, ...edited].some((path) => GIT_SETTINGS.test(path)) ||
      // Under an alias, a name need not stand in the text as the catalog has it.
      (names.length > 0 && after.workspace.config.aliases.length > 0),
    paths: [...unshared, ...relinked, ...disabled],
    edited: [...edited],
    documents: new Set([...restated, ...edited]),
    names,
    tasks: tasksChanged(before, after),
  };
}

function tasksChanged(...states: [Inventory, Inventory]): string[] {
  const [old, present] = states.map((state) =>
    new Set(state.taskFilesOf(undefined).flatMap(({ path, tasks }) => tasks.map(({ name }) => `${path} ${name}`)))
  ) as [Set<string>, Set<string>];
  return [...old, ...present].filter((task) => !old.has(task) || !present.has(task)).map((task) =>
    task.split(" ").at(-1)!
  );
}

function pathsIn({ paths, layout: { tree } }: Inventory): string[] {
  return [...paths, ...tree.folders.filter(({ prefix }) => prefix).map(({ prefix }) => prefix.slice(0, -1))];
}

/** What is excluded is not read, and a path may still lead to it. */
function skippedIn({ layout: { tree }, workspace }: Inventory): string[] {
  const withContents = (path: string, isFolder: boolean): string[] => [
    path,
    ...(isFolder ? workspace.at(path).entries() : []).filter(({ name }) => !LEFT_OUT.includes(name))
      .flatMap(({ name, isDirectory }) => withContents(`${path}/${name}`, isDirectory)),
  ];
  return tree.skipped.flatMap(({ path }) => withContents(path.replace(/\/$/, ""), path.endsWith("/")));
}

/** A host takes an agent's name with marks between any of its letters. */
function spellingsOf(component: Component, inventory: Inventory): string[] {
  const names = [component.name, ...inventory.namesOf(component)];
  return component.kind === "agent" ? names.map((name) => [...agentKey(name)].join("-")) : names;
}

function settingsOf(inventory: Inventory): string {
  const [{ workspace }, loading] = [inventory, Loading.of(inventory)];
  const { hosts, skills } = loading.installLines();
  const audience = [loading.hostsFound(), [...hosts]].map((each) => each.map(({ id }) => id));
  const contract = workspace.textIfAny(CONTRACT_FILE, LIMITS.settingsBytes);
  return JSON.stringify([workspace.config, workspace.catalog.isIndexed, contract, audience, skills.length > 0]);
}

/** Git may give a checkout other line ends than its commit has. */
export function isEdited(path: string, ...states: [Inventory, Inventory]): boolean {
  const [old, present] = states.map(({ workspace }) => workspace.at(path));
  if (present!.size > LIMITS.manifestBytes) return old!.size !== present!.size;
  if (present!.bytes() && present!.agreesWith(old!)) return false;
  const [oldText, text] = states.map(({ workspace }) => workspace.textIfAny(path, LIMITS.manifestBytes));
  return oldText !== text || text === "";
}

/** What one state makes of each document and plugin, apart from its text, as strings to compare. */
class Standings {
  readonly plugins: Map<string, Plugin>;

  constructor(private readonly inventory: Inventory) {
    this.plugins = new Map(inventory.layout.plugins().all.map((plugin) => [this.#ofPlugin(plugin), plugin]));
  }

  readonly at = memo((path: string): string | undefined => {
    const document = this.inventory.documentAt(path);
    return document && this.#ofDocument(document);
  });

  #ofDocument(document: Document): string {
    const { path, kind, owner } = document;
    const { plugin, project, hosts } = installationOf(document, this.inventory);
    const holders = this.inventory.layout.plugins().holding(path)
      .map((each) => [this.#ofPlugin(each), owner && loads(each, owner)]);
    const loading = [plugin && this.#ofPlugin(plugin), project, hosts.map(({ name }) => name)];
    const model = Loading.of(this.inventory);
    const sightings = model.sightingsOf(path).map((
      each,
    ) => [each.host.id, each.obstacle, each.project, each.install?.folder, model.switchOf(each)?.state]);
    const copy = kind === "skill" && model.copyOf(owner!);
    return [kind, owner?.path, owner?.prefixes, holders, loading, sightings, copy].join("\n");
  }

  readonly #ofPlugin = memo((plugin: Plugin): string => {
    const { names, ownNames, folder, hosts, dependencies, isListedOnly, commands, agents } = plugin;
    const [servers, hostNames] = [serversOf(plugin, this.inventory), hosts.map(({ name }) => name)];
    const replacesFolders = [commands.length > 0, agents.length > 0];
    return JSON.stringify([names, ownNames, folder, hostNames, dependencies, isListedOnly, replacesFolders, servers]);
  });
}
