import { insideOf } from "../markdown/fences.ts";
import { codeSpansIn } from "../markdown/inlines.ts";
import type { Passage } from "../markdown/passages.ts";
import { linesOf, type Span, spanAt } from "../markdown/source.ts";
import { countUpTo, remember } from "../values.ts";
import type { Candidate } from "./candidates.ts";
import { classOf } from "./features/word_classes.ts";
import { type Sentence, splitSentences, type Token, tokenize } from "./tokens.ts";

/** The words that stand over a passage, and say how to take it. Each is a list of tokens. */
export interface Setting {
  heading: string[];
  /** The headings above that one, the file's title aside. */
  outerHeading: string[];
  /** The end of the paragraph that introduces its list, table, quote or fence. */
  leadIn: string[];
  /** The start of that paragraph, where that is another sentence, and the lead-in of the list that holds it. */
  outerLeadIn: string[];
  /** A cell's column header. */
  header: string[];
  /** The other headers of its table. */
  otherHeaders: string[];
}

/** Where a name stands. The names of one list ("`a`, `b` or `c`") share a place, so what is said of one is said of each. */
export interface Place {
  passage: Passage;
  sentence: Span;
  setting: Setting;
  /** The tokens of its sentence before and after the name or list. */
  left: string[];
  right: string[];
  /** The sentence, line of a fence or cells before. */
  previous: string[];
  /** The sentence, line of a fence or cells after. */
  next: string[];
  /** The first sentence of its passage, where that is neither this one nor the one before. */
  opening: string[];
  /** The first name of the list, whose marks stand for all. */
  first: Candidate;
  /** How many names the list has, those that are no candidates included. */
  length: number;
  isOwnName: boolean;
  /** It stands between quotation marks, with other words. */
  isQuoted: boolean;
}

/** A candidate in its place. */
export interface Mention {
  candidate: Candidate;
  place: Place;
  /** The address of the link whose label holds it. */
  address?: string;
}

const REACH = 40;
const NAME_SHAPES = ["<name>", "<word>", "<call>", "<compound>", "<skill-path>", "<tool-call>", "<self>"];
/** What may stand between two names of a list. */
const JOINER =
  /^(?:\*\* |" )?(?:skills? )?(?:\([^()]*\) )?(?:(?:, )?(?:and |or |nor |and \/ or )(?:then )?|, (?:then )?|[/+&→] )(?:the )?(?:\*\* |" )?$/;

/** Finds the place of each candidate. Both lists are in file order. */
export function mentionsOf(
  text: string,
  passages: Passage[],
  candidates: Candidate[],
  ownNames: readonly string[],
): Mention[] {
  const reader = new PlaceReader(text, ownNames);
  const starts = candidates.map(({ start }) => start);
  const within = ({ start, end }: Span): Candidate[] =>
    candidates.slice(countUpTo(starts, start - 1), countUpTo(starts, end - 1));
  return passages.flatMap((passage) => {
    const held = within(passage);
    return held.length === 0 ? [] : reader.read(passage, held);
  });
}

class PlaceReader {
  readonly #sentences = new Map<Passage, Sentence[]>();
  readonly #settings = { introduced: new Map<unknown, Setting>(), alone: new Map<unknown, Setting>() };

  constructor(private readonly text: string, private readonly ownNames: readonly string[]) {}

  read(passage: Passage, candidates: Candidate[]): Mention[] {
    const mentions: Mention[] = [];
    const lines = passage.kind === "fence" ? linesOfFence(this.text, passage) : undefined;
    const spans: Span[] = lines ?? this.#sentencesOf(passage);
    const tokensAt = (index: number): Token[] => {
      const span = spans[index];
      if (!span || !lines) return (span as Sentence | undefined)?.tokens ?? [];
      return tokenize(this.text, span, codeSpansIn(this.text, span), this.ownNames);
    };
    const cells = passage.row ?? [];
    const column = cells.indexOf(passage);
    let at = 0;
    for (const [index, sentence] of spans.entries()) {
      while (at < candidates.length && candidates[at]!.start < sentence.start) at++;
      const from = at;
      while (at < candidates.length && candidates[at]!.start < sentence.end) at++;
      if (at === from) continue;
      const previous = index > 0
        ? wordsOf(tokensAt(index - 1))
        : this.#wordsOfAll(cells.slice(Math.max(0, column - 3), Math.max(0, column)));
      const next = index + 1 < spans.length
        ? wordsOf(tokensAt(index + 1))
        : this.#wordsOfAll(cells.slice(column + 1, column + 3));
      const around = {
        passage,
        sentence: { start: sentence.start, end: sentence.end },
        previous: previous.slice(-REACH),
        next: next.slice(0, REACH / 2),
        opening: index > 1 ? wordsOf(tokensAt(0).slice(0, REACH / 2)) : [],
      };
      this.#placeIn(tokensAt(index), candidates.slice(from, at), around, mentions);
    }
    return mentions;
  }

