import { uniqueBy } from "../values.ts";
import { MemorySystem } from "./memory.ts";
import { isWithin, resolve } from "./paths.ts";
import type { FolderEntry, Stat, System } from "./system.ts";

/** An editor's unsaved text, laid over another system. */
export class OverlaySystem implements System {
  readonly #texts = new MemorySystem("/");
  /** The open files that the system below has not had so far. */
  readonly #drafts = new Set<string>();
  readonly #listeners = new Set<(paths: string[]) => void>();

  constructor(private readonly below: System) {}

  write(path: string, text: string): void {
    if (!this.#texts.stat(path) && !this.below.stat(path)) this.#drafts.add(path);
    this.#texts.write(path, text);
    for (const listener of this.#listeners) listener([path]);
  }

  close(path: string): void {
    this.#drafts.delete(path);
    this.#texts.remove(path);
    for (const listener of this.#listeners) listener([path]);
  }

  stat(path: string): Stat | undefined {
    const [real, unsaved] = [this.below.stat(path), this.#texts.stat(path)];
    if (real) this.#drafts.delete(path);
    // An editor keeps the text of a file that was deleted or moved, and that must keep no name alive.
    if (unsaved?.kind === "file") {
      return real || this.#drafts.has(path) ? { ...unsaved, isExecutable: real?.isExecutable } : undefined;
    }
    if (!unsaved || !this.#leadsToDraft(path)) return real;
    return { ...real ?? unsaved, version: `${real?.version} ${unsaved.version}` };
  }

  readFile(path: string): Uint8Array | undefined {
    return this.#texts.readFile(path) ?? this.below.readFile(path);
  }

  readRange(path: string, start: number, length: number): Uint8Array | undefined {
    return this.below.readRange?.(path, start, length);
  }

  readFolder(path: string): FolderEntry[] | undefined {
    const real = this.below.readFolder(path);
    if (!this.#leadsToDraft(path)) return real;
    const drafted = this.#texts.readFolder(resolve(path))?.filter(({ name }) => this.#leadsToDraft(`${path}/${name}`));
    return uniqueBy([...real ?? [], ...drafted ?? []], ({ name }) => name);
  }

  realPath(path: string): string | undefined {
    return this.below.realPath(path) ?? (this.#leadsToDraft(path) ? path : undefined);
  }

  readLink(path: string): string | undefined {
    return this.below.readLink?.(path);
  }

  watch(folders: string[], onChange: (paths: string[]) => void): () => void {
    const stop = this.below.watch?.(
      folders.filter((folder) => !this.#leadsToDraft(folder) || this.below.stat(folder)),
      onChange,
    );
    this.#listeners.add(onChange);
    return () => {
      this.#listeners.delete(onChange);
      stop?.();
    };
  }

  #leadsToDraft(path: string): boolean {
    return this.#drafts.size > 0 && [...this.#drafts].some((draft) => isWithin(path, draft));
  }
}
