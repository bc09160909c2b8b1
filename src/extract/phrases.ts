import { lazy, remember } from "../values.ts";
import { PARTICIPLES, TOPICS, VERBS, WORDS } from "./lexicon.ts";

export type Verb = keyof typeof VERBS;
export type Role = Verb | keyof typeof WORDS;
/** `step` has no phrase: it is the topic of a numbered heading. */
export type Topic = keyof typeof TOPICS | "step";
export type VerbForm = "base" | "third" | "gerund" | "participle";

/** Whether a verb hands work to what stands after "to". */
export function isHanding(verbs: readonly Verb[]): boolean {
  return verbs.some((verb) => verb === "hand" || verb === "delegate" || verb === "leave");
}

/** What the lexicon says of a phrase. */
export interface Entry {
  roles: Role[];
  /** The forms of a verb that it can be: "run" is both base and participle. */
  forms: VerbForm[];
}

/** Phrases, with the greatest length in words of those that begin with each word. */
class PhraseTable<T> {
  readonly entries = new Map<string, T>();
  readonly #longest = new Map<string, number>();

  entry(phrase: string, make: () => T): T {
    if (phrase.includes(" ")) {
      const words = phrase.split(" ");
      this.#longest.set(words[0]!, Math.max(words.length, this.#longest.get(words[0]!) ?? 1));
    }
    return remember(this.entries, phrase, make);
  }

  /** The longest phrase that begins at `words[at]`. */
  match(words: string[], at: number): { value: T; length: number } | undefined {
    for (let length = Math.min(this.#longest.get(words[at]!) ?? 1, words.length - at); length > 0; length--) {
      const value = this.entries.get(length === 1 ? words[at]! : words.slice(at, at + length).join(" "));
      if (value) return { value, length };
    }
    return undefined;
  }
}

/** The phrases of one lexicon row. */
export function phrasesOf(row: string): string[] {
  return row.split(/,\s+/);
}

/** Each form of a verb phrase; only its first word changes. */
export function formsOf(phrase: string): [string, VerbForm][] {
  const verb = phrase.split(" ", 1)[0]!;
  const rest = phrase.slice(verb.length);
  const doubles = /^(?:re)?[^aeiou]*[aeiou][bgmnpt]$|mit$|fer$|^begin$/.test(verb) && verb !== "offer";
  const stem = doubles ? verb + verb.at(-1) : verb.replace(/([^e])e$/, "$1");
  const iStem = /[^aeiou]y$/.test(verb) ? `${verb.slice(0, -1)}ie` : undefined;
  const third = iStem ? `${iStem}s` : /(?:s|x|ch|sh|o)$/.test(verb) ? `${verb}es` : `${verb}s`;
  const participles = PARTICIPLES[verb]?.split(", ") ?? [iStem ? `${iStem}d` : `${stem}ed`];
  return [
    [phrase, "base"],
    [third + rest, "third"],
    [`${stem}ing${rest}`, "gerund"],
    ...participles.map((participle): [string, VerbForm] => [participle + rest, "participle"]),
  ];
}

const words = lazy(() => {
  const table = new PhraseTable<Entry>();
  const blank = (): Entry => ({ roles: [], forms: [] });
  for (const [role, row] of Object.entries(VERBS)) {
    for (const phrase of phrasesOf(row)) {
      for (const [spelling, form] of formsOf(phrase)) {
        const entry = table.entry(spelling, blank);
        entry.roles.push(role as Verb);
        entry.forms.push(form);
      }
    }
  }
  for (const [role, row] of Object.entries(WORDS)) {
    for (const phrase of phrasesOf(row)) table.entry(phrase, blank).roles.push(role as Role);
  }
  return table;
});

const topics = lazy(() => {
  const table = new PhraseTable<Topic[]>();
  for (const [topic, row] of Object.entries(TOPICS)) {
    for (const phrase of phrasesOf(row)) table.entry(phrase, () => []).push(topic as Topic);
  }
  return table;
});

/** The longest lexicon phrase that begins at `texts[at]`. The texts are lowercase. */
export function matchPhrase(texts: string[], at: number): { value: Entry; length: number } | undefined {
  const match = words().match(texts, at);
  if (match) return match;
  const prefixed = /^(?:re|auto)-(.+)/.exec(texts[at]!);
  const verb = prefixed && words().entries.get(prefixed[1]!);
  return verb?.forms.length ? { value: verb, length: 1 } : undefined;
}

/** The topics that a heading or label names. In running text, only phrases of several words count. */
export function topicsIn(texts: string[], isLabel: boolean): Topic[] {
  const found: Topic[] = [];
  for (let at = 0; at < texts.length;) {
    const match = topics().match(texts, at);
    if (match && (isLabel || match.length > 1)) found.push(...match.value);
    at += match?.length ?? 1;
  }
  return found;
}
