import { LIMITS } from "../limits.ts";
import type { LibraryContext } from "../reading/library_context.ts";
import { dirname } from "../system/paths.ts";
import { lazy, remember } from "../values.ts";
import type { Document } from "../workspace/document.ts";
import { isBuiltInCommand, isBundledSkill } from "../hosts/hosts.ts";
import { indexedPath } from "../workspace/layout.ts";
import { aliasOf } from "../workspace/resolution.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** Puts a question whose answer may change with any name of the catalog. The cache asks it again after a change. */
export type Ask = <T>(question: (workspace: Workspace) => T) => T;

/** How to read. */
export interface ReadOptions {
  /** Names that the maintainer says were skills. They lead nowhere, and need no evidence. */
  removed?: ReadonlySet<string>;
  /** Names to read as if the catalog had them. */
  assumed?: ReadonlySet<string>;
  /** Whether to find each reading's cues. */
  explain?: boolean;
  noExemptions?: boolean;
}

const MOST_SUBFOLDERS = 20;

/** What the reader may know of the library around a document. */
export function libraryContext(
  workspace: Workspace,
  { owner, path }: Document,
  ownNames: string[],
  { removed = new Set(), assumed = new Set() }: Pick<ReadOptions, "removed" | "assumed"> = {},
  ask: Ask = (question) => question(workspace),
): LibraryContext {
  const { catalog, otherCatalogs, config } = workspace;
  const folder = dirname(owner?.path ?? path);
  const ownFiles = lazy(() => {
    if (owner?.kind !== "skill") return new Set();
    const entries = workspace.at(folder).entries();
    const nested = entries.filter(({ isDirectory }) => isDirectory).slice(0, MOST_SUBFOLDERS)
      .flatMap(({ name }) => workspace.at(`${folder}/${name}`).entries());
    return new Set([...entries, ...nested].map(({ name }) => name.split(".")[0]!));
  });
  const lists = [catalog.names, catalog.lockedNames, ...otherCatalogs.map(({ names }) => names), removed, assumed]
    .filter(({ size }) => size > 0);
  const sieves = lists.map(sieveOf);
  const isListed = (name: string): boolean => {
    const mesh = meshOf(name);
    for (let at = 0; at < lists.length; at++) if (sieves[at]![mesh] && lists[at]!.has(name)) return true;
    return false;
  };
  const traces = new Map<string, boolean>();
  const hasTrace = (now: Workspace, name: string): boolean =>
    now.hasProposal(name) ||
    (now.catalog.isIndexed ? !now.at(indexedPath(name)).isAbsent : now.catalog.explainAbsence(name) !== undefined) ||
    now.namesNear(name).some((near) => near.likeness === 1 && !ownNames.includes(near.name));
  return {
    ownNames,
    knows: (name) =>
      isListed(name) || ownNames.includes(name) ||
      (config.aliases.length > 0 && isListed(aliasOf(config, { name })?.name ?? "")),
    wasRemoved: (name) => removed.has(name),
    // Each search costs a pass over the catalog.
    hasTraceOf: (name) =>
      remember(traces, name, () => traces.size < LIMITS.nearNameSearches && ask((now) => hasTrace(now, name))),
    kinshipOf: (name) => ask((now) => now.nameIndex().kinshipOf(name)),
    hasAgent: (name) => ask((now) => now.catalog.agentNames().has(name)),
    hasPlugin: (name) =>
      catalog.plugins().has(name) || config.aliases.some(([written]) => written.startsWith(`${name}:`)),
    broughtByHost: (name) => isBundledSkill(name) ? "skill" : isBuiltInCommand(name) ? "command" : undefined,
    ownsFile: (pathOrName) =>
      pathOrName.includes("/")
        ? !pathOrName.includes("..") && workspace.at(`${folder}/${pathOrName}`).kind === "file"
        : ownFiles().has(pathOrName),
  };
}

type Names = ReadonlySet<string> | ReadonlyMap<string, unknown>;

const MESHES = 1 << 13;
const sievesOfLists = new WeakMap<Names, Uint8Array>();

/** Every word of a text is looked up, and its length and ends tell most from a name at less cost than its hash. */
function sieveOf(names: Names): Uint8Array {
  if (!sievesOfLists.has(names)) {
    const sieve = new Uint8Array(MESHES);
    for (const name of names.keys()) sieve[meshOf(name)] = 1;
    sievesOfLists.set(names, sieve);
  }
  return sievesOfLists.get(names)!;
}

function meshOf(word: string): number {
  return (word.length << 10 ^ word.charCodeAt(0) << 5 ^ word.charCodeAt(word.length - 1)) & MESHES - 1;
}
