import { Buffer } from "node:buffer";
import { compareText } from "../../names.ts";
import { lazy } from "../../values.ts";
import type { System } from "../system.ts";
import { GitError, GitFolder } from "./git_folder.ts";
import { ObjectStore } from "./objects.ts";

export interface Commit {
  id: string;
  tree: string;
  parents: string[];
  time: number;
  /** The first line of its message. */
  subject: string;
}

export interface TreeEntry {
  kind: "file" | "program" | "folder" | "link" | "submodule";
  id: string;
}

/** One name in two states of a folder. */
export interface Difference {
  before?: TreeEntry;
  after?: TreeEntry;
}

const KINDS: Record<string, TreeEntry["kind"]> = {
  40000: "folder",
  100755: "program",
  120000: "link",
  160000: "submodule",
};
const COMMIT = /^tree (\w{40})\n((?:parent \w{40}\n)*)(?:.+\n)*?committer .* (-?\d+) \S+\n(?:.+\n)*\n*(.{0,200})/;
/** Where git looks for a short name, in order. */
const REF_PLACES = ["%", "refs/%", "refs/tags/%", "refs/heads/%", "refs/remotes/%", "refs/remotes/%/HEAD"];
const FOLDER_ADVICE = "Or give --since a folder that holds the older tree, such as one made by git worktree add.";

