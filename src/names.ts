import { distance } from "fastest-levenshtein";

/** The source of a pattern for a skill name. */
export const NAME = "[a-z0-9]+(?:-[a-z0-9]+)*";
const WHOLE_NAME = new RegExp(`^${NAME}$`);

/** Whether `text` has the shape of a skill name. */
export function isName(text: string): boolean {
  return text.length <= 64 && WHOLE_NAME.test(text);
}

/** A name as an author wrote it, less any `/`, `$` and arguments. */
export interface WrittenName {
  name: string;
  /** The `kit` of `kit:fix-ci`. */
  plugin?: string;
}

/** `kit:fix-ci`, or `fix-ci`. */
export function spell({ name, plugin }: WrittenName): string {
  return plugin ? `${plugin}:${name}` : name;
}

/** The reverse of `spell`. */
export function splitPrefix(text: string): WrittenName {
  const colon = text.lastIndexOf(":");
  return colon < 0 ? { name: text } : { plugin: text.slice(0, colon), name: text.slice(colon + 1) };
}

/** The name in an operand, without a call's sign or a prefix. */
export function bareName(operand: string): string {
  return splitPrefix(operand.replace(/^[/$]/, "")).name;
}

/** Orders by code unit, so that output is the same in every locale. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

/** Whether one name could be a slip of the keyboard for the other. */
export function isTypoOf(name: string, other: string): boolean {
  const allowed = name.length < 4 ? 0 : name.length < 9 ? 1 : 2;
  if (Math.abs(name.length - other.length) > allowed) return false;
  const edits = distance(name, other);
  return edits <= allowed || (edits === 2 && [...name].sort().join() === [...other].sort().join());
}

/** A name that another may be a typo or an old form of. */
export interface NearName {
  name: string;
  /** 1 for a typo; otherwise about the share of words in common, from 0.5. */
  likeness: number;
}

const MOST_NEAR_NAMES = 12;

/** The candidates that are near `name`, best first. */
export function nearNames(name: string, candidates: Iterable<string>): NearName[] {
  const words = name.split("-");
  const initials = words.map((word) => word[0]).join("");
  const near: (NearName & { edits: number })[] = [];
  for (const candidate of candidates) {
    if (candidate === name) continue;
    const isAbbreviation = words.length > 2 && candidate === initials;
    const likeness = isTypoOf(name, candidate)
      ? 1
      : isAbbreviation
      ? 0.7
      : 0.95 * sharedWords(words, candidate) + 0.025;
    if (likeness >= 0.5) near.push({ name: candidate, likeness, edits: distance(name, candidate) });
  }
  near.sort((a, b) => b.likeness - a.likeness || a.edits - b.edits || compareText(a.name, b.name));
  return near.slice(0, MOST_NEAR_NAMES);
}

/** The share of words that two names have in common; forms of one word (plan, plans) count as the same. */
function sharedWords(words: string[], candidate: string): number {
  if (!words.some((word) => candidate.includes(word.slice(0, 4)))) return 0;
  const others = candidate.split("-");
  const stem = (word: string): string => word.length > 4 ? word.replace(/(?:ing|ion|ed|er|or|e|s)$/, "") : word;
  const isAlike = (a: string, b: string): boolean => a === b || (a[0] === b[0] && stem(a) === stem(b));
  const shared = words.filter((word) => others.some((other) => isAlike(word, other))).length;
  return Math.min(1, (2 * shared) / (words.length + others.length));
}

/** "a", "a or b", "a, b or c". */
export function eitherOf(names: string[]): string {
  return names.length < 2 ? names.join("") : `${names.slice(0, -1).join(", ")} or ${names.at(-1)}`;
}

/** "a", "a and b", "a, b and c". */
export function allOf(names: string[]): string {
  return names.length < 2 ? names.join("") : `${names.slice(0, -1).join(", ")} and ${names.at(-1)}`;
}

/** The closest of a few fixed choices, such as flags or keys. */
export function nearestChoice(word: string, choices: readonly string[]): string {
  const cost = (choice: string): number => (choice.startsWith(word) ? 0 : distance(word, choice));
  return choices.reduce((best, choice) => (cost(choice) < cost(best) ? choice : best));
}
