import type { CachedPath } from "./cached_path.ts";
import { dirname, join } from "./paths.ts";
import type { System } from "./system.ts";

const POLL_MS = 140;
/** So many looks a round stay well under 2% of a core. */
const LOOKS_PER_ROUND = 24;
const LOOKS_AFTER_A_CHANGE = 1000;
/** Editors save in several steps. A change counts once the files have been still for this long. */
const SETTLE_MS = 40;
const MOST_SETTLE_ROUNDS = 4;
/** A watch that is set at once after another was closed can be closed with it. */
const REARM_MS = 10;

const sleep = (ms: number): Promise<void> => new Promise((done) => setTimeout(done, ms));

/**
 * Waits for one of some paths to change. It polls, because the system's events miss saves by rename, re-created
 * folders and retargeted links. Where the paths are too many for one round, events say which to look at first.
 */
export class ChangeMonitor {
  #hints = new Set<string>();
  #listening: { folders: string; stop(): void } | undefined;
  #cursor = 0;

  constructor(private readonly system: System, private readonly signal?: AbortSignal) {}

  /** The paths that have changed. `urgent` ones are looked at in every round. */
  async changes(paths: CachedPath[], urgent: CachedPath[]): Promise<Set<CachedPath>> {
    const byPath = new Map(paths.map((cached) => [cached.path, cached]));
    // A file that was typed in meanwhile has a newer look beside its stale one, and events lead to the newer.
    const changed = new Set(paths.filter(({ isStale }) => isStale));
    const look = (candidates: Iterable<CachedPath | undefined>): void => {
      for (const cached of candidates) if (cached && !changed.has(cached) && cached.hasChanged()) changed.add(cached);
    };
    // No event tells of a save made before listening began.
    if (paths.length > LOOKS_PER_ROUND && await this.#listenTo(foldersOf(paths))) look(paths);
    while (changed.size === 0 && !this.signal?.aborted) {
      await sleep(POLL_MS);
      look([...urgent, ...this.#takeHints(byPath)]);
      const count = Math.min(paths.length, LOOKS_PER_ROUND);
      look(Array.from({ length: count }, () => paths[this.#cursor++ % paths.length]));
    }
    for (let round = 0; round < MOST_SETTLE_ROUNDS; round++) {
      const now = [...changed].map((cached) => cached.again());
      await sleep(SETTLE_MS);
      // A folder that is moved takes all that is under it along, with no event for each.
      const lostFolder = [...changed].some(({ kind }, index) => kind === "folder" && now[index]!.kind !== "folder");
      look(lostFolder || paths.length <= LOOKS_AFTER_A_CHANGE ? paths : this.#takeHints(byPath));
      const isTruncated = round === 0 && now.some(({ kind, size }) => kind === "file" && size === 0);
      if (changed.size === now.length && !isTruncated && !now.some((cached) => cached.hasChanged())) break;
    }
    // A folder may have been replaced by another of its name, which the old watch does not cover.
    if (this.#listening && [...changed].some(({ kind }) => kind === "folder")) this.#listening.folders = "";
    return changed;
  }

  stop(): void {
    this.#listening?.stop();
  }

  /** Returns whether listening began anew. */
  async #listenTo(folders: string[]): Promise<boolean> {
    const key = folders.join("\0");
    if (!this.system.watch || this.#listening?.folders === key) return false;
    if (this.#listening) {
      this.stop();
      await sleep(REARM_MS);
    }
    const stop = this.system.watch(folders, (paths) => paths.forEach((path) => this.#hints.add(path)));
    this.#listening = { folders: key, stop };
    return true;
  }

  #takeHints(byPath: Map<string, CachedPath>): (CachedPath | undefined)[] {
    const hints = [...this.#hints];
    this.#hints = new Set();
    return hints.flatMap((path) => [path, dirname(path), join(path, "SKILL.md")]).map((path) => byPath.get(path));
  }
}

/** Only folders that were read from are watched, so an ignored or excluded one costs nothing. */
function foldersOf(paths: CachedPath[]): string[] {
  const present = paths.filter(({ kind }) => kind !== "none");
  return [...new Set(present.map(({ kind, path }) => kind === "folder" ? path : dirname(path)))].sort();
}
