import { lazy } from "../values.ts";
import { IRREGULAR_PARTICIPLES, TOPICS, VERBS, WORDS } from "./lexicon.ts";

export type Verb = keyof typeof VERBS;
export type Role = Verb | keyof typeof WORDS;
/** `step` has no phrase: it is the topic of a numbered heading. */
export type Topic = keyof typeof TOPICS | "step";
export type VerbForm = "base" | "third" | "gerund" | "participle";

/** A phrase of the lexicon, as it is spelled in a sentence. */
export interface Phrase<Tag = Role> {
  text: string;
  /** The words after the first. */
  rest: string[];
  roles: Tag[];
  /** The forms of a verb that it can be: "run" is both base and participle. */
  forms: VerbForm[];
}

/** Whether a verb hands work to what stands after "to". */
export function isHanding(verbs: readonly Verb[]): boolean {
  return verbs.includes("hand") || verbs.includes("delegate") || verbs.includes("leave");
}

/** The phrases of one lexicon row. */
export function phrasesOf(row: string): string[] {
  return row.split(/,\s+/);
}

/**
 * Rows of phrases, searched as text. A check meets a few hundred words, and to find each in the text costs less
 * than to build a table of every phrase in every form.
 */
class Rows<Tag extends string> {
  readonly #text: () => string;

  constructor(rows: Partial<Record<Tag, string>>) {
    this.#text = lazy(() =>
      Object.entries(rows).map(([tag, row]) => `,${row},=${tag};`).join("").replace(/,\s+/g, ",")
    );
  }

  /** Adds each phrase that begins with `word` to `phrases`, with its first word spelled as `spelling`. */
  collect(word: string, spelling: string, form: VerbForm | undefined, phrases: Phrase<Tag>[]): void {
    const text = this.#text();
    const needle = `,${word}`;
    for (let at = text.indexOf(needle); at >= 0; at = text.indexOf(needle, at + 1)) {
      const end = at + needle.length;
      if (text[end] !== "," && text[end] !== " ") continue;
      const tail = text.slice(end, text.indexOf(",", end));
      const tagAt = text.indexOf(",=", end) + 2;
      let phrase = phrases.find((other) => other.text === spelling + tail);
      if (!phrase) {
        phrases.push(phrase = { text: spelling + tail, rest: tail.split(" ").slice(1), roles: [], forms: [] });
      }
      phrase.roles.push(text.slice(tagAt, text.indexOf(";", tagAt)) as Tag);
      if (form && !phrase.forms.includes(form)) phrase.forms.push(form);
    }
  }
}

const verbRows = new Rows<Role>(VERBS);
const wordRows = new Rows<Role>(WORDS);
const topicRows = new Rows(TOPICS);
const LONGEST_WORD = 24;
const MOST_REMEMBERED = 20_000;

/** Looks phrases up by their first word, longest first, and remembers the answers. */
function finder<Tag>(
  search: (word: string) => Phrase<Tag>[],
): (texts: string[], at: number) => Phrase<Tag> | undefined {
  const known = new Map<string, Phrase<Tag>[]>();
  return (texts, at) => {
    const word = texts[at]!;
    if (word === "" || word === "," || word === "=" || word.length > LONGEST_WORD) return undefined;
    let phrases = known.get(word);
    if (!phrases) {
      if (known.size > MOST_REMEMBERED) known.clear();
      known.set(word, phrases = search(word));
      if (phrases.length > 1) phrases.sort((a, b) => b.rest.length - a.rest.length);
    }
    for (let i = 0; i < phrases.length; i++) {
      const { rest } = phrases[i]!;
      let matched = 0;
      while (matched < rest.length && rest[matched] === texts[at + 1 + matched]) matched++;
      if (matched === rest.length) return phrases[i];
    }
    return undefined;
  };
}

/** The longest lexicon phrase that begins at `texts[at]`. The texts are lowercase. */
export const phraseAt: (texts: string[], at: number) => Phrase | undefined = finder((word) => {
  const phrases: Phrase[] = [];
  collectVerbs(word, word, phrases);
  wordRows.collect(word, word, undefined, phrases);
  if (phrases.length === 0 && /^(?:re|auto)-/.test(word)) {
    collectVerbs(word.slice(word.indexOf("-") + 1), word, phrases);
  }
  return phrases;
});

/** The roles of one word. */
export function rolesOfWord(word: string): readonly Role[] {
  return phraseAt([word], 0)?.roles ?? [];
}

/** Tries each base form that the word could be an inflection of. */
function collectVerbs(word: string, spelling: string, phrases: Phrase[]): void {
  verbRows.collect(word, spelling, "base", phrases);
  if (Object.hasOwn(IRREGULAR_PARTICIPLES, word)) {
    verbRows.collect(IRREGULAR_PARTICIPLES[word]!, spelling, "participle", phrases);
  }
  const ending = /(?:ing|ied|ies|ed|es|s)$/.exec(word)?.[0];
  if (!ending || word.length - ending.length < 2) return;
  const stem = word.slice(0, -ending.length);
  const form = ending === "ing" ? "gerund" : ending.endsWith("d") ? "participle" : "third";
  verbRows.collect(ending.startsWith("ie") ? `${stem}y` : stem, spelling, form, phrases);
  if (ending !== "s" && !ending.startsWith("ie")) verbRows.collect(`${stem}e`, spelling, form, phrases);
  if (form !== "third" && stem.at(-1) === stem.at(-2)) verbRows.collect(stem.slice(0, -1), spelling, form, phrases);
}

const topicAt = finder((word) => {
  const phrases: Phrase<keyof typeof TOPICS>[] = [];
  topicRows.collect(word, word, undefined, phrases);
  return phrases;
});

/** The topics that a heading or label names. In running text, only phrases of several words count. */
export function topicsIn(texts: string[], isLabel: boolean): Topic[] {
  const found: Topic[] = [];
  for (let at = 0; at < texts.length; at++) {
    const phrase = topicAt(texts, at);
    if (phrase && (isLabel || phrase.rest.length > 0)) found.push(...phrase.roles);
    at += phrase?.rest.length ?? 0;
  }
  return found;
}
