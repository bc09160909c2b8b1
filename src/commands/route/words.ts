import { stemmer } from "stemmer";
import { remember } from "../../values.ts";

/** Words of English grammar and of asking, which say nothing of a task's subject. */
const STOP_WORDS = new Set(
  `a about after again all also am an and any are as at be been before being between both but by can could did do does each
  for from had has have he help her here him his how i if in into is it its just let like may me more most must my need no not
  of off on one only or other our out over own please same she should skill so some such than that the their them then there
  these they this those through to too under up us use used user uses using very want was we were what when where whether
  which while who why will with without would you your s t d m ll re ve don doesn isn didn`.split(/\s+/),
);

const WORD = /[a-z0-9\u00c0-\u024f\u0370-\u1fff\u3040-\ud7ff]+/g;
const stems = new Map<string, string>();

function wordsOf(text: string): string[] {
  return (text.toLowerCase().match(WORD) ?? []).filter((word) => !STOP_WORDS.has(word));
}

/** The words of a text that carry meaning, each with its stem. */
export function meaningfulWords(text: string): { word: string; stem: string }[] {
  return wordsOf(text).map((word) => ({ word, stem: stemOf(word) }));
}

/** The stems of a text's meaningful words. */
export function stemsOf(text: string): string[] {
  return wordsOf(text).map(stemOf);
}

/** The stemmer leaves "assembly" and "assemble" apart by a final i. */
function stemOf(word: string): string {
  return stems.get(word) ?? remember(stems, word, () => stemmer(word).replace(/(?<=.{4})i$/, ""));
}
