import { LIMITS } from "../limits.ts";
import { bareLine } from "../references/losses/lines.ts";
import type { Site } from "../references/reference.ts";
import { lookup, memo } from "../values.ts";
import { type Component, type Document, homeOf } from "../workspace/document.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { type Differences, differencesBetween } from "./differences.ts";
import { heirsOf, likelyPairs, textsOf } from "./likeness.ts";
import { addMovedFiles } from "./moved_files.ts";
import { Moves } from "./moves.ts";

/** What became of a component that no longer answers to all that it did. */
export interface Fate {
  /** What it is now. */
  successor?: Component;
  /** The names to write instead. There are several where it was split. */
  newNames: string[];
}

/** What became of the skills, commands, agents and plugins of an earlier state. */
export class Changes {
  readonly added: Component[];
  readonly removed: Component[];
  /** Renamed, moved or both. */
  readonly moved = new Map<Component, Component>();
  readonly moves: Moves;
  /** By the component's old path. */
  readonly fates = new Map<string, Fate>();
  /** The names that may no longer mean what they did. */
  readonly names = new Set<string>();
  /** The names that are gone, each with the one that took its place. */
  readonly newNames = new Map<string, string | undefined>();
  /** The same for plugins. A plugin's new name is the one that its folder has now. */
  readonly removedPlugins = new Map<string, string | undefined>();

  /** Whether any name or file is gone. */
  readonly hasLosses: boolean;
  readonly differences: Differences;

  constructor(readonly before: Inventory, private readonly after: Inventory) {
    this.differences = differencesBetween(before, after);
    const byPath = (inventory: Inventory): Map<string, Component> =>
      new Map(inventory.components().filter(({ path }) => inventory.documentAt(path)).map((each) => [each.path, each]));
    const present = byPath(after);
    const old = [...byPath(before).values()].filter(({ path }) => !after.workspace.isLeftOut(path));
    const oldPaths = new Set(old.map(({ path }) => path));
    const gone = old.filter(({ path }) => !present.has(path));
    const fresh = [...present.values()].filter(({ path }) => !oldPaths.has(path));
    // An agent takes no skill's place, nor the other way round, and nothing in an archive takes anything's.
    const heirs = heirsOf(
      likelyPairs(gone, textsOf(before), fresh, textsOf(after), 1).filter(({ from, to }) =>
        (before.isShelved(from) || !after.isShelved(to)) && (from.kind === "agent") === (to.kind === "agent")
      ),
    );
    this.moves = new Moves(before, after);
    for (const [from, [to, part]] of heirs) {
      if (part && to!.name !== from.name) continue;
      this.moved.set(from, to!);
      const [oldHome, home] = [homeOf(from), homeOf(to!)];
      // A command that became a skill has a file where the other has a folder.
      if (oldHome.endsWith("/") !== home.endsWith("/")) this.moves.paths.set(from.path, to!.path);
      else this.moves.paths.set(oldHome.replace(/\/$/, ""), home.replace(/\/$/, ""));
    }
    addMovedFiles(this.moves, before, after);
    const taken = new Set(this.moved.values());
    this.added = fresh.filter((each) => !taken.has(each) && !after.isShelved(each));
    this.removed = gone.filter((each) => !this.moved.has(each));

    for (const component of old) {
      const successor = present.get(component.path) ?? this.moved.get(component);
      const [names, kept] = [before.namesOf(component), successor ? after.namesOf(successor) : []];
      const lost = names.filter((name) => !kept.includes(name));
      const keepsPrefixes = component.prefixes.every((prefix) => successor?.prefixes.includes(prefix));
      if (successor?.path === component.path && lost.length === 0 && keepsPrefixes) continue;
      const name = kept.findLast((each) => !names.includes(each)) ?? kept[0];
      const newNames = name ? [name] : heirs.get(component)?.map((each) => each.name) ?? [];
      this.fates.set(component.path, { successor, newNames });
      for (const each of [component.name, ...names]) this.names.add(each);
      for (const each of lost) this.newNames.set(each, name);
    }

    const plugins = after.layout.plugins();
    for (const { names, folder, isListedOnly } of before.layout.plugins().all) {
      const heir = isListedOnly
        ? undefined
        : plugins.all.find((each) => each.folder === this.moves.pathNow(folder))?.names[0];
      const isLeftOut = after.workspace.isLeftOut(folder.slice(0, -1));
      for (const name of names.filter((each) => !plugins.has(each) && !isLeftOut)) {
        this.removedPlugins.set(name, heir);
        this.names.add(name);
      }
    }
    this.hasLosses = this.names.size + this.differences.tasks.length > 0 ||
      before.paths.some((path) => !after.has(path));
  }

  isRenamed({ name, path }: Component): boolean {
    return !!this.fates.get(path)?.successor && this.fates.get(path)!.newNames[0] !== name;
  }

  /** Where a file stood before. A new one is taken to have stood where it does. */
  formerPath(path: string): string {
    return this.#pathsNowAt(path)[0] ?? path;
  }

  readonly #pathsNowAt = lookup(() => this.before.paths, (path) => this.moves.pathNow(path));

  /** A document as it was placed before. */
  siteOf(document: Document): Site {
    const path = this.formerPath(document.path);
    return { document: this.before.documentAt(path) ?? this.before.callerAt(path) ?? document, inventory: this.before };
  }

  /** The text that a file had, by its present path. */
  formerText(path: string): string {
    return this.before.workspace.textIfAny(this.formerPath(path), LIMITS.manifestBytes);
  }

  /** Whether the change wrote a line. One in which only a renamed skill's name differs is the same line. */
  wrote(path: string, line: number): boolean {
    return !this.#formerLines(path).has(this.lineAt(path, line));
  }

  /** A present line, in the form in which it is compared. */
  lineAt(path: string, line: number): string {
    return this.#presentLines(path)[line - 1] ?? "";
  }

  /** The lines of a text, in the form in which they are compared. */
  linesOf(text: string): string[] {
    return this.withNewNames(text).split("\n").map(bareLine);
  }

  readonly #formerLines = memo((path: string) => new Set(this.linesOf(this.formerText(path))));
  readonly #presentLines = memo((path: string) =>
    this.linesOf(this.after.workspace.textIfAny(path, LIMITS.manifestBytes))
  );

  /** A text with the new names for the old. */
  withNewNames(text: string): string {
    return this.newNames.size === 0 ? text : text.replace(/[\w-]+/g, (word) => this.newNames.get(word) ?? word);
  }
}
