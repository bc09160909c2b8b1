import { Blocked, orBlocked } from "../blocked.ts";
import { plainTypography } from "../markdown/typography.ts";
import type { CachedPath } from "../system/cached_path.ts";
import type { Catalog } from "../workspace/catalog/catalog.ts";
import type { Document } from "../workspace/document.ts";
import type { Workspace } from "../workspace/workspace.ts";
import type { Ask } from "./library_context.ts";
import type { Recording } from "./readings.ts";
import { type ReadOptions, type Reference, referencesOf } from "./references.ts";

/** One document's result, and all that it rests on beside the names in its text. */
interface Entry {
  result: Reference[] | Blocked;
  paths: Set<CachedPath>;
  answers: [question: (workspace: Workspace) => unknown, answer: unknown][];
}

/** With more names changed than this, searching each text for them costs more than it saves. */
const MOST_NAMES_SOUGHT = 100;

/** The references of a workspace's documents. Each is read on demand, and again only once a change touches it. */
export class Analysis {
  /** What another thread has read already, by path. */
  recordings: ReadonlyMap<string, Recording> | undefined;
  #workspace: Workspace;
  readonly #entries = new Map<string, Entry>();
  #summary: Summary | undefined;

  /** Only an analysis that `isLive` keeps its results, and can be updated. */
  constructor(workspace: Workspace, readonly options: ReadOptions, private isLive = false) {
    this.#workspace = workspace;
    if (isLive) this.#summary = summaryOf(workspace);
  }

  get workspace(): Workspace {
    return this.#workspace;
  }

  /** A document's references, in file order. Throws `Blocked`. */
  referencesIn(document: Document): Reference[] {
    const workspace = this.#workspace;
    if (!this.isLive) return this.#referencesOf(document, (question) => question(workspace));
    const entry = this.#entries.get(document.path) ?? this.#read(document);
    this.#entries.set(document.path, entry);
    // Whoever watches must see these paths used, as if the document had been read anew.
    for (const { path } of entry.paths) workspace.files.at(path);
    if (entry.result instanceof Blocked) throw entry.result;
    return entry.result;
  }

  /** The analysis of another revision of the same root. It reads only what differs there. */
  fork(workspace: Workspace): Analysis {
    const fork = new Analysis(this.#workspace, this.options, false);
    fork.isLive = true;
    fork.#summary = this.#summary;
    for (const [path, entry] of this.#entries) {
      if ([...entry.paths].every((cached) => cached.agreesWith(workspace.files.at(cached.path)))) {
        fork.#entries.set(path, entry);
      }
    }
    fork.update(workspace);
    return fork;
  }

  /** Drops the result of a document whose text alone has changed. */
  forget({ path }: Document): void {
    this.#entries.delete(path);
  }

  /** Moves on to a later state of the same files, and drops the results that may no longer hold. */
  update(workspace: Workspace): void {
    const [before, after] = [this.#summary!, summaryOf(workspace)];
    const changedNames = [...new Set([...before.names.keys(), ...after.names.keys()])]
      .filter((name) => before.names.get(name) !== after.names.get(name)).map((name) => name.toLowerCase());
    // Under an alias, a name need not stand in the text as the catalog has it.
    const isUnsearchable = changedNames.length > (workspace.config.aliases.length > 0 ? 0 : MOST_NAMES_SOUGHT);
    if (before.settings !== after.settings || isUnsearchable) this.#entries.clear();
    const isSameCatalog = changedNames.length === 0 && before.agents === after.agents;
    if (isSameCatalog && before.settings === after.settings) workspace.adoptNearNames(this.#workspace);
    this.#workspace = workspace;
    this.#summary = after;
    for (const [path, { paths, answers }] of this.#entries) {
      const isTouched = [...paths].some(({ isStale }) => isStale) || this.#spellsAny(path, changedNames) ||
        answers.some(([question, answer]) => JSON.stringify(question(workspace)) !== JSON.stringify(answer));
      if (isTouched) this.#entries.delete(path);
    }
  }

  #read(document: Document): Entry {
    const workspace = this.#workspace;
    const [paths, answers]: [Entry["paths"], Entry["answers"]] = [new Set(), []];
    const ask: Ask = (question) => {
      const answer = question(workspace);
      answers.push([question, answer]);
      return answer;
    };
    const stopRecording = workspace.files.record(paths);
    try {
      return { result: orBlocked(() => this.#referencesOf(document, ask)), paths, answers };
    } finally {
      stopRecording();
    }
  }

  #referencesOf(document: Document, ask: Ask): Reference[] {
    return referencesOf(this.#workspace, document, this.options, ask, this.recordings?.get(document.path));
  }

  #spellsAny(path: string, names: string[]): boolean {
    if (names.length === 0) return false;
    const text = orBlocked(() => plainTypography(this.#workspace.text(path)).toLowerCase());
    return text instanceof Blocked || names.some((name) => text.includes(name) || path.toLowerCase().includes(name));
  }
}

/** A workspace in a form that can be compared. */
interface Summary {
  /** What may change the meaning of any document. */
  settings: string;
  /** What each name leads to. */
  names: Map<string, string>;
  agents: string;
}

function summaryOf({ root, config, catalog, otherCatalogs }: Workspace): Summary {
  const catalogs = [catalog, ...otherCatalogs];
  const meaningIn = (each: Catalog, name: string): unknown =>
    // An index is not held against the disk here: a document that names a skill depends on that skill's path.
    each.isIndexed
      ? each.names.has(name)
      : [each.lockedNames.has(name), each.find(name).map(({ path, prefixes }) => [path, prefixes])];
  const names = catalogs.flatMap((each) => [...each.names.keys(), ...each.lockedNames]);
  return {
    settings: JSON.stringify([root, config, catalog.isIndexed, catalogs.map((each) => each.plugins().all)]),
    names: new Map(names.map((name) => [name, JSON.stringify(catalogs.map((each) => meaningIn(each, name)))])),
    agents: [...catalog.agentNames()].join(),
  };
}
