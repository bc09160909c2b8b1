import { basename, dirname, join, resolve } from "./paths.ts";
import type { FolderEntry, Stat, System } from "./system.ts";

type Node =
  & { version: number }
  & ({ bytes: Uint8Array; names?: undefined } | { names: Set<string>; bytes?: undefined });

/** Files that exist only in memory. It has no links. */
export class MemorySystem implements System {
  readonly #nodes = new Map<string, Node>();
  #clock = 0;

  /** `files` maps paths from `root` to their content. */
  constructor(readonly root: string, files: Record<string, string | Uint8Array> = {}) {
    this.#folderAt(resolve(root));
    for (const [path, content] of Object.entries(files)) this.write(path, content);
  }

  write(path: string, content: string | Uint8Array): void {
    const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
    this.#add(resolve(this.root, path), { bytes, version: ++this.#clock });
  }

  /** Removes a file, or a folder with all that it holds. */
  remove(path: string): void {
    const whole = resolve(this.root, path);
    for (const name of this.#nodes.get(whole)?.names ?? []) this.remove(join(whole, name));
    if (!this.#nodes.delete(whole)) return;
    const parent = this.#folderAt(dirname(whole));
    parent.names!.delete(basename(whole));
    parent.version = ++this.#clock;
  }

  stat(path: string): Stat | undefined {
    const node = this.#nodes.get(path);
    if (!node) return undefined;
    const size = node.bytes?.length ?? 0;
    return { kind: node.bytes ? "file" : "folder", size, version: String(node.version), isRecent: false };
  }

  readFile(path: string): Uint8Array | undefined {
    return this.#nodes.get(path)?.bytes;
  }

  readFolder(path: string): FolderEntry[] | undefined {
    const names = this.#nodes.get(path)?.names;
    return names &&
      [...names].map((name) => ({ name, isDirectory: !this.#nodes.get(join(path, name))!.bytes, isSymlink: false }));
  }

  realPath(path: string): string | undefined {
    return this.#nodes.has(path) ? path : undefined;
  }

  #folderAt(path: string): Node {
    if (!this.#nodes.get(path)?.names) this.#add(path, { names: new Set(), version: ++this.#clock });
    return this.#nodes.get(path)!;
  }

  #add(path: string, node: Node): void {
    const isNew = !this.#nodes.has(path);
    this.#nodes.set(path, node);
    if (!isNew || dirname(path) === path) return;
    const parent = this.#folderAt(dirname(path));
    parent.names!.add(basename(path));
    parent.version = ++this.#clock;
  }
}
