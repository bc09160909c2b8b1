// The commits on the first-parent line of HEAD. A folder's past is read only when it is asked for, from its parent's.
import { LIMITS } from "../limits.ts";
import { decode } from "../system/decode.ts";
import type { Commit, Difference, Repository, TreeEntry } from "../system/git/repository.ts";
import { GitError } from "../system/git/git_folder.ts";
import { posix } from "../system/paths.ts";
import { lazy, memo, remember } from "../values.ts";

/** What one commit did to a name. Steps count back from HEAD, which is 0, so `before` is the state at `step + 1`. */
export type Change = Difference & { step: number };

/** The files that one commit deleted and added, each with its object's id. */
export interface Turnover {
  deleted: Map<string, string>;
  added: Map<string, string>;
}

/** A commit that moves more files than this is searched only in part. */
const MOST_FILES_OF_A_COMMIT = 20_000;

/** Paths are from the top of the repository, which is `.`. No method throws: what cannot be read counts as not there. */
export class Timeline {
  /** Set once it is known that some of the past cannot be seen. */
  isPartial: boolean;
  /** Set once the commits have been read, which is most of the cost. */
  isWalked = false;

  constructor(private readonly repository: Repository, readonly headId: string) {
    this.isPartial = !!repository.git.text("shallow");
  }

  /** A library in which nothing is missing never opens a pack. */
  readonly #head = lazy(() =>
    this.#attempt(() => this.repository.commit(this.headId) ?? this.repository.lacks(this.headId, "HEAD"))
  );

  readonly #commits = lazy((): Commit[] => {
    this.isWalked = true;
    const commits = [this.#head() ?? []].flat();
    for (let parent; (parent = commits.at(-1)?.parents[0]);) {
      const commit = commits.length <= LIMITS.commitsRead
        ? this.#attempt(() => this.repository.commit(parent!))
        : undefined;
      if (!commit) return (this.isPartial = true, commits);
      commits.push(commit);
    }
    return commits;
  });

  commitAt(step: number): Commit | undefined {
    return step === 0 ? this.#head() : this.#commits()[step];
  }

  entryAt(step: number, path: string): TreeEntry | undefined {
    if (path === ".") return this.commitAt(step) && { kind: "folder", id: this.commitAt(step)!.tree };
    const parent = this.entryAt(step, posix.dirname(path));
    return parent?.kind === "folder" ? this.entriesOf(parent.id).get(posix.basename(path)) : undefined;
  }

  readonly entriesOf = memo((id: string) =>
    this.#attempt(() => this.repository.tree(id, "")) ?? new Map<string, TreeEntry>()
  );

  /** A file's text by its object's id; empty if it is too large, or was not fetched. */
  textOf(id: string | undefined): string {
    const bytes = id
      ? this.#attempt(() => this.repository.objects.read(id) ?? this.repository.lacks(id, ""))?.bytes
      : undefined;
    return bytes && bytes.length <= LIMITS.manifestBytes ? decode(bytes) : "";
  }

  /** What the commits did to a path, the newest first. */
  changesOf(path: string): Change[] {
    if (path !== ".") return this.changesIn(posix.dirname(path)).get(posix.basename(path)) ?? [];
    const tops = this.#commits().map(({ tree }): TreeEntry => ({ kind: "folder", id: tree }));
    return tops.slice(1).map((before, step) => ({ step, before, after: tops[step] }));
  }

  /** The same for each name that a commit changed in a folder. */
  readonly changesIn: (folder: string) => Map<string, Change[]> = memo((folder: string) => {
    const changes = new Map<string, Change[]>();
    for (const { step, before, after } of this.changesOf(folder)) {
      for (const [name, difference] of this.#differences(before, after)) {
        remember(changes, name, () => []).push({ step, ...difference });
      }
    }
    return changes;
  });

  readonly turnoverAt = memo((step: number): Turnover => {
    const [deleted, added] = [new Map<string, string>(), new Map<string, string>()];
    const compare = (prefix: string, older?: TreeEntry, newer?: TreeEntry): void => {
      if (deleted.size + added.size > MOST_FILES_OF_A_COMMIT) return;
      for (const [name, { before, after }] of this.#differences(older, newer)) {
        if (isFile(before) && !isFile(after)) deleted.set(prefix + name, before!.id);
        if (isFile(after) && !isFile(before)) added.set(prefix + name, after!.id);
        compare(`${prefix}${name}/`, before, after);
      }
    };
    compare("", this.entryAt(step + 1, "."), this.entryAt(step, "."));
    return { deleted, added };
  });

  #differences(before?: TreeEntry, after?: TreeEntry): Map<string, Difference> {
    const [older, newer] = [before, after].map((entry) => entry?.kind === "folder" ? entry.id : undefined);
    return (older !== newer && this.#attempt(() => this.repository.differences(older, newer, ""))) || new Map();
  }

  #attempt<T>(read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      this.isPartial = true;
    }
  }
}

export function isFile(entry?: TreeEntry): boolean {
  return !!entry && entry.kind !== "folder" && entry.kind !== "submodule";
}
