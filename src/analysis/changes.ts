import { Blocked, orBlocked } from "../blocked.ts";
import { join } from "../system/paths.ts";
import { groupBy, lazy, remember } from "../values.ts";
import { declaredName } from "../workspace/catalog/declared_name.ts";
import { foldersAbove } from "../workspace/catalog/plugins.ts";
import { type Component, type Document, homeOf } from "../workspace/document.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { spell, splitPrefix } from "../names.ts";

/** A name that a component no longer answers to. */
export interface Removal {
  name: string;
  /** As it was. Absent where the maintainer only gave the name. */
  component?: Component;
  /** What it became. */
  successor?: Component;
  /** Several where it was split. */
  newNames?: string[];
  /** It is still on disk. */
  isPlanned?: true;
}

/** A component that is gone, and a new one that it may have become. */
interface Pair {
  from: Component;
  to: Component;
  likeness: number;
  /** The lines that both have. */
  shared: string[];
}

/** The least share of their lines that two files have in common if one became the other. */
const LEAST_LIKENESS = 0.5;
/** A line that more files have says nothing of any. */
const MOST_SHARERS = 20;

/** What became of the skills, commands and agents of an earlier state. */
export class Changes {
  readonly added: Component[];
  readonly removed: Component[];
  /** Renamed, moved or both. */
  readonly moved = new Map<Component, Component>();
  readonly removals: Removal[];
  /** The names of plugins that are gone, each with the name that its folder has now, if any. */
  readonly removedPlugins = new Map<string, string | undefined>();
  /** The calls of commands that changed folders, such as `git:sync`, each with the call as it is now. */
  readonly movedCalls = new Map<string, string>();
  readonly #homes = new Map<string, string>();

  constructor(readonly before: Inventory, after: Inventory) {
    const byPath = (inventory: Inventory): Map<string, Component> =>
      new Map(inventory.components().filter(({ path }) => inventory.documentAt(path)).map((each) => [each.path, each]));
    const [old, present] = [byPath(before), byPath(after)];
    const gone = [...old.values()].filter(({ path }) => !present.has(path) && !after.workspace.isLeftOut(path));
    const fresh = [...present.values()].filter((each) => !old.has(each.path));
    const taken = new Set<Component>();
    const isNewlyShelved = ({ from, to }: Pair): boolean => after.isShelved(to) && !before.isShelved(from);
    const pairs = likelyPairs(gone, before, fresh, after).filter((pair) => !isNewlyShelved(pair));
    for (const { from, to, likeness } of pairs) {
      if (likeness < LEAST_LIKENESS || this.moved.has(from) || taken.has(to)) continue;
      taken.add(to);
      this.moved.set(from, to);
      this.#homes.set(homeOf(from), homeOf(to));
    }
    const plugins = after.layout.plugins();
    for (const { names, folder, isListedOnly } of before.layout.plugins().all) {
      const heir = isListedOnly ? undefined : plugins.all.find((each) => each.folder === folder)?.names[0];
      for (const name of names) {
        if (!plugins.has(name) && !after.workspace.isLeftOut(folder.slice(0, -1))) {
          this.removedPlugins.set(name, heir);
        }
      }
    }
    for (const [from, to] of this.moved) {
      const isLost = (prefix: string): boolean =>
        !before.layout.plugins().has(prefix) &&
        !after.layout.find(from.name).some((each) => each.prefixes.includes(prefix));
      for (const prefix of from.kind === "command" ? from.prefixes.filter(isLost) : []) {
        this.movedCalls.set(`${prefix}:${from.name}`, spell({ name: to.name, plugin: to.prefixes[0] }));
      }
    }
    this.added = fresh.filter((each) => !taken.has(each) && !after.isShelved(each));
    this.removed = gone.filter((each) => !this.moved.has(each));
    this.removals = [...old.values()].filter(({ path }) => !after.workspace.isLeftOut(path)).flatMap((component) => {
      const successor = present.get(component.path) ?? this.moved.get(component);
      const kept = successor ? namesOf(successor, after) : [];
      const old = namesOf(component, before);
      const own = kept.findLast((each) => !old.includes(each)) ?? kept[0];
      const main = pairs.find(({ from, to }) => from === component && to === successor)?.shared;
      const parts = pairs.filter(({ from, to, shared, likeness }) =>
        from === component && !taken.has(to) && likeness >= LEAST_LIKENESS / 2 &&
        shared.some((line) => !main?.includes(line))
      );
      const newNames = [...new Set([own ?? [], parts.map(({ to }) => to.name)].flat())];
      return old.filter((name) => !kept.includes(name)).map((name) => ({ name, component, successor, newNames }));
    });
  }

