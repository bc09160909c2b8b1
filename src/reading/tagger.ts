import { isOrdinaryModifier, ORDINARY_COMPOUND } from "./outside_names.ts";
import { type Phrase, phraseAt } from "./phrases.ts";
import type { Reference } from "./references.ts";
import type { Surroundings } from "./surroundings.ts";
import { is, isContentWord, type Term } from "./terms.ts";
import type { Token } from "./tokens.ts";

const NOTHING: readonly never[] = [];
const DEEPEST_ASIDE = 3;

/** Gives each token of a sentence its roles, and hangs each parenthesis on the term before it. */
export function tag(tokens: Token[], surroundings: Surroundings): Term[] {
  const texts = tokens.map((token) => token.reference && isSetOffName(token.reference, surroundings) ? "" : token.text);
  const levels: Term[][] = [[]];
  let terms = levels[0]!;
  let unopened = 0;
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at]!;
    if (token.text === "(") {
      if (levels.length > DEEPEST_ASIDE) {
        unopened++;
        continue;
      }
      if (terms.length === 0) terms.push({ ...termOf(token), text: "—" });
      (terms.at(-1)!.asides ??= []).push(terms = []);
      levels.push(terms);
    } else if (token.text === ")" && unopened > 0) unopened--;
    else if (token.text === ")" && levels.length > 1) {
      levels.pop();
      terms = levels.at(-1)!;
    } else {
      const phrase = phraseAt(texts, at);
      const isName = token.reference &&
        (!texts[at] || isBareName(tokens, at, terms, phrase, surroundings));
      terms.push(isName ? termOf(token, undefined, [token.reference!]) : termOf(token, phrase));
      if (phrase && !isName) at += phrase.rest.length;
    }
  }
  return levels[0]!;
}

function termOf(token: Token, phrase?: Phrase, names?: Reference[]): Term {
  return {
    text: phrase ? phrase.text : token.text,
    roles: phrase ? phrase.roles : NOTHING,
    forms: phrase ? phrase.forms : NOTHING,
    isMark: !phrase && token.kind === "mark",
    isCapitalised: token.isCapitalised,
    isQuoted: token.isQuoted,
    names,
    asides: undefined,
  };
}

function loneTerm(token: Token | undefined): Term | undefined {
  return token && termOf(token, phraseAt([token.text], 0));
}

/** Bold and quotes are also plain emphasis ("do **not**"), so such a word is a name only if the library has it. */
function isSetOffName({ mark, plugin, name }: Reference, surroundings: Surroundings): boolean {
  if (plugin !== undefined) return true;
  return mark === "bold" || mark === "quote" ? surroundings.knows(name) : mark !== "plain";
}

/** Whether an unmarked word stands where a name would. The evidence for it is weighed later. */
function isBareName(
  tokens: Token[],
  at: number,
  terms: Term[],
  phrase: Phrase | undefined,
  surroundings: Surroundings,
): boolean {
  const { name, mark } = tokens[at]!.reference!;
  const previous = terms[terms.length - 1];
  const next = tokens[at + 1];
  const precedesSkill = next !== undefined && next.text.includes("skill") && /^(?:sub-?)?skills?$/.test(next.text);
  const isKnown = surroundings.knows(name) || surroundings.ownNames.includes(name);
  if (!name.includes("-")) {
    if (!precedesSkill || next.text.endsWith("s")) {
      return isKnown && is(previous, "invoke", "run", "use", "load", "need", "via", "skillNoun");
    }
    if (isKnown) return !is(previous, "indefinite");
    return previous?.text === "the" && isContentWord(loneTerm(tokens[at])) && !isOrdinaryModifier(name);
  }
  if (isKnown || phrase || isOrdinaryModifier(name)) return isKnown;
  if (mark !== "plain" || precedesSkill) return true;
  // Most hyphenated words are adjectives, so an unknown one must stand where a name is expected, and end its phrase.
  const isListed = previous?.text === "," || is(previous, "and", "or");
  const isLed = isListed ? terms.slice(-3).some((term) => term.names) : !previous || previous.isMark ||
    is(previous, "invoke", "run", "use", "load", "need", "finish", "to", "via", "skillNoun");
  const isInfinitive = previous?.text === "to" && is(loneTerm(next), "pronoun", "determiner");
  return isLed && !isInfinitive && !isContentWord(loneTerm(next)) && !ORDINARY_COMPOUND.test(name);
}