  #placeIn(
    tokens: Token[],
    candidates: Candidate[],
    around: Omit<Place, "setting" | "left" | "right" | "first" | "length" | "isOwnName" | "isQuoted">,
    mentions: Mention[],
  ): void {
    const words = wordsOf(tokens);
    const starts = tokens.map(({ start }) => start);
    const quotes = tokens.filter(({ text }) => text === '"').map(({ start }) => start);
    let list: { from: number; to: number; length: number; places: Map<boolean, Place> } | undefined;
    let last: Mention & { index: number } | undefined;
    for (const candidate of candidates) {
      const index = countUpTo(starts, candidate.start) - 1;
      if (index < 0) continue;
      // A link has the name twice. Its label is the place to show, and its address says what it is.
      if (last?.index === index && last.candidate.name === candidate.name) {
        if (candidate.sign === "file" || candidate.sign === "folder") last.candidate.sign = candidate.sign;
        continue;
      }
      if (!list || index > list.to) list = { ...listAround(words, index), places: new Map() };
      const { from, to, length, places } = list;
      const isOwnName = this.ownNames.includes(candidate.name);
      const place = remember(places, isOwnName, () => ({
        ...around,
        setting: this.#settingOf(
          around.passage,
          [...words.slice(Math.max(0, from - REACH), from), words[to + 1] ?? ""].some((word) => /^[a-z]/.test(word)),
        ),
        left: words.slice(Math.max(0, from - REACH), from),
        right: words.slice(to + 1, to + 1 + REACH),
        first: candidate,
        length,
        isOwnName,
        isQuoted: countUpTo(quotes, candidate.start) % 2 === 1 && candidate.wrap !== "quote",
      }));
      last = { candidate, place, index };
      const link = spanAt(around.passage.inlines, candidate.start);
      const isLabel = link?.address && link.inner.start <= candidate.start && candidate.start < link.inner.end;
      mentions.push({
        candidate,
        place,
        address: isLabel ? this.text.slice(link.address!.start, link.address!.end) : undefined,
      });
    }
  }

  #sentencesOf(passage: Passage): Sentence[] {
    return remember(
      this.#sentences,
      passage,
      () => splitSentences(this.text, passage, tokenize(this.text, passage, passage.inlines, this.ownNames)),
    );
  }

  /** The opening words of each passage, with a border between. */
  #wordsOfAll(passages: (Passage | undefined)[]): string[] {
    return passages.flatMap((passage) =>
      passage ? [...wordsOf(this.#sentencesOf(passage)[0]?.tokens.slice(0, 12) ?? []), "|"] : []
    ).slice(0, -1);
  }

  /**
   * Whether the paragraph above a list or quote introduces it. A finished sentence that points to nothing below, such as
   * "Don't run `a`.", says nothing of an item that has words of its own.
   */
  #introduces(above: Passage, { kind }: Passage, hasOwnWords: boolean): boolean {
    const words = wordsOf(this.#sentencesOf(above).at(-1)?.tokens.slice(-REACH) ?? []).filter((word) => word !== "**");
    const isFinished = /^[.!]$/.test(words.at(-1) ?? "") && !words.some((word) => classOf(word) === "pointer");
    return !isFinished || !hasOwnWords || kind !== "paragraph";
  }

  #settingOf(passage: Passage, hasOwnWords: boolean): Setting {
    const { heading, header, series } = passage;
    const leadIn = passage.leadIn && this.#introduces(passage.leadIn, passage, hasOwnWords)
      ? passage.leadIn
      : undefined;
    // The items of a list, and the cells of a column, share all this.
    return remember(this.#settings[leadIn ? "introduced" : "alone"], passage.item || header ? series : passage, () => {
      const sentences = leadIn ? this.#sentencesOf(leadIn) : [];
      const titled = (above?: Passage): Passage | undefined => above && above.level! > 1 ? above : undefined;
      const outer = leadIn?.leadIn ? this.#sentencesOf(leadIn.leadIn).at(-1) : undefined;
      return {
        heading: heading && !titled(heading) ? ["<title>"] : this.#wordsOfAll([heading]),
        outerHeading: this.#wordsOfAll([titled(heading?.heading?.heading), titled(heading?.heading)]),
        leadIn: wordsOf(sentences.at(-1)?.tokens.slice(-REACH) ?? []),
        outerLeadIn: wordsOf([
          ...outer?.tokens.slice(-REACH / 2) ?? [],
          ...sentences.length > 1 ? sentences[0]!.tokens.slice(0, REACH / 2) : [],
        ]),
        header: this.#wordsOfAll([header]),
        otherHeaders: this.#wordsOfAll(header?.row?.filter((other) => other !== header).slice(0, 4) ?? []),
      };
    });
  }
}

function wordsOf(tokens: Token[]): string[] {
  return tokens.map(({ text }) => text);
}

/** The run of joined names that the token at `index` is one of. */
function listAround(words: string[], index: number): { from: number; to: number; length: number } {
  const neighbour = (at: number, step: 1 | -1): number | undefined => {
    for (let other = at + 2 * step; other >= 0 && other < words.length && Math.abs(other - at) < 14; other += step) {
      if (!NAME_SHAPES.includes(words[other]!)) continue;
      if (JOINER.test(`${words.slice(Math.min(at, other) + 1, Math.max(at, other)).join(" ")} `)) return other;
    }
    return undefined;
  };
  const list = { from: index, to: index, length: 1 };
  if (!NAME_SHAPES.includes(words[index]!)) return list;
  for (let other; (other = neighbour(list.from, -1)) !== undefined; list.length++) list.from = other;
  for (let other; (other = neighbour(list.to, 1)) !== undefined; list.length++) list.to = other;
  return list;
}

/** The lines between a fence's delimiters that have words, without their indentation. */
function linesOfFence(text: string, fence: Passage): Span[] {
  return linesOf(text, insideOf(text, fence)).flatMap(({ start, end }) => {
    const line = text.slice(start, end);
    const lead = /^[\s>]*/.exec(line)![0].length;
    return lead === line.length ? [] : [{ start: start + lead, end: start + line.trimEnd().length }];
  });
}
