// Which of the files that are gone became which of the new ones.
import { LIMITS } from "../limits.ts";
import { foldersAbove } from "../workspace/catalog/plugins.ts";
import { lookup } from "../values.ts";
import type { Inventory } from "../workspace/inventory.ts";

/** A component, or any other file. */
interface Item {
  path: string;
  name: string;
}

/** Gives the text at a path. */
export type Texts = (path: string) => string;

/** One that is gone, and a new one that it may have become. */
export interface Pair<Each> {
  from: Each;
  to: Each;
  /** The share of their lines that both have, and more if they have the same name. */
  likeness: number;
  shared: string[];
}

/** The least share of their lines that two files have in common if one became the other. */
const LEAST_LIKENESS = 0.5;
/** A line that more files than this have is boilerplate, and is ignored. */
const MOST_SHARERS = 20;

/** The pairs of which one may have become the other, the likeliest first. `sameName` is what an equal name counts. */
export function likelyPairs<Each extends Item>(
  gone: Each[],
  before: Texts,
  fresh: Each[],
  after: Texts,
  sameName: number,
): Pair<Each>[] {
  if (gone.length === 0 || fresh.length === 0) return [];
  const words = new Set([...gone, ...fresh].map(({ name }) => name).filter((name) => /^[\w-]+$/.test(name)));
  const names = new RegExp(`(?<![\\w-])(?:${[...words].join("|") || "$^"})(?![\\w-])`, "g");
  const lines = new Map(fresh.map((each) => [each, linesOf(each, after, names)]));
  const holdersOf = lookup(
    () => fresh.flatMap((item) => [...lines.get(item)!].map((line) => ({ item, line }))),
    (each) => each.line,
  );
  const namesakes = Map.groupBy(fresh, ({ name }) => name);
  const scored = gone.flatMap((from) => {
    const own = linesOf(from, before, names);
    const sharers = [...own].map((line) => holdersOf(line).map(({ item }) => item)).filter(({ length }) =>
      length <= MOST_SHARERS
    );
    return [...new Set([...namesakes.get(from.name) ?? [], ...sharers.flat()])].map((to) => {
      const shared = [...own].filter((line) => lines.get(to)!.has(line));
      const likeness = 2 * shared.length / (own.size + lines.get(to)!.size || 1) +
        sameName * Number(from.name === to.name);
      // Among copies for several hosts, each stays with its own.
      const nearness = foldersAbove(from.path).filter((folder) => to.path.startsWith(folder)).length;
      return { from, to, likeness, shared, rank: likeness + nearness / 100 };
    });
  });
  return scored.sort((a, b) => b.rank - a.rank);
}

/** For each item that became others: those others, the main one first. There are several where it was split. */
export function heirsOf<Each>(pairs: Pair<Each>[]): Map<Each, Each[]> {
  const [mains, taken] = [new Map<Each, Pair<Each>>(), new Set<Each>()];
  for (const pair of pairs.filter(({ likeness }) => likeness >= LEAST_LIKENESS)) {
    if (!mains.has(pair.from) && !taken.has(pair.to)) mains.set(pair.from, (taken.add(pair.to), pair));
  }
  const parts = pairs.filter(({ from, to, shared, likeness }) =>
    !taken.has(to) && likeness >= LEAST_LIKENESS / 2 && shared.some((line) => !mains.get(from)?.shared.includes(line))
  );
  const groups = [...Map.groupBy([...mains.values(), ...parts], ({ from }) => from)];
  return new Map(
    groups.filter(([from, own]) => mains.has(from) || own.length > 1).map(([from, own]) => [
      from,
      own.map(({ to }) => to),
    ]),
  );
}

/** The texts of one state. A file that has no words counts by its bytes. */
export function textsOf({ workspace }: Inventory): Texts {
  return (path) => {
    const [text, file] = [workspace.textIfAny(path), workspace.at(path)];
    return /\p{L}/u.test(text)
      ? text
      : `${file.size} ${file.size <= LIMITS.manifestBytes && file.bytes()?.subarray(-64)}`;
  };
}

/** The lines that say something, without the names that have come or gone. */
function linesOf({ path }: Item, textAt: Texts, names: RegExp): Set<string> {
  const text = textAt(path);
  const lines = text.split("\n").filter((line) => /\p{L}/u.test(line) && !/^name:/.test(line));
  return new Set(
    (lines.length > 0 ? lines : [text]).map((line) => line.trim().replace(names, "")),
  );
}
