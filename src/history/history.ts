// What git's past says of something that is not there: when it went, and what it became. Paths are from the root.
import { heirsOf, likelyPairs, type Texts, textsOf } from "../changes/likeness.ts";
import type { FileCache } from "../system/file_cache.ts";
import { GitError } from "../system/git/git_folder.ts";
import { type Commit, Repository, type TreeEntry } from "../system/git/repository.ts";
import { portablePath, posix } from "../system/paths.ts";
import { lazy, lookup, memo } from "../values.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { findGitRoot } from "../workspace/root.ts";
import { formerComponents } from "./components.ts";
import { isFile, Timeline, type Turnover } from "./timeline.ts";

/** How a file, a folder or a part of a file went. */
export interface Removal {
  path: string;
  /** The last commit that had it, counted back from HEAD, and what it was there. */
  lastStep: number;
  entry: TreeEntry;
  /** Absent where it is not committed yet. */
  commit?: Commit;
}

/** The timeline of a root's repository; `undefined` if there is none, or it cannot be read. `last` is kept while HEAD stays. */
export function timelineOf(files: FileCache, root: string, last?: Timeline): Timeline | undefined {
  const top = findGitRoot(files, root);
  try {
    const repository = top ? new Repository(files.system, top) : undefined;
    const id = repository?.find("HEAD");
    if (id) return id === last?.headId ? last : new Timeline(repository!, id);
  } catch (error) {
    if (!(error instanceof GitError)) throw error;
  }
}

const MOST = { moves: 6, compared: 80, filesOfAFolder: 8, versions: 300 };
/** How much it counts that two files end alike, in their name or, for a `SKILL.md`, in their folder's. */
const SAME_NAME = 0.25;

/** The past of one state of the files, whose uncommitted changes are the newest step. */
export class History {
  readonly #prefix: string;

  constructor(readonly timeline: Timeline, private readonly inventory: Inventory) {
    const { files, root } = inventory.workspace;
    this.#prefix = portablePath(findGitRoot(files, root) ?? root, root);
  }

