import type { CommitObject, TreeEntry } from "isomorphic-git";
import { Blocked } from "../../blocked.ts";
import { LIMITS, sizeInWords } from "../../limits.ts";
import { decode } from "../decode.ts";
import { provideNodeGlobals } from "../node_globals.ts";
import { join, relative, resolve } from "../paths.ts";
import type { System } from "../system.ts";

type Git = typeof import("isomorphic-git").default;

/** A commit with its id. */
export type Commit = CommitObject & { id: string };

/** What each linked worktree has for itself. All else is in the main git folder. */
const OF_WORKTREE = /^(?:[A-Z_]*HEAD$|refs[/\\](?:worktree|bisect)[/\\])/;
const FOLDER_ADVICE = "Or give --since a folder that holds the older tree, such as one made by git worktree add.";

/** A git repository, read in this process. Each method throws `Blocked` where git's files cannot be used. */
export class Repository {
  readonly #options: { fs: never; gitdir: string; cache: object };
  readonly #packsRead = new Map<string, number>();
  /** The library takes any file that it cannot read for an absent one, so the true cause is kept here. */
  #refusal: Blocked | undefined;

  /** `top` is the folder that holds `.git`. */
  static async open(system: System, top: string): Promise<Repository> {
    const textAt = (path: string): string =>
      system.stat(path)?.kind === "file" ? decode(system.readFile(path)!).trim() : "";
    const pointer = /^gitdir: *(.+)/.exec(textAt(join(top, ".git")))?.[1];
    const own = resolve(top, pointer ?? ".git");
    const common = resolve(own, textAt(join(own, "commondir")));
    if (!textAt(join(own, "HEAD"))) throw new Blocked(`${own} is not a git folder: it has no HEAD.`, FOLDER_ADVICE);
    const config = textAt(join(common, "config"));
    const format = /^\s*(objectformat *= *(?!sha1)\w+|refstorage *= *(?!files)\w+|repositoryformatversion *= *[2-9])/im
      .exec(config)?.[1];
    if (format) throw new Blocked(`The git repository has a format that cannot be read: ${format}.`, FOLDER_ADVICE);
    const cause = textAt(join(common, "objects/info/alternates"))
      ? "The repository borrows objects from another. Run git repack -a -d to copy them in."
      : /^\s*(?:promisor|partialclone) *=/im.test(config)
      ? "This is a partial clone. Clone without --filter, or run git fetch --refetch --no-filter."
      : textAt(join(common, "shallow"))
      ? "This is a shallow clone. Run git fetch --unshallow, or on GitHub Actions check out with fetch-depth: 0."
      : "Run git fetch, and git fsck if that does not help.";
    provideNodeGlobals();
    return new Repository((await import("isomorphic-git")).default, system, own, common, cause);
  }

  private constructor(
    private readonly git: Git,
    private readonly system: System,
    private readonly own: string,
    private readonly common: string,
    /** Why an object may be missing, and what to do. */
    readonly causeOfGaps: string,
  ) {
    this.#options = { fs: this.#readOnlyFiles() as never, gitdir: common, cache: {} };
  }

  /** The object that a branch, a tag or a whole or shortened id names. */
  async find(name: string): Promise<string | undefined> {
    if (/\.\.|^\/|[\\\s]/.test(name)) return undefined;
    return await this.#attempt(() => this.git.resolveRef({ ...this.#options, ref: name })) ??
      (/^[0-9a-f]{4,39}$/i.test(name)
        ? await this.#attempt(() => this.git.expandOid({ ...this.#options, oid: name.toLowerCase() }))
        : undefined);
  }

  /** A commit, or the one that a tag points at; `undefined` if it was not fetched. */
  async commit(oid: string): Promise<Commit | undefined> {
    const read = await this.#attempt(() => this.git.readCommit({ ...this.#options, oid }));
    return read && { ...read.commit, id: read.oid };
  }

  async tree(oid: string, path: string): Promise<TreeEntry[]> {
    const read = await this.#attempt(() => this.git.readTree({ ...this.#options, oid }));
    return read?.tree ?? this.#lacks(oid, path || "the top folder");
  }

  async blob(oid: string, path: string): Promise<Uint8Array> {
    const read = await this.#attempt(() => this.git.readBlob({ ...this.#options, oid }));
    return read?.blob ?? this.#lacks(oid, path);
  }

  #lacks(oid: string, path: string): never {
    throw new Blocked(`The git object ${oid.slice(0, 12)}, for ${path}, is missing.`, this.causeOfGaps);
  }

  async #attempt<T>(read: () => Promise<T>): Promise<T | undefined> {
    try {
      return await read();
    } catch (error) {
      if (this.#refusal) throw this.#refusal;
      const { code, message } = error as Error & { code?: string };
      if (code === "NotFoundError") return undefined;
      if (code === "AmbiguousError" || code === "ObjectTypeError") throw new Blocked(`${message} Check --since.`);
      throw new Blocked(`Git's files are damaged or cannot be read: ${message ?? error}`, "Run git fsck.");
    }
  }

  #readOnlyFiles(): object {
    const { system } = this;
    const located = (path: string): string => {
      const inner = relative(this.common, path);
      return join(OF_WORKTREE.test(inner) ? this.own : this.common, inner);
    };
    const absent = (): Promise<never> => Promise.reject(Object.assign(new Error("absent"), { code: "ENOENT" }));
    const stat = (path = ""): Promise<object> => {
      const found = system.stat(located(path));
      return found
        ? Promise.resolve({ isDirectory: () => found.kind === "folder", isFile: () => found.kind === "file" })
        : absent();
    };
    const readFile = (path = "", options?: string | { encoding?: string }): Promise<unknown> => {
      const found = system.stat(located(path));
      if (found?.kind !== "file" || (path.endsWith(".pack") && !this.#admitsPack(path, found.size))) return absent();
      const bytes = system.readFile(located(path))!;
      return Promise.resolve(typeof options === "string" || options?.encoding ? decode(bytes) : bytes);
    };
    const readdir = (path: string): Promise<string[]> =>
      Promise.resolve(system.readFolder(located(path))?.map(({ name }) => name) ?? []);
    const unused = ["writeFile", "mkdir", "rmdir", "unlink", "readlink", "symlink"].map((name) => [name, absent]);
    return { promises: { ...Object.fromEntries(unused), stat, lstat: stat, readFile, readdir } };
  }

  /** The library holds a pack whole, and more than once as it checks it. */
  #admitsPack(path: string, size: number): boolean {
    const total = [...this.#packsRead.set(path, size).values()].reduce((a, b) => a + b);
    if (total <= LIMITS.packBytes) return true;
    this.#refusal = new Blocked(
      `The git packs to read are ${total} bytes, past the limit of ${sizeInWords(LIMITS.packBytes)}.`,
      "Use a shallow clone.",
      FOLDER_ADVICE,
    );
    return false;
  }
}
