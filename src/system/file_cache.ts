import { Blocked } from "../blocked.ts";
import { sizeInWords } from "../limits.ts";
import { remember } from "../values.ts";
import { CachedPath } from "./cached_path.ts";
import type { System } from "./system.ts";

/** A view of a `System` that looks at each path once, and can tell which paths an answer depended on. */
export class FileCache {
  readonly #paths = new Map<string, CachedPath>();
  readonly #recorders = new Set<Set<CachedPath>>();

  constructor(readonly system: System) {}

  at(path: string): CachedPath {
    const cached = remember(this.#paths, path, () => CachedPath.of(this.system, path));
    for (const recorder of this.#recorders) recorder.add(cached);
    return cached;
  }

  /** A file's text. Throws `Blocked`, calling the file `label`, if it is not a readable text of at most `limit` bytes. */
  text(path: string, label: string, limit: number): string {
    const file = this.at(path);
    if (file.kind === "folder") throw new Blocked(`${label} is a folder, not a file.`);
    if (file.kind === "special") throw new Blocked(`${label} is a named pipe, socket or device, not a regular file.`);
    if (file.size > limit) {
      throw new Blocked(`${label} is ${file.size} bytes, past the size limit of ${sizeInWords(limit)}. Shorten it.`);
    }
    const text = file.text();
    if (text === undefined) {
      throw new Blocked(file.failure ? `${label} cannot be read: ${file.failure}.` : `${label} does not exist.`);
    }
    if (text.includes("\0")) {
      throw new Blocked(
        `${label} is not text: it holds NUL bytes, as binary data and UTF-16 without a byte-order mark do. Save it as UTF-8.`,
      );
    }
    return text;
  }

  /** Adds to `into` each path that is looked at, until the returned function is called. */
  record(into: Set<CachedPath>): () => void {
    this.#recorders.add(into);
    return () => this.#recorders.delete(into);
  }

  /** Drops what is known of the paths that `isUnwanted` picks, so that they are looked at anew. */
  forget(isUnwanted: (cached: CachedPath) => boolean): void {
    for (const cached of this.#paths.values()) if (isUnwanted(cached)) this.forgetPath(cached.path);
  }

  forgetPath(path: string): void {
    const cached = this.#paths.get(path);
    if (cached) cached.isStale = true;
    this.#paths.delete(path);
  }
}
