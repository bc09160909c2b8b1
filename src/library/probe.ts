// Stands in for @std/fs: the only module that touches the file system.
import { compareText } from "../names.ts";

/** A write within this time of the last look may not have changed a coarse modification time. */
const COARSEST_CLOCK_MS = 2500;

/** What one path held when it was last looked at. Each fact is fetched once. */
export class Probe {
  readonly kind: "file" | "folder" | "special" | "none";
  readonly size: number;
  /** Why the path could not be examined or read, where that is not plain absence. */
  failure: string | undefined;
  isStale = false;
  readonly #signature: string;
  #isRecent: boolean;
  #bytes: Uint8Array | undefined;
  #entries: Deno.DirEntry[] | undefined;
  #realPath: string | undefined;

  constructor(readonly path: string) {
    const info = this.#attempt(() => Deno.statSync(path));
    this.kind = !info ? "none" : info.isFile ? "file" : info.isDirectory ? "folder" : "special";
    this.size = info?.size ?? 0;
    this.#signature = [info?.mtime?.getTime(), info?.size, info?.ino, info?.mode].join();
    this.#isRecent = Math.abs(Date.now() - (info?.mtime?.getTime() ?? 0)) < COARSEST_CLOCK_MS;
  }

  /** A regular file's bytes. Anything else could block or never end, so it is not opened. */
  bytes(): Uint8Array | undefined {
    if (this.kind !== "file") return undefined;
    return this.#bytes ??= this.#attempt(() => Deno.readFileSync(this.path));
  }

  /** A folder's entries, sorted by name. */
  entries(): Deno.DirEntry[] {
    if (this.kind !== "folder") return [];
    this.#entries ??= this.#attempt(() => [...Deno.readDirSync(this.path)].sort((a, b) => compareText(a.name, b.name)));
    return this.#entries ?? [];
  }

  realPath(): string | undefined {
    if (this.kind === "none") return undefined;
    return this.#realPath ??= this.#attempt(() => Deno.realPathSync(this.path));
  }

  /** Whether the path now holds something else. */
  hasChanged(): boolean {
    const now = new Probe(this.path);
    if (now.#signature !== this.#signature) return true;
    if (!this.#isRecent) return false;
    this.#isRecent = now.#isRecent;
    const [before, after] = [this.#bytes, this.#bytes && now.bytes()];
    if (before) return before.length !== after?.length || before.some((byte, i) => byte !== after[i]);
    const names = (entries: Deno.DirEntry[]): string => entries.map(({ name }) => name).join("/");
    return this.#entries !== undefined && names(this.#entries) !== names(now.entries());
  }

  #attempt<T>(access: () => T): T | undefined {
    try {
      return access();
    } catch (error) {
      const { code, message } = error as Error & { code?: string };
      if (code === "ELOOP") this.failure = "it is a loop of symbolic links";
      else if (code === "EACCES" || code === "EPERM") this.failure = "permission is denied";
      else if (code !== "ENOENT" && code !== "ENOTDIR") this.failure = message.split(/ \(os error|:/)[0];
      return undefined;
    }
  }
}

/** Calls `onChange` with the paths under `root` that the system reports as changed. Returns a way to stop. */
export function listenForChanges(root: string, onChange: (paths: string[]) => void): () => void {
  let watcher: Deno.FsWatcher | undefined;
  (async () => {
    watcher = Deno.watchFs(root);
    for await (const event of watcher) if (event.kind !== "access") onChange(event.paths);
  })().catch(() => watcher = undefined); // Events are only a hint: polling finds the same changes, later.
  return () => watcher?.close();
}