  /** The document that became this one, where its path has changed. */
  formerDocument({ path }: Document): Document | undefined {
    return this.#formerDocuments().get(path);
  }

  readonly #formerDocuments = lazy(() => {
    const moved = this.before.documents.filter(({ path }) => this.pathNow(path) !== path);
    return new Map(moved.map((document) => [this.pathNow(document.path), document]));
  });

  /** Where what stood at a path stands now. */
  pathNow(path: string): string {
    const home = [path, ...foldersAbove(`${path}/`)].find((each) => this.#homes.has(each));
    if (home === undefined) return path;
    return (this.#homes.get(home)! + path.slice(home.length)).replace(/\/$/, "");
  }
}

/** Its folder's or file's name, then its frontmatter's. Hosts know an agent by the latter alone. */
export function namesOf({ kind, name, path }: Component, { workspace: { files, root } }: Inventory): string[] {
  const declared = splitPrefix(declaredName(files, join(root, path))).name;
  if (declared === name || !/^[a-z][a-z\d-]*$/.test(declared)) return [name];
  return kind === "agent" ? [declared] : [name, declared];
}

/** The pairs of which one may have become the other, the likeliest first. */
function likelyPairs(
  gone: Component[],
  before: Inventory,
  fresh: Component[],
  after: Inventory,
): Pair[] {
  if (gone.length === 0) return [];
  const names = new Set([...gone, ...fresh].map(({ name }) => name));
  const lines = new Map(fresh.map((each) => [each, linesOf(each, after, names)]));
  const holders = new Map<string, Component[]>();
  for (const [each, own] of lines) for (const line of own) remember(holders, line, () => []).push(each);
  const namesakes = groupBy(fresh, ({ name }) => name);
  const scored = gone.flatMap((from) => {
    const own = linesOf(from, before, names);
    const sharers = [...own].map((line) => holders.get(line) ?? []).filter(({ length }) => length <= MOST_SHARERS);
    return [...new Set([...namesakes.get(from.name) ?? [], ...sharers.flat()])].map((to) => {
      const shared = [...own].filter((line) => lines.get(to)!.has(line));
      const likeness = 2 * shared.length / (own.size + lines.get(to)!.size || 1) + Number(from.name === to.name);
      // Among copies for several hosts, each stays with its own.
      const isNear = foldersAbove(homeOf(from).slice(0, -1))[0] === foldersAbove(homeOf(to).slice(0, -1))[0];
      return {
        from,
        to,
        likeness,
        shared,
        rank: likeness + Number(isNear) / 100 + Number(from.kind === to.kind) / 100,
      };
    });
  });
  return scored.sort((a, b) => b.rank - a.rank);
}

/** The lines that say something, without the names that have come or gone. */
function linesOf({ path }: Component, { workspace }: Inventory, names: Set<string>): Set<string> {
  const text = orBlocked(() => workspace.text(path));
  const lines = text instanceof Blocked
    ? []
    : text.split("\n").filter((line) => /\p{L}/u.test(line) && !/^name:/.test(line));
  return new Set(lines.map((line) => line.trim().replace(/[\w-]+/g, (word) => names.has(word) ? "" : word)));
}