  /** The path that git has for one from the root. */
  inGit(path: string): string {
    return posix.join(this.#prefix, path);
  }

  /** Whether the last commit has a path, of which only the beginning `reached` is there now. This reads no older one. */
  isInHead(path: string, reached: string): boolean {
    const next = path.slice(reached === "." ? 0 : reached.length + 1).split("/", 1)[0]!;
    return !!this.#inHead(reached)?.has(next) && !!this.timeline.entryAt(0, this.inGit(path));
  }

  readonly #inHead = memo((folder: string) => {
    const entry = this.timeline.entryAt(0, this.inGit(folder));
    return entry?.kind === "folder" ? this.timeline.entriesOf(entry.id) : undefined;
  });

  /** The skills, commands and agents that had a name, the latest first. */
  readonly componentsNamed = lookup(() => formerComponents(this, this.inventory), ({ name }) => name);
  /** Those of the last commit alone, at less cost. */
  readonly uncommittedNamed = lookup(() => formerComponents(this, this.inventory, true), ({ name }) => name);

  /** The latest removal of a path that is not there now. */
  readonly removalOf = memo((path: string): Removal | undefined => {
    const entry = this.timeline.entryAt(0, this.inGit(path));
    if (entry) return { path, lastStep: 0, entry };
    const change = this.timeline.changesOf(this.inGit(path)).find(({ after }) => !after);
    return change &&
      { path, lastStep: change.step + 1, entry: change.before!, commit: this.timeline.commitAt(change.step) };
  });

  /** The latest change of a file, or its removal, after which its text no longer passes a test. */
  lossIn(path: string, holds: (text: string) => boolean): (Removal & { before: string; after: string }) | undefined {
    const { timeline } = this;
    const entry = timeline.entryAt(0, this.inGit(path));
    if (entry && holds(this.#textOf(entry.id))) {
      return {
        path,
        lastStep: 0,
        entry,
        before: this.#textOf(entry.id),
        after: this.inventory.workspace.textIfAny(path),
      };
    }
    const change = timeline.changesOf(this.inGit(path)).slice(0, MOST.versions).find(({ before }) =>
      isFile(before) && holds(this.#textOf(before!.id))
    );
    return change && {
      path,
      lastStep: change.step + 1,
      entry: change.before!,
      commit: timeline.commitAt(change.step),
      before: this.#textOf(change.before!.id),
      after: this.#textOf(change.after?.id),
    };
  }

  readonly #textOf = memo((id?: string) => this.timeline.textOf(id));

  /** The text that a file had when something was last there. It is followed back through its moves. */
  textBefore(path: string, { lastStep }: Removal): string {
    const former = this.pathAt(path, lastStep);
    return former ? this.#textOf(this.timeline.entryAt(lastStep, this.inGit(former))?.id) : "";
  }

  /** Where a file stood so many commits back; `undefined` if it was written later. */
  pathAt(path: string, step: number): string | undefined {
    let now: string | undefined = path;
    for (let moves = 0; now && moves < MOST.moves; moves++) {
      if (isFile(this.timeline.entryAt(step, this.inGit(now)))) return now;
      const origin = this.originOf(now);
      now = origin && origin.lastStep <= step ? origin.path : undefined;
    }
  }

  /** The file that one was moved from, with the last commit that had that. */
  readonly originOf = memo((path: string): Pick<Removal, "path" | "lastStep"> | undefined => {
    const step = this.timeline.changesOf(this.inGit(path)).find(({ before }) => !before)?.step;
    const turnover = step === undefined ? undefined : this.#turnoverAt(step);
    const texts = turnover &&
      [turnover.added, turnover.deleted].map((ids): Texts => (each) => this.#textOf(ids.get(each)));
    const former = turnover && likeliest(path, turnover.added.get(path), turnover.deleted, texts![0]!, texts![1]!);
    return former ? { path: former, lastStep: step! + 1 } : undefined;
  });

  /** What stands now in the place of what went, through any later moves. A file that was split has none. */
  successorOf(removal: Removal): string | undefined {
    let last: Removal | undefined = removal;
    for (let moves = 0; last && moves < MOST.moves; moves++) {
      const next: string | undefined = this.#nextOf(last);
      if (!next || this.inventory.has(next)) return next && !this.inventory.isRecord(next) ? next : undefined;
      last = this.removalOf(next);
    }
  }

  readonly #nextOf = memo(({ path, entry, lastStep, commit }: Removal): string | undefined => {
    const added = commit ? this.#turnoverAt(lastStep - 1).added : this.#uncommitted();
    const textAfter: Texts = commit ? (each) => this.#textOf(added.get(each)) : textsOf(this.inventory);
    const fileAfter = ([file, id]: [string, string]): string | undefined =>
      likeliest(file, id, added, () => this.#textOf(id), textAfter);
    if (isFile(entry)) return fileAfter([path, entry.id]);
    // A folder has moved to where most of its files went, by the same names.
    const files = this.#filesIn(entry, path).slice(0, MOST.filesOfAFolder);
    const folders = files.flatMap((file) => {
      const [inner, now] = [file[0].slice(path.length), fileAfter(file)];
      return now?.endsWith(inner) ? [now.slice(0, -inner.length)] : [];
    });
    return folders.find((folder) => 2 * folders.filter((each) => each === folder).length > files.length);
  });

  #filesIn(entry: TreeEntry, path: string): [path: string, id: string][] {
    if (entry.kind !== "folder") return isFile(entry) ? [[path, entry.id]] : [];
    const entries = [...this.timeline.entriesOf(entry.id)].sort(([, a], [, b]) =>
      Number(isFile(b)) - Number(isFile(a))
    );
    const files: [string, string][] = [];
    for (const [name, each] of entries) {
      if (files.length < MOST.filesOfAFolder) files.push(...this.#filesIn(each, `${path}/${name}`));
    }
    return files;
  }

  readonly #turnoverAt = memo((step: number): Turnover => {
    const { deleted, added } = this.timeline.turnoverAt(step);
    const inRoot = (ids: Map<string, string>): Map<string, string> =>
      this.#prefix === ""
        ? ids
        : new Map([...ids].flatMap(([path, id]) =>
          path.startsWith(`${this.#prefix}/`) ? [[path.slice(this.#prefix.length + 1), id]] : []
        ));
    return { deleted: inRoot(deleted), added: inRoot(added) };
  });

  /** The files that HEAD lacks. They have no ids yet. */
  readonly #uncommitted = lazy(() =>
    new Map(
      this.inventory.paths.filter((path) => !this.#inHead(posix.dirname(path))?.has(posix.basename(path))).map((
        path,
      ) => [path, ""]),
    )
  );
}

/** The one of `others` that a file became, or came from: the same object, or else the likest text. */
function likeliest(
  path: string,
  id: string | undefined,
  others: Map<string, string>,
  own: Texts,
  theirs: Texts,
): string | undefined {
  const itemOf = (each: string) => ({ path: each, name: posix.basename(each.replace(/\/SKILL\.md$/, "")) });
  const segments = new Set(path.split("/"));
  const closeness = (each: string): number =>
    each.split("/").filter((segment) => segments.has(segment)).length +
    4 * Number(itemOf(each).name === itemOf(path).name);
  const ranked = [...others.keys()].filter((each) =>
    posix.extname(each) === posix.extname(path) || others.get(each) === id
  )
    .map((each) => ({ each, rank: closeness(each) })).sort((a, b) => b.rank - a.rank).map(({ each }) => each);
  // All empty files are one object.
  const same = ranked.find((each) =>
    others.get(each) === id && (own(path).trim() !== "" || itemOf(each).name === itemOf(path).name)
  );
  if (same) return same;
  const [heirs] = heirsOf(
    likelyPairs([itemOf(path)], own, ranked.slice(0, MOST.compared).map(itemOf), theirs, SAME_NAME),
  ).values();
  return heirs?.length === 1 ? heirs[0]!.path : undefined;
}
