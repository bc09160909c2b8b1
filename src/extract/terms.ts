import { isOrdinaryModifier, ORDINARY_COMPOUND } from "./outside_names.ts";
import { matchPhrase, type Role, type VerbForm } from "./phrases.ts";
import type { Reference } from "./references.ts";
import type { Surroundings } from "./surroundings.ts";
import type { Token } from "./tokens.ts";

/** A word or phrase with its roles, a mark of punctuation, or one or more names. */
export interface Term {
  text: string;
  roles: readonly Role[];
  forms: readonly VerbForm[];
  isMark: boolean;
  isCapitalised: boolean;
  isQuoted: boolean;
  /** The names that it stands for; a list of names is one term. */
  names?: Reference[];
  /** What stands in parentheses after it. */
  asides?: Term[][];
}

const NOTHING: readonly never[] = [];
const DEEPEST_ASIDE = 3;

/** Whether the term has one of the roles. */
export function is(term: Term | undefined, ...roles: Role[]): boolean {
  return term !== undefined && term.roles.length > 0 && roles.some((role) => term.roles.includes(role));
}

/** Whether the term is any preposition. */
export function isPreposition(term: Term | undefined): boolean {
  return is(term, "to", "via", "with", "by", "within", "preposition");
}

/** Whether the term is a word that the lexicon gives no grammatical role: most likely a noun or an adjective. */
export function isContentWord(term: Term | undefined): boolean {
  return term !== undefined && !term.isMark && !term.names && !isAdverb(term) && !isPreposition(term) &&
    !is(term, "determiner", "and", "or", "then", "but", "condition", "subordinator", "relative", "limit", "always") &&
    !is(term, "be", "have", "modal", "obligation", "negation", "hedge", "before", "idiom", "pronoun", "self", "agent");
}

/** Whether the term can stand before a verb without being its subject. */
export function isAdverb(term: Term): boolean {
  return is(term, "filler", "earlier") || (term.roles.length === 0 && /^\d|[a-z]{3}ly$/.test(term.text));
}

/** The few terms after "is": what something is said to be. */
export function complementOfBe(terms: Term[]): Term[] {
  const at = terms.findIndex((term) => is(term, "be"));
  const said = at < 0 ? [] : terms.slice(at + 1, at + 5);
  const end = said.findIndex(isPreposition);
  return end < 0 ? said : said.slice(0, end);
}

/** Gives each token of a sentence its roles, and hangs each parenthesis on the term before it. */
export function tag(tokens: Token[], surroundings: Surroundings): Term[] {
  const texts = tokens.map((token) => isSetOffName(token, surroundings) ? "" : token.text);
  const levels: Term[][] = [[]];
  let unopened = 0;
  for (let at = 0; at < tokens.length;) {
    const token = tokens[at]!;
    const terms = levels.at(-1)!;
    const phrase = texts[at] ? matchPhrase(texts, at) : undefined;
    if (token.text === "(" && levels.length <= DEEPEST_ASIDE) {
      if (terms.length === 0) terms.push(termOf({ ...token, text: "—" }));
      levels.push([]);
      (terms.at(-1)!.asides ??= []).push(levels.at(-1)!);
    } else if (token.text === "(") unopened++;
    else if (token.text === ")" && unopened > 0) unopened--;
    else if (token.text === ")" && levels.length > 1) levels.pop();
    else if (token.reference && (!texts[at] || isBareName(tokens, at, terms.at(-1), !!phrase, surroundings))) {
      terms.push({ ...termOf(token), names: [token.reference] });
    } else if (phrase) {
      const text = texts.slice(at, at + phrase.length).join(" ");
      terms.push({ ...termOf(token), ...phrase.value, text, isMark: false });
      at += phrase.length - 1;
    } else terms.push(termOf(token));
    at++;
  }
  return levels[0]!;
}

function termOf({ kind, text, isCapitalised = false, isQuoted = false }: Token): Term {
  return { text, roles: NOTHING, forms: NOTHING, isMark: kind === "mark", isCapitalised, isQuoted };
}

function termAt(tokens: Token[], at: number): Term | undefined {
  const token = tokens[at];
  return token && { ...termOf(token), ...matchPhrase([token.text], 0)?.value };
}

/** Bold and quotes are also plain emphasis ("do **not**"), so such a word is a name only if the library has it. */
function isSetOffName({ reference }: Token, surroundings: Surroundings): boolean {
  if (!reference || (reference.mark === "plain" && !reference.plugin)) return false;
  return !["bold", "quote"].includes(reference.mark) || reference.plugin !== undefined ||
    surroundings.knows(reference.name);
}

/** Whether an unmarked word stands where a name would. The evidence for it is weighed later. */
function isBareName(
  tokens: Token[],
  at: number,
  previous: Term | undefined,
  isInLexicon: boolean,
  surroundings: Surroundings,
): boolean {
  const { name, mark } = tokens[at]!.reference!;
  const isKnown = surroundings.knows(name) || surroundings.ownNames.includes(name);
  const next = tokens[at + 1]?.text ?? "";
  const precedesSkill = /^(?:sub-?)?skills?$/.test(next);
  if (!isKnown && isOrdinaryModifier(name)) return false;
  if (!isKnown && !precedesSkill && mark === "plain" && ORDINARY_COMPOUND.test(name)) return false;
  if (name.includes("-")) {
    if (isKnown || isInLexicon) return isKnown;
    // Most hyphenated words are adjectives, so an unknown one must end its phrase.
    const endsPhrase = !isContentWord(termAt(tokens, at + 1));
    const isInfinitive = previous?.text === "to" && is(termAt(tokens, at + 1), "pronoun", "determiner");
    const isLed = previous === undefined || previous.isMark || previous.names !== undefined ||
      is(previous, "invoke", "run", "use", "load", "need", "finish", "to", "via", "and", "or", "skillNoun");
    return mark !== "plain" || precedesSkill || (endsPhrase && isLed && !isInfinitive);
  }
  if (precedesSkill && !next.endsWith("s")) {
    return previous?.text === "the"
      ? isKnown || isContentWord(termAt(tokens, at))
      : isKnown && !is(previous, "indefinite");
  }
  return isKnown && is(previous, "invoke", "run", "use", "load", "need", "via", "skillNoun");
}
