import { memo, uniqueBy } from "../values.ts";
import type { FileCache } from "./file_cache.ts";
import { basename, dirname, isWithin, join, resolve } from "./paths.ts";
import type { FolderEntry, Stat, System } from "./system.ts";

/** What a patch does. Paths are absolute and have no links in them. */
export interface Patch {
  moves: { from: string; to: string }[];
  deletions: string[];
  /** By each file's old path. */
  texts: Map<string, string>;
  /** What each link holds, by its old path. */
  links: Map<string, string>;
}

const MOST_LINKS = 40;
const NEW_FOLDER: Stat = { kind: "folder", size: 0, version: "", isRecent: false };

/** The files as they would be once a patch is applied. */
export class PatchedSystem implements System {
  readonly #origins: Map<string, string>;
  readonly #gone: Set<string>;
  /** The names that the moves put into each folder, which they may have to make. */
  readonly #arrivals = new Map<string, Set<string>>();
  #links = 0;

  constructor(private readonly files: FileCache, private readonly patch: Patch) {
    this.#origins = new Map(patch.moves.map(({ from, to }) => [to, from]));
    this.#gone = new Set([...patch.moves.map(({ from }) => from), ...patch.deletions]);
    for (let { to: path } of patch.moves) {
      for (; dirname(path) !== path; path = dirname(path)) {
        this.#arrivals.set(dirname(path), (this.#arrivals.get(dirname(path)) ?? new Set()).add(basename(path)));
      }
    }
  }

  /** What was added to an ignored folder by force stays tracked under a new name there. */
  trackedAs(path: string): string {
    const move = this.patch.moves.find(({ from, to }) => dirname(from) === dirname(to) && isWithin(to, path));
    return move ? move.from + path.slice(move.to.length) : path;
  }

  stat(path: string): Stat | undefined {
    const real = this.realPath(path);
    return real === undefined ? undefined : this.files.system.stat(this.#originOf(real)) ?? NEW_FOLDER;
  }

  readFile(path: string): Uint8Array | undefined {
    const real = this.realPath(path);
    const text = real && this.patch.texts.get(this.#originOf(real));
    return text ? new TextEncoder().encode(text) : real ? this.files.at(this.#originOf(real)).bytes() : undefined;
  }

  readFolder(path: string): FolderEntry[] | undefined {
    const real = this.realPath(path);
    return real === undefined ? undefined : [...this.#entriesIn(real).values()];
  }

  readLink(path: string): string | undefined {
    const origin = this.#originOf(join(this.realPath(dirname(path)) ?? dirname(path), basename(path)));
    return this.patch.links.get(origin) ?? this.files.system.readLink?.(origin);
  }

  readonly realPath: (path: string) => string | undefined = memo((path: string) => {
    if (dirname(path) === path) return path;
    const parent = this.realPath(dirname(path));
    const entry = parent && this.#entriesIn(parent).get(basename(path));
    const own = parent && join(parent, basename(path));
    // A folder above the root may be one that can be entered and not listed.
    if (!entry) return parent && this.files.at(parent).failure ? this.files.at(own!).realPath() : undefined;
    if (!entry.isSymlink) return own;
    if (this.#links >= MOST_LINKS) return undefined;
    this.#links++;
    const target = this.realPath(resolve(parent!, this.readLink(own!) ?? ""));
    this.#links--;
    return target;
  });

  readonly #entriesIn = memo((folder: string): Map<string, FolderEntry> => {
    const origin = this.#originOf(folder);
    const isEmptied = origin === folder && this.#gone.has(folder);
    const kept = isEmptied
      ? []
      : this.files.at(origin).entries().filter(({ name }) => !this.#gone.has(join(origin, name)));
    const arrived = [...this.#arrivals.get(folder) ?? []].map((name) => {
      const from = this.#origins.get(join(folder, name));
      const entry = from && this.files.at(dirname(from)).entries().find((each) => each.name === basename(from));
      return entry ? { ...entry, name } : { name, isDirectory: true, isSymlink: false };
    });
    return new Map(uniqueBy([...kept, ...arrived], ({ name }) => name).map((entry) => [entry.name, entry]));
  });

  readonly #originOf: (path: string) => string = memo((path: string) =>
    this.#origins.get(path) ?? (dirname(path) === path ? path : join(this.#originOf(dirname(path)), basename(path)))
  );
}
