import { compareText, type NearName, nearNames } from "../names.ts";
import { countUpTo, lazy, remember } from "../values.ts";

/** Up to this many names, a search tries them all. */
const MOST_TRIED = 200;
/** How many neighbours it tries on each side, in order of beginnings and of endings. */
const NEIGHBOURS = 25;
/** A word that more names have picks out none of them. */
const MOST_SHARERS = 50;

/** Finds near names in a time that does not grow with the catalog. */
export class NearNameIndex {
  readonly #byStart = lazy(() => [...this.names.keys()].sort(compareText));
  readonly #byEnd = lazy(() => [...this.names.keys()].map(reversed).sort(compareText));
  readonly #byWord = lazy(() => {
    const holders = new Map<string, string[]>();
    for (const name of this.names.keys()) for (const key of keysOf(name)) remember(holders, key, () => []).push(name);
    return holders;
  });

  constructor(private readonly names: ReadonlyMap<string, unknown>) {}

  /** The names that are near `name`, best first. */
  near(name: string): NearName[] {
    if (this.names.size <= MOST_TRIED) return nearNames(name, this.names.keys());
    const initials = name.split("-").map((word) => word[0]).join("");
    const sharers = keysOf(name).map((key) => this.#byWord().get(key) ?? []).filter(({ length }) =>
      length <= MOST_SHARERS
    );
    return nearNames(
      name,
      new Set([
        ...around(this.#byStart(), name),
        ...around(this.#byEnd(), reversed(name)).map(reversed),
        ...sharers.flat(),
        ...this.names.has(initials) ? [initials] : [],
      ]),
    );
  }
}

/** Each word, and its beginning, which its other forms share. */
function keysOf(name: string): string[] {
  return [...new Set(name.split("-").flatMap((word) => [word, word.slice(0, 4)]))];
}

function reversed(name: string): string {
  return name.split("").reverse().join("");
}

function around(sorted: string[], name: string): string[] {
  const at = countUpTo(sorted, name);
  return sorted.slice(Math.max(0, at - NEIGHBOURS), at + NEIGHBOURS);
}
