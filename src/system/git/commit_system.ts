import { LIMITS } from "../../limits.ts";
import { decode } from "../decode.ts";
import type { FileCache } from "../file_cache.ts";
import { basename, dirname, isWithin, join, resolve } from "../paths.ts";
import type { FolderEntry, Stat, System } from "../system.ts";
import type { Repository } from "./repository.ts";

interface Node {
  entries?: FolderEntry[];
  bytes?: Uint8Array;
  link?: string;
  /** A submodule, whose files are another repository's. The working tree's stand in for them. */
  isForeign?: true;
}

/** Of any other file, it only matters that it is there. */
const IS_READ = /\.(?:md[cx]?|json|toml|ya?ml)$|^\.gitignore$/i;
const NOTHING = new Uint8Array();
const MOST_LINKS = 40;

/** The working tree's files, with those under one folder as a commit has them. */
export class CommitSystem implements System {
  readonly #nodes = new Map<string, Node>();

  /** `way` leads from the top of the repository to `root`. Throws `Blocked`. */
  static async read(
    repository: Repository,
    tree: string,
    way: string[],
    files: FileCache,
    root: string,
  ): Promise<System> {
    const system = new CommitSystem(repository, files, root);
    let id: string | undefined = tree;
    for (const name of way) {
      id &&= (await repository.tree(id, name)).find(({ path, type }) => path === name && type === "tree")?.oid;
    }
    await system.#addFolder(root, id);
    return system;
  }

  private constructor(
    private readonly repository: Repository,
    private readonly files: FileCache,
    private readonly root: string,
  ) {}

  stat(path: string): Stat | undefined {
    return this.#at(path, (outer) => this.files.system.stat(outer), ({ bytes }) => ({
      kind: bytes ? "file" : "folder",
      size: bytes?.length ?? 0,
      version: "",
      isRecent: false,
    }));
  }

  readFile(path: string): Uint8Array | undefined {
    return this.#at(path, (outer) => this.files.system.readFile(outer), ({ bytes }) => bytes);
  }

  readFolder(path: string): FolderEntry[] | undefined {
    return this.#at(path, (outer) => this.files.system.readFolder(outer), ({ entries }) => entries);
  }

  realPath(path: string): string | undefined {
    const realRoot = this.files.at(this.root).realPath()!;
    return this.#at(
      path,
      (outer) => this.files.system.realPath(outer),
      (_, inner) => join(realRoot, inner.slice(this.root.length)),
    );
  }

  #at<T>(path: string, ofOuter: (path: string) => T, ofNode: (node: Node, path: string) => T): T | undefined {
    const real = this.#follow(path, 0);
    const node = this.#nodes.get(real);
    if (node && !node.isForeign) return node.link === undefined ? ofNode(node, real) : undefined;
    let holder = real;
    while (!this.#nodes.has(holder) && isWithin(this.root, holder)) holder = dirname(holder);
    return !this.#nodes.has(holder) || this.#nodes.get(holder)!.isForeign ? ofOuter(real) : undefined;
  }

  #follow(path: string, links: number): string {
    const link = this.#nodes.get(path)?.link;
    if (link !== undefined) return links > MOST_LINKS ? path : this.#follow(resolve(dirname(path), link), links + 1);
    if (this.#nodes.has(path) || !isWithin(this.root, path)) return path;
    const inFolder = join(this.#follow(dirname(path), links), basename(path));
    return inFolder === path || links > MOST_LINKS ? path : this.#follow(inFolder, links + 1);
  }

  async #addFolder(folder: string, id?: string): Promise<void> {
    const tree = id ? await this.repository.tree(id, folder.slice(this.root.length + 1)) : [];
    const entries = tree.map(({ path, type, mode }) => ({
      name: path,
      isDirectory: type !== "blob",
      isSymlink: mode === "120000",
    }));
    this.#nodes.set(folder, { entries });
    // Inflating and hashing happen off this thread, so many at a time are faster.
    await Promise.all(tree.map(async ({ path: name, type, oid }, index) => {
      const path = join(folder, name);
      if (type === "tree") await this.#addFolder(path, name === "node_modules" ? undefined : oid);
      else if (type === "commit") this.#nodes.set(path, { isForeign: true });
      else if (entries[index]!.isSymlink) {
        this.#nodes.set(path, { link: decode(await this.repository.blob(oid, name)) });
      } else this.#nodes.set(path, { bytes: IS_READ.test(name) ? await this.#bytesOf(path, oid) : NOTHING });
    }));
  }

  /** Most files have not changed, and hashing one costs less than unpacking it. */
  async #bytesOf(path: string, id: string): Promise<Uint8Array> {
    const present = this.files.at(path);
    if (present.size > LIMITS.manifestBytes) return NOTHING;
    const bytes = present.bytes();
    return bytes && await blobId(bytes) === id
      ? bytes
      : await this.repository.blob(id, path.slice(this.root.length + 1));
  }
}

async function blobId(bytes: Uint8Array): Promise<string> {
  const header = new TextEncoder().encode(`blob ${bytes.length}\0`);
  const whole = new Uint8Array(header.length + bytes.length);
  whole.set(header);
  whole.set(bytes, header.length);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-1", whole));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
