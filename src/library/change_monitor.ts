import { dirname, join, relative } from "../deps/path.ts";
import { listenForChanges, Probe } from "./probe.ts";

const POLL_MS = 140;
/** So many looks a round stay well under 2% of a core. */
const LOOKS_PER_ROUND = 24;
const LOOKS_AFTER_A_CHANGE = 1000;
/** Editors save in several steps. A change counts once the files have been still for this long. */
const SETTLE_MS = 40;
const MOST_SETTLE_ROUNDS = 4;

const sleep = (ms: number): Promise<void> => new Promise((done) => setTimeout(done, ms));

/**
 * Waits for one of some paths to change. It polls, because the system's events miss saves by rename, re-created
 * folders and retargeted links. Where the paths are too many for one round, events say which to look at first.
 */
export class ChangeMonitor {
  #hints = new Set<string>();
  #listening: { root: string; stop(): void } | undefined;
  #cursor = 0;

  /** The probes that have changed. `urgent` ones are looked at in every round. */
  async changes(root: string, probes: Probe[], urgent: Probe[]): Promise<Set<Probe>> {
    const byPath = new Map(probes.map((probe) => [probe.path, probe]));
    const changed = new Set<Probe>();
    const look = (candidates: Iterable<Probe | undefined>): void => {
      for (const probe of candidates) if (probe && !changed.has(probe) && probe.hasChanged()) changed.add(probe);
    };
    if (probes.length > LOOKS_PER_ROUND && this.#listening?.root !== root) {
      this.#listen(root);
      // No event tells of a save made before listening began.
      look(probes);
    }
    while (changed.size === 0) {
      await sleep(POLL_MS);
      look([...urgent, ...this.#takeHints(byPath)]);
      const count = Math.min(probes.length, LOOKS_PER_ROUND);
      look(Array.from({ length: count }, () => probes[this.#cursor++ % probes.length]));
    }
    for (let round = 0; round < MOST_SETTLE_ROUNDS; round++) {
      const snapshots = [...changed].map(({ path }) => new Probe(path));
      await sleep(SETTLE_MS);
      // A folder that is moved takes all that is under it along, with no event for each.
      const lostFolder = [...changed].some(({ kind }, index) =>
        kind === "folder" && snapshots[index]!.kind !== "folder"
      );
      look(lostFolder || probes.length <= LOOKS_AFTER_A_CHANGE ? probes : this.#takeHints(byPath));
      const isTruncated = round === 0 && snapshots.some(({ kind, size }) => kind === "file" && size === 0);
      if (changed.size === snapshots.length && !isTruncated && !snapshots.some((snapshot) => snapshot.hasChanged())) {
        break;
      }
    }
    return changed;
  }

  stop(): void {
    this.#listening?.stop();
  }

  #listen(root: string): void {
    this.stop();
    const realRoot = new Probe(root).realPath() ?? root;
    const stop = listenForChanges(realRoot, (paths) => {
      for (const path of paths) this.#hints.add(join(root, relative(realRoot, path)));
    });
    this.#listening = { root, stop };
  }

  #takeHints(byPath: Map<string, Probe>): (Probe | undefined)[] {
    const hints = [...this.#hints];
    this.#hints = new Set();
    return hints.flatMap((path) => [path, dirname(path), join(path, "SKILL.md")]).map((path) => byPath.get(path));
  }
}
