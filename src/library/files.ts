import { Blocked } from "../blocked.ts";
import { isAbsolute, relative, sep } from "../deps/path.ts";
import { remember } from "../values.ts";
import { decode } from "./decode.ts";
import { Probe } from "./probe.ts";

/** A view of the file system that looks at each path once, and can tell which paths an answer depended on. */
export class Files {
  readonly #probes = new Map<string, Probe>();
  #recorders: Set<Probe>[] = [];

  at(path: string): Probe {
    const probe = remember(this.#probes, path, () => new Probe(path));
    for (const recorder of this.#recorders) recorder.add(probe);
    return probe;
  }

  /** A file's text. Throws `Blocked`, calling the file `label`, if it is not a readable text of at most `limit` bytes. */
  text(path: string, label: string, limit: number): string {
    const probe = this.at(path);
    if (probe.kind === "folder") throw new Blocked(`${label} is a folder, not a file.`);
    if (probe.kind === "special") throw new Blocked(`${label} is a named pipe, socket or device, not a regular file.`);
    if (probe.size > limit) {
      throw new Blocked(`${label} is ${probe.size} bytes, past the size limit of ${sizeInWords(limit)}. Shorten it.`);
    }
    const bytes = probe.bytes();
    if (!bytes) {
      throw new Blocked(probe.failure ? `${label} cannot be read: ${probe.failure}.` : `${label} does not exist.`);
    }
    const text = decode(bytes);
    if (text === undefined) throw new Blocked(`${label} is binary data, not text. Save it as UTF-8.`);
    return text;
  }

  /** Runs `work`, and adds to `into` each path that it looks at. */
  async record<T>(into: Set<Probe>, work: () => T | Promise<T>): Promise<T> {
    this.#recorders.push(into);
    try {
      return await work();
    } finally {
      this.#recorders.pop();
    }
  }

  /** Drops what is known of the paths that `isUnwanted` picks, so that they are looked at anew. */
  forget(isUnwanted: (probe: Probe) => boolean): void {
    for (const probe of this.#probes.values()) {
      if (!isUnwanted(probe)) continue;
      probe.isStale = true;
      this.#probes.delete(probe.path);
    }
  }
}

/** "512 KiB", "2 MiB". */
export function sizeInWords(bytes: number): string {
  return bytes >= 1024 ** 2 ? `${bytes / 1024 ** 2} MiB` : `${bytes / 1024} KiB`;
}

/** A system's rules for paths. Tests pass those of Windows. */
interface PathRules {
  relative(from: string, to: string): string;
  isAbsolute(path: string): boolean;
  sep: string;
}

const NATIVE: PathRules = { relative, isAbsolute, sep };

/** The way from `folder` to `path`, with forward slashes on every system. */
export function portablePath(folder: string, path: string, rules = NATIVE): string {
  return rules.relative(folder, path).split(rules.sep).join("/");
}

/** Whether `path` is `folder` or lies under it, by their spelling alone. */
export function isWithin(folder: string, path: string, rules = NATIVE): boolean {
  const way = portablePath(folder, path, rules);
  return way !== ".." && !way.startsWith("../") && !rules.isAbsolute(way);
}