/** A git repository, read in this process. Each method throws `GitError` where git's files cannot be used. */
export class Repository {
  readonly git: GitFolder;
  readonly objects: ObjectStore;
  readonly #packedRefs = lazy(() =>
    new Map([...this.git.text("packed-refs").matchAll(/^(\w{40}) (.+)/gm)].map(([, id, name]) => [name, id]))
  );

  /** `top` is the folder that holds `.git`, unless git's own `folder` is given. */
  constructor(system: System, top: string, folder?: string) {
    const git = this.git = new GitFolder(system, top, folder);
    this.objects = new ObjectStore(git);
    if (!git.text("HEAD")) {
      throw new GitError(`${git.pathOf(".")} is not a git folder: it has no HEAD. ${FOLDER_ADVICE}`);
    }
    const format = /^\s*(objectformat *= *(?!sha1)\w+|refstorage *= *(?!files)\w+|repositoryformatversion *= *[2-9])/im
      .exec(git.text("config"))?.[1];
    if (format) throw new GitError(`The git repository has a format that cannot be read: ${format}. ${FOLDER_ADVICE}`);
  }

  /** Why an object may be missing, and what to do. */
  get causeOfGaps(): string {
    return /^\s*(?:promisor|partialclone) *=/im.test(this.git.text("config"))
      ? "This is a partial clone. Clone without --filter, or run git fetch --refetch --no-filter."
      : this.git.text("shallow")
      ? "This is a shallow clone. Run git fetch --unshallow, or on GitHub Actions check out with fetch-depth: 0."
      : "Run git fetch, and git fsck if that does not help.";
  }

  /** The object that a branch, a tag, `FETCH_HEAD` or the like, or a whole or shortened id names. */
  find(name: string): string | undefined {
    if (/\.\.|^\/|[\\\s:]|^$/.test(name)) return undefined;
    const places = REF_PLACES.map((place) => place.replace("%", () => name)).filter((ref) =>
      /^refs\/|^[A-Z_]*HEAD$/.test(ref)
    );
    const [id] = places.flatMap((ref) => this.#follow(ref, 5) ?? []);
    if (id || !/^[\da-f]{4,40}$/i.test(name)) return id;
    const ids = name.length === 40 ? [name.toLowerCase()] : this.objects.expand(name.toLowerCase());
    if (ids.length > 1) throw new GitError(`Several git objects begin with ${name}. Give --since more of the id.`);
    return ids[0];
  }

  #follow(ref: string, hops: number): string | undefined {
    const text = this.git.text(ref);
    if (text.startsWith("ref:")) return hops > 0 ? this.#follow(text.slice(4).trim(), hops - 1) : undefined;
    if (text && !/^[\da-f]{40}\b/.test(text)) throw new GitError(`${this.git.pathOf(ref)} is damaged. Run git fsck.`);
    return text.slice(0, 40) || this.#packedRefs().get(ref);
  }

  /** A commit, or the one that a tag points at; `undefined` if it was not fetched. */
  commit(id: string): Commit | undefined {
    const object = this.objects.read(id);
    if (!object) return undefined;
    const text = object.bytes.toString();
    if (object.type === "tag") return this.commit(text.slice("object ".length, "object ".length + 40));
    if (object.type !== "commit") {
      throw new GitError(`${id.slice(0, 12)} is a ${object.type}, and no commit. Check --since.`);
    }
    const [, tree, parents, time, subject = ""] = COMMIT.exec(text) ?? [];
    if (!tree) throw new GitError(`The commit ${id.slice(0, 12)} is damaged. Run git fsck.`);
    return { id, tree, parents: parents!.match(/[\da-f]{40}/g) ?? [], time: Number(time), subject };
  }

  /** A folder's entries by name. `path` is for the message where it is missing. */
  tree(id: string, path: string): Map<string, TreeEntry> {
    const bytes = this.#treeBytes(id, path);
    const entries = new Map<string, TreeEntry>();
    for (let at = 0; at < bytes.length; at = endOfEntry(bytes, at)) entries.set(...entryAt(bytes, at));
    return entries;
  }

  /** The entries that differ between two states of a folder, either of which may be absent. The rest are not decoded. */
  differences(older: string | undefined, newer: string | undefined, path: string): Map<string, Difference> {
    const [a, b] = [older, newer].map((id) => id ? this.#treeBytes(id, path) : Buffer.alloc(0)) as [Buffer, Buffer];
    const found = new Map<string, Difference>();
    const note = (side: keyof Difference, [name, entry]: [string, TreeEntry]): void =>
      void found.set(name, { ...found.get(name), [side]: entry });
    for (let [inA, inB] = [0, 0]; inA < a.length || inB < b.length;) {
      const [endA, endB] = [endOfEntry(a, inA), endOfEntry(b, inB)];
      let same = 0;
      while (inA + same < endA && a[inA + same] === b[inB + same]) same++;
      if (same > 0 && inA + same === endA) {
        [inA, inB] = [endA, endB];
        continue;
      }
      const [before, after] = [inA < a.length && entryAt(a, inA), inB < b.length && entryAt(b, inB)];
      const order = before && after ? compareText(sortKeyOf(before), sortKeyOf(after)) : before ? -1 : 1;
      if (order <= 0) inA = (note("before", before as [string, TreeEntry]), endA);
      if (order >= 0) inB = (note("after", after as [string, TreeEntry]), endB);
    }
    return found;
  }

  #treeBytes(id: string, path: string): Buffer {
    return (this.objects.read(id) ?? this.lacks(id, path || "the top folder")).bytes;
  }

  lacks(id: string, path: string): never {
    throw new GitError(`The git object ${id.slice(0, 12)}, for ${path}, is missing. ${this.causeOfGaps}`);
  }
}

/** An entry of a tree is its mode, a space, its name, a NUL and 20 bytes of id. */
function endOfEntry(bytes: Buffer, at: number): number {
  while (at < bytes.length && bytes[at] !== 0) at++;
  return Math.min(at + 21, bytes.length);
}

function entryAt(bytes: Buffer, at: number): [name: string, entry: TreeEntry] {
  const end = endOfEntry(bytes, at);
  const head = bytes.toString("utf8", at, end - 21);
  const space = head.indexOf(" ");
  return [head.slice(space + 1), {
    kind: KINDS[head.slice(0, space)] ?? "file",
    id: bytes.toString("hex", end - 20, end),
  }];
}

function sortKeyOf([name, { kind }]: [string, TreeEntry]): string {
  return kind === "folder" ? `${name}/` : name;
}
