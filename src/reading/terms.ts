import type { Role, VerbForm } from "./phrases.ts";
import type { Reference } from "./references.ts";

/** A word or phrase with its roles, a mark of punctuation, or one or more names. */
export interface Term {
  text: string;
  roles: readonly Role[];
  forms: readonly VerbForm[];
  isMark: boolean;
  isCapitalised: boolean;
  isQuoted: boolean;
  /** The names that it stands for; a list of names is one term. */
  names: Reference[] | undefined;
  /** What stands in parentheses after it. */
  asides: Term[][] | undefined;
}

const PREPOSITIONS: ReadonlySet<Role> = new Set<Role>(["to", "via", "with", "by", "within", "preposition"]);
const GRAMMATICAL: ReadonlySet<Role> = new Set<Role>([
  ...PREPOSITIONS,
  ...[
    "determiner",
    "and",
    "or",
    "then",
    "but",
    "condition",
    "subordinator",
    "relative",
    "limit",
    "always",
    "be",
  ] as const,
  ...["have", "modal", "obligation", "negation", "hedge", "before", "idiom", "pronoun", "self", "agent"] as const,
]);

/** Whether the term has one of the roles. */
export function is(term: Term | undefined, ...wanted: Role[]): boolean {
  if (term === undefined) return false;
  // This is the extractor's hottest code, and mostly runs before it is optimised: hence the plain loops.
  const { roles } = term;
  for (let i = 0; i < roles.length; i++) if (wanted.includes(roles[i]!)) return true;
  return false;
}

function isAmong({ roles }: Term, wanted: ReadonlySet<Role>): boolean {
  for (let i = 0; i < roles.length; i++) if (wanted.has(roles[i]!)) return true;
  return false;
}

/** Whether the term is any preposition. */
export function isPreposition(term: Term | undefined): boolean {
  return term !== undefined && isAmong(term, PREPOSITIONS);
}

/** Whether the term is a word that the lexicon gives no grammatical role: most likely a noun or an adjective. */
export function isContentWord(term: Term | undefined): boolean {
  return term !== undefined && !term.isMark && !term.names && !isAmong(term, GRAMMATICAL) && !isAdverb(term);
}

/** Whether the term can stand before a verb without being its subject. */
export function isAdverb({ roles, text }: Term): boolean {
  if (roles.length > 0) return roles.includes("filler") || roles.includes("earlier");
  return (text.length > 4 && text.endsWith("ly") && !text.includes("-")) || (text >= "0" && text < ":");
}

/** The few terms after "is": what something is said to be. */
export function complementOfBe(terms: Term[]): Term[] {
  const at = terms.findIndex((term) => is(term, "be"));
  const said = at < 0 ? [] : terms.slice(at + 1, at + 5);
  const end = said.findIndex(isPreposition);
  return end < 0 ? said : said.slice(0, end);
}
