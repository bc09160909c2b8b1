import { Blocked, orBlocked } from "../blocked.ts";
import type { Markdown } from "../markdown/markdown.ts";
import { plainTypography } from "../markdown/typography.ts";
import type { LibraryContext } from "../reading/library_context.ts";
import { keyOf } from "../reading/model/hash.ts";
import type { CachedPath } from "../system/cached_path.ts";
import type { Document } from "../workspace/document.ts";
import { type Meanings, meaningsOf, namesChanged } from "../workspace/meanings.ts";
import { ownNamesOf } from "../workspace/own_names.ts";
import { vetSubject } from "../workspace/subject.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { findInProse } from "./find/prose.ts";
import { type Ask, libraryContext, type ReadOptions } from "./library_context.ts";
import type { FoundName, NameReference } from "./reference.ts";
import { Resolver } from "./resolve.ts";

/** One document's references, with the files and the answers about the catalog that they depend on. */
interface Entry {
  result: NameReference[] | Blocked;
  paths: Set<CachedPath>;
  answers: [question: (workspace: Workspace) => unknown, answer: unknown][];
}

/** The reader's questions whose answers may change while a document does not. */
const TRACKED = ["hasTraceOf", "kinshipOf", "hasAgent", "ownsFile"] as const;

/** What the reader found in a document, and the questions that it asked on the way. */
export interface Recording {
  textKey: number;
  found: FoundName[];
  questions: [question: typeof TRACKED[number], name: string][];
}

/** With more names changed than this, searching each text for them costs more than it saves. */
const MOST_NAMES_SOUGHT = 100;

/**
 * The costly part of the index, and all that `check` needs of it: the references in each document's prose. A document is
 * read on demand, and again only once a change touches it.
 */
export class ProseCache {
  /** What another thread has read already, by path. */
  readonly recordings = new Map<string, Recording>();
  /** Where a worker collects its own. */
  made?: Map<string, Recording>;
  #workspace: Workspace;
  readonly #entries = new Map<string, Entry>();
  #summary: Summary | undefined;

  /** Only one that `isLive` keeps its results, and can be updated. */
  constructor(workspace: Workspace, public options: ReadOptions, private isLive = false) {
    this.#workspace = workspace;
    if (isLive) this.#summary = summaryOf(workspace, options);
  }

  get workspace(): Workspace {
    return this.#workspace;
  }

  /** A document's references, in file order. Throws `Blocked`. */
  referencesIn(document: Document): NameReference[] {
    const workspace = this.#workspace;
    if (!this.isLive) return this.#referencesOf(document, (question) => question(workspace));
    const entry = this.#entries.get(document.path) ?? this.#read(document);
    this.#entries.set(document.path, entry);
    // Whoever watches must see these paths used, as if the document had been read anew.
    for (const { path } of entry.paths) workspace.files.at(path);
    if (entry.result instanceof Blocked) throw entry.result;
    return entry.result;
  }

  /** The cache for another revision of the same root, or for other assumed names. It reads only what differs there. */
  fork(workspace: Workspace, assumed?: ReadonlySet<string>): ProseCache {
    const fork = new ProseCache(this.#workspace, this.options, false);
    fork.isLive = true;
    fork.#summary = this.#summary;
    for (const [path, entry] of this.#entries) {
      if ([...entry.paths].every((cached) => cached.agreesWith(workspace.files.at(cached.path)))) {
        fork.#entries.set(path, entry);
      }
    }
    fork.update(workspace, assumed);
    return fork;
  }

  /** Drops the result of a document whose text alone has changed. */
  forget({ path }: Document): void {
    this.#entries.delete(path);
  }

  /** Moves on to a later state of the same files, and drops the results that may no longer hold. */
  update(workspace: Workspace, assumed?: ReadonlySet<string>): void {
    this.options = { ...this.options, assumed };
    const [before, after] = [this.#summary!, summaryOf(workspace, this.options)];
    const changedNames = namesChanged(before.names, after.names).map((name) => name.toLowerCase());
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

  #referencesOf(document: Document, ask: Ask): NameReference[] {
    const { workspace, options } = this;
    const { path } = document;
    const markdown = vettedMarkdown(document, workspace);
    const library = libraryContext(workspace, document, ownNamesOf(document, markdown), options, ask);
    const recording = this.recordings.get(path);
    this.recordings.delete(path);
    const isRecorded = recording && recording.textKey === keyOf(markdown.text);
    // Asking the other thread's questions again notes what its result depends on.
    for (const [question, name] of isRecorded ? recording.questions : []) library[question](name);
    const found = isRecorded ? recording.found : this.#find(path, markdown, library);
    return found.map(new Resolver({ document, markdown, workspace }, options).name);
  }

  #find(path: string, markdown: Markdown, library: LibraryContext): FoundName[] {
    if (!this.made) return findInProse(markdown, library, this.options.explain);
    const questions: Recording["questions"] = [];
    const noting = TRACKED.map((each) => [each, (name: string) => (questions.push([each, name]), library[each](name))]);
    const found = findInProse(markdown, { ...library, ...Object.fromEntries(noting) }, this.options.explain);
    this.made.set(path, { textKey: keyOf(markdown.text), found, questions });
    return found;
  }

  #spellsAny(path: string, names: string[]): boolean {
    if (names.length === 0) return false;
    const text = plainTypography(`${path} ${this.#workspace.textIfAny(path)}`).toLowerCase();
    return names.some((name) => text.includes(name));
  }
}

/** Throws `Blocked` if a document is not fit to be read. */
export function vettedMarkdown(document: Document, workspace: Workspace): Markdown {
  const { path, kind } = document;
  if (kind === "skill") vetSubject(workspace, path);
  const markdown = workspace.markdown(document);
  if (kind === "skill" && !markdown.source.text.trim()) throw new Blocked(`${path} is empty. Write the skill first.`);
  return markdown;
}

/** A workspace in a form that can be compared. */
interface Summary {
  /** What may change the meaning of any document. */
  settings: string;
  names: Meanings;
  agents: string;
}

function summaryOf(workspace: Workspace, { assumed }: ReadOptions): Summary {
  const { root, config, catalog, otherCatalogs } = workspace;
  const plugins = [catalog, ...otherCatalogs].map((each) => each.plugins().all);
  return {
    settings: JSON.stringify([root, config, catalog.isIndexed, plugins]),
    names: meaningsOf(workspace, assumed),
    agents: [...catalog.agentNames()].join(),
  };
}
