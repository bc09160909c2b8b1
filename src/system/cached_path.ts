import { compareText } from "../names.ts";
import { decode } from "./decode.ts";
import { type FolderEntry, type Stat, type System, SystemError } from "./system.ts";

/** What one path held when it was looked at. Each fact is fetched once. */
export class CachedPath {
  /** Why the path could not be examined or read, where that is not plain absence. */
  failure: string | undefined;
  /** Set once the cache has dropped it. */
  isStale = false;
  #stat: Stat | undefined;
  #bytes: Uint8Array | undefined;
  #text: string | undefined;
  #entries: FolderEntry[] | undefined;
  #realPath: string | undefined;

  /** Looks at a path now. */
  static of(system: System, path: string): CachedPath {
    const cached = new CachedPath(system, path);
    cached.#stat = cached.#attempt(() => system.stat(path));
    return cached;
  }

  private constructor(private readonly system: System, readonly path: string) {}

  get kind(): Stat["kind"] | "none" {
    return this.#stat?.kind ?? "none";
  }

  get size(): number {
    return this.#attempt(() => this.#stat?.size) ?? 0;
  }

  /** Whether it is a file that is known to lack its executable bit. */
  get lacksExecutableBit(): boolean {
    return this.kind === "file" && this.#stat!.isExecutable === false;
  }

  /** Whether nothing is there, and not merely nothing that can be examined. */
  get isAbsent(): boolean {
    return !this.#stat && !this.failure;
  }

  /** A regular file's bytes. Anything else could block or never end, so it is not opened. */
  bytes(): Uint8Array | undefined {
    if (this.kind !== "file") return undefined;
    return this.#bytes ??= this.#attempt(() => this.system.readFile(this.path));
  }

  /** Kept, since several searches go through each document. */
  text(): string | undefined {
    return this.#text ??= this.bytes() && decode(this.bytes()!);
  }

  /** A folder's entries, sorted by name. */
  entries(): FolderEntry[] {
    if (this.kind !== "folder") return [];
    this.#entries ??= this.#attempt(() => this.system.readFolder(this.path))?.sort((a, b) =>
      compareText(a.name, b.name)
    );
    return this.#entries ?? [];
  }

  realPath(): string | undefined {
    if (!this.#stat) return undefined;
    return this.#realPath ??= this.#attempt(() => this.system.realPath(this.path));
  }

  /** A new look at the same path. */
  again(): CachedPath {
    return CachedPath.of(this.system, this.path);
  }

  /** Whether the path now holds something else. */
  hasChanged(): boolean {
    const now = this.again();
    if (now.#stat?.version !== this.#stat?.version) return true;
    if (!this.#stat?.isRecent) return false;
    this.#stat = now.#stat;
    if (this.#bytes) return !isSameBytes(this.#bytes, now.bytes());
    return this.#entries !== undefined && namesOf(this.#entries) !== namesOf(now.entries());
  }

  /** Whether all that was learnt here holds too for the same path of another system. */
  agreesWith(other: CachedPath): boolean {
    return this.kind === other.kind &&
      (!this.#bytes || (other.#stat!.holds?.(this.#bytes) ?? isSameBytes(this.#bytes, other.bytes()))) &&
      (!this.#entries || namesOf(this.#entries) === namesOf(other.entries()));
  }

  #attempt<T>(access: () => T): T | undefined {
    try {
      return access();
    } catch (error) {
      if (!(error instanceof SystemError)) throw error;
      this.failure = error.message;
      return undefined;
    }
  }
}

function namesOf(entries: FolderEntry[]): string {
  return entries.map(({ name }) => name).join("/");
}

/** Whether two contents are equal, or both absent. */
export function isSameBytes(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  if (!a || !b || a.length !== b.length) return a === b;
  let at = a === b ? a.length : 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at === a.length;
}
