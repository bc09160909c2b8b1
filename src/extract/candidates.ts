import { lazy } from "../values.ts";
import { VERBS } from "./lexicon.ts";
import { formsOf, phrasesOf } from "./phrases.ts";
import type { Surroundings } from "./surroundings.ts";

const MARKED = new RegExp(
  [
    /SKILL\.md|skills\/[a-z]|\]\(\.\.\/|[sS]kill(?:_view)?\(|SlashCommand\(|\b[sS]kills?["']?\s*[:=]/,
    /(?:^|[\s(`*_"'[|])[/$][a-z][a-z0-9:-]*(?![\w/]|\.\w)/,
    /[a-z0-9]:[a-z]/,
    /[`*"'[][a-z0-9]+(?:-[a-z0-9]+)+[`*"'\]]/,
    /[`*"'][\s>]+(?:sub-?)?skills?\b|\bskills?[\s>]+(?:(?:named|called)[\s>]+)?[`*"']/,
    /\b[Tt]he[\s>]+[a-z0-9-]+[\s>]+(?:sub-?)?skill\b|-[a-z0-9]+[\s>]+(?:sub-?)?skills?\b|\b[Ss]kill[\s>]+[a-z0-9]+-/,
  ].map((pattern) => pattern.source).join("|"),
);

/** The last word of each form of a verb that takes a skill as its object, and the prepositions that lead to one. */
const governors = lazy(() => {
  const verbs = [VERBS.invoke, VERBS.run, VERBS.use, VERBS.load, VERBS.need, VERBS.finish].flatMap(phrasesOf);
  const spellings = verbs.filter((verb) => !verb.includes(" ")).flatMap(formsOf).map(([spelling]) => spelling);
  return new Set([...spellings, "to", "via", "through"]);
});

/**
 * A cheap test of whether text can hold a skill reference. Only such text is parsed and read, so this also
 * defines what is too faint to count: an unknown name with no mark, no verb before it and no "skill" beside it.
 */
export function mayHoldReference(text: string, surroundings: Surroundings): boolean {
  if (MARKED.test(text)) return true;
  const words = /[A-Za-z0-9]+(?:-[A-Za-z0-9]+)*/g;
  let previous = "";
  for (let match; (match = words.exec(text));) {
    const word = match[0];
    const isSetOff = match.index > 0 && "`*@\"'[".includes(text[match.index - 1]!);
    const isHyphenated = word.includes("-");
    const isKnown = surroundings.knows(word) || surroundings.ownNames.includes(word);
    if (
      isKnown &&
      (isSetOff || isHyphenated || /^[\s>]+skills?\b/.test(text.slice(words.lastIndex, words.lastIndex + 40)))
    ) {
      return true;
    }
    if ((isKnown || isSetOff || isHyphenated) && governors().has(previous.toLowerCase().replace(/^.*-/, ""))) {
      return true;
    }
    previous = word;
  }
  return false;
}
