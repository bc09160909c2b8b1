// Which documents a change can bear on. A text that leads to something spells a part of its name, so a search finds them.
import { LIMITS } from "../limits.ts";
import { posix } from "../system/paths.ts";
import { foldersAbove } from "../workspace/catalog/plugins.ts";
import { declaredName } from "../workspace/catalog/declared_name.ts";
import { type Component, type Document, homeOf } from "../workspace/document.ts";
import type { Inventory } from "../workspace/inventory.ts";
import type { Differences } from "./differences.ts";

/** With more words than this, the search would find nearly every document. */
const MOST_WORDS = 1000;

export interface Reach {
  /** Whether a document or a caller has changed, or spells something that has. */
  touches(document: Document): boolean;
  /** Whether its problems may differ. */
  holds(document: Document): boolean;
}

export const EVERYTHING: Reach = { touches: () => true, holds: () => true };

/** `states` end with the present one. */
export function reachOf(differences: Differences, states: Inventory[]): Reach {
  const { isGeneral, paths, edited, documents, names } = differences;
  const present = states.at(-1)!;
  const tops = topmost(paths);
  const holders = new Map(tops.map((path) => [path, lastingSkillOf(path, states)]));
  // A path from outside a skill's folder passes through that folder's name, which is rarer than `scripts`.
  const places = tops.map((path) => holders.get(path) ? homeOf(holders.get(path)!).slice(0, -1) : path);
  const words = new Set([
    ...names,
    // A dead name becomes an error once one skill has it behind a family prefix.
    ...names.filter((name) => name.split("-").length > 2).map((name) => name.split("-").slice(-2).join("-")),
    ...differences.tasks,
    ...[...places, ...linksTo(places, states)].map((path) => posix.basename(path)),
    // A text may give a file by its name alone.
    ...paths.filter((path) => !present.has(path) && /\.\w+$/.test(path)).map((path) => posix.basename(path)).filter((
      name,
    ) => !present.filesNamed(name)[0]),
    ...[...edited, ...linksTo(edited, states)].map((path) => `${posix.basename(path)}#`),
  ]);
  if (isGeneral || words.size > MOST_WORDS) return EVERYTHING;

  const pattern = patternOf([...words]);
  const spellsWord = ({ path }: Document): boolean =>
    words.size > 0 && pattern.test(present.workspace.textIfAny(path, LIMITS.manifestBytes));
  const reached = new Set(present.documents.filter((each) => documents.has(each.path) || spellsWord(each)));
  // The files of a skill's folder are judged together, and a skill beside its namesakes.
  const owners = [...holders.values(), ...[...reached].map(({ owner }) => owner)].flatMap((owner) => owner ?? []);
  const homes = [...holders.values()].flatMap((holder) => holder ? homeOf(holder) : []);
  const nameOf = ({ name, path }: Component): string =>
    declaredName(present.workspace.files, present.workspace.at(path).path).replace(/.*:/, "") || name;
  const [ownerPaths, ownerNames] = [new Set(owners.map(({ path }) => path)), new Set(owners.map(nameOf))];
  const holds = (document: Document): boolean => {
    const { kind, owner } = document;
    if (kind === "caller") return spellsWord(document) || ownerPaths.has(owner?.path ?? "");
    // A skill's folder may hold other components, which reach its files without naming it.
    return kind === "manifest" || reached.has(document) || homes.some((home) => document.path.startsWith(home)) ||
      (!!owner && (ownerPaths.has(owner.path) || (owner.kind === "skill" && ownerNames.has(nameOf(owner)))));
  };
  return { holds, touches: ({ path }) => documents.has(path) || reached.has(present.documentAt(path)!) };
}

/** The paths that lie under no other. */
function topmost(paths: string[]): string[] {
  const all = new Set(paths);
  return [...all].filter((path) => !foldersAbove(path).some((folder) => all.has(folder.slice(0, -1))));
}

/** The skill that holds a path in every state, and has a folder of its own. */
function lastingSkillOf(path: string, states: Inventory[]): Component | undefined {
  const [skill, ...others] = states.map((each) => each.skillHolding(path));
  return skill && homeOf(skill) && others.every((other) => other?.path === skill.path) ? skill : undefined;
}

/** The symbolic links that lead to one of some places, or into one. */
function linksTo(places: string[], states: Inventory[]): string[] {
  const all = new Set(places.map((place) => `${place}/`));
  return states.flatMap((state) =>
    state.layout.tree.links.filter((link) => foldersAbove(`${state.realPathOf(link)}/-`).some((each) => all.has(each)))
  );
}

/** Finds the words however they are written: in any case, with other marks between their parts, or as in an address. */
function patternOf(words: string[]): RegExp {
  const spellings = new Set(
    words.flatMap((word) => [word, ...[encodeURI, encodeURIComponent].map((encode) => encode(word.toWellFormed()))]),
  );
  const sources = [...spellings].map((word) =>
    word.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&").replace(/[-_ ]+/g, "[\\W_]{0,3}") +
    (/[a-z]$/i.test(word) ? "(?![a-z])" : "")
  );
  // No word begins inside another, though it may follow an escape such as `%2F` or `\n`.
  return new RegExp(`(?<![a-z\\d](?<!%\\w\\w|\\\\\\w))(?:${sources.join("|")})`, "i");
}
