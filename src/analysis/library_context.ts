import type { Surroundings } from "../reading/surroundings.ts";
import { dirname } from "../system/paths.ts";
import type { Document } from "../workspace/document.ts";
import { indexedPath } from "../workspace/layout.ts";
import { aliasOf } from "../workspace/resolution.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { ReadOptions } from "./references.ts";

/** Puts a question whose answer may change with any name of the catalog. The analysis asks it again after a change. */
export type Ask = <T extends boolean | number>(question: (workspace: Workspace) => T) => T;

/** Likeness from which a near name counts as evidence, and not only as a suggestion. */
const TELLING_LIKENESS = 0.75;

/** What the reader may know of the library around a document. */
export function libraryContext(
  workspace: Workspace,
  { owner }: Document,
  ownNames: string[],
  { removed = new Set(), explain = false }: ReadOptions,
  ask: Ask,
): Surroundings {
  const { catalog, otherCatalogs, config } = workspace;
  const folder = dirname(owner.path);
  const holds = (place: string, name: string): boolean =>
    workspace.at(place).entries().some((entry) => entry.name === name || entry.name.startsWith(`${name}.`));
  const subfolders = (): string[] =>
    workspace.at(folder).entries().filter(({ isDirectory }) => isDirectory).slice(0, 20).map(({ name }) =>
      `${folder}/${name}`
    );
  const isListed = (name: string): boolean =>
    catalog.names.has(name) || catalog.lockedNames.has(name) || otherCatalogs.some(({ names }) => names.has(name));
  return {
    ownNames,
    wantsAll: explain || removed.size > 0,
    isIndexed: catalog.isIndexed,
    knows: (name) => isListed(name) || removed.has(name) || isListed(aliasOf(config, { name })?.name ?? ""),
    wasRemoved: (name) => removed.has(name),
    hasTraceOf: (name) =>
      ask((now) =>
        now.hasProposal(name) ||
        (now.catalog.isIndexed ? !now.at(indexedPath(name)).isAbsent : now.catalog.explainAbsence(name) !== undefined)
      ),
    hasNearName: (name) =>
      ask((now) =>
        now.namesNear(name).some((near) => near.likeness >= TELLING_LIKENESS && !ownNames.includes(near.name))
      ),
    hasFamilyOf: (name) => ask((now) => now.hasFamilyOf(name)),
    hasAgent: (name) => ask((now) => now.catalog.agentNames().has(name)),
    hasPlugin: (name) =>
      catalog.plugins().has(name) || config.aliases.some(([written]) => written.startsWith(`${name}:`)),
    ownsFile: (pathOrName) =>
      pathOrName.includes("/")
        ? !pathOrName.includes("..") && workspace.at(`${folder}/${pathOrName}`).kind === "file"
        : [folder, ...subfolders()].some((place) => holds(place, pathOrName)),
  };
}
