import type { Source, Span } from "./source.ts";

/** A place as editors show it: from 1, with the column in code points. Without a column, it is a whole line. */
export interface Position {
  line: number;
  column?: number;
}

/** `end` is not part of it. */
export interface Range {
  start: Position;
  end: Position;
}

/** A sentence as the source has it, and where in it the words in question are. */
export interface Quote {
  text: string;
  marked: Span;
}

/** Some words of a file. */
export interface Location {
  /** From the root. */
  path: string;
  range: Range;
  quote?: Quote;
}

/** The location of `words`, quoted with their `sentence`. */
export function locate(path: string, source: Source, words: Span, sentence: Span): Required<Location> {
  const excerpt = source.excerpt(sentence, words.start);
  const marked = { start: words.start - excerpt.start, end: words.end - excerpt.start };
  return {
    path,
    range: { start: source.place(words.start), end: source.place(words.end) },
    quote: { text: source.slice(excerpt), marked },
  };
}

/** The location of `words`, quoted with their line. */
export function locateInLine(path: string, source: Source, words: Span): Required<Location> {
  let { start, end } = source.lineAround(words.start);
  while (start < words.start && " \t".includes(source.text[start]!)) start++;
  return locate(path, source, words, { start, end: Math.max(end, words.end) });
}

/** A whole line. */
export function lineOf(path: string, line: number): Location {
  return { path, range: { start: { line }, end: { line } } };
}
