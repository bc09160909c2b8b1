import { FILLER } from "../../markdown/comments.ts";
import type { Markdown } from "../../markdown/markdown.ts";
import { type Section, sectionsOf } from "../../markdown/sections.ts";
import type { Span } from "../../markdown/source.ts";

/** A paragraph or list item, on one line and without its marker. */
export interface Statement {
  text: string;
  start: number;
  kind: "paragraph" | "bullet" | "numbered" | "checkbox";
  isNested: boolean;
  isQuoted: boolean;
  /** The titles of the sections that hold it, the nearest first, and before them the label that introduces its list. */
  under: string[];
}

/** A file, as a digest draws on it. */
export interface Page {
  markdown: Markdown;
  sections: Section[];
  statements: Statement[];
}

/** A full stop that ends a sentence: not one of an abbreviation, a number or a file name. */
const SENTENCE_END = /(?<!\b(?:e\.g|i\.e|etc|vs|cf|\d))[.!?](?:\*\*|["')])*(?= +[^a-z ])/g;

/** Lists what a file says, with the sections in which it says it. */
export function pageOf(markdown: Markdown): Page {
  const { text, leaves, source } = markdown;
  const sections = sectionsOf(markdown);
  const statements: Statement[] = [];
  let titles: Section[] = [];
  let next = 0;
  let label: string | undefined;
  for (const leaf of leaves) {
    for (; next < sections.length && sections[next]!.headingStart <= leaf.start; next++) {
      titles = [sections[next]!, ...titles.filter(({ level }) => level < sections[next]!.level)];
      label = undefined;
    }
    const written = text.slice(leaf.contentStart, leaf.end).trimEnd();
    // Tags, images and link definitions say nothing, and a line with a comment in it is not as the source has it.
    if (leaf.kind !== "paragraph" || /^[|<]|^!\[|^\[[^\]]*\]:/.test(written) || written.includes(FILLER)) continue;
    const { item: kind = "paragraph", depth, isQuoted } = leaf;
    const words = flatten(source.text, { start: leaf.contentStart, end: leaf.contentStart + written.length });
    const under = titles.filter(({ level }) => level > 1).map(({ title }) => title);
    const isNested = depth > Number(kind !== "paragraph") + Number(isQuoted);
    if (kind === "paragraph" && !isNested) label = undefined;
    if (words) {
      statements.push({
        text: words,
        start: leaf.start,
        kind,
        isNested,
        isQuoted,
        under: label ? [label, ...under] : under,
      });
    }
    if (kind === "paragraph" && words.length < 80 && /:\**$|^\*\*[^*]+\*\*$/.test(words)) {
      label = words.replace(/[*:]/g, "");
    }
  }
  return { markdown, sections, statements };
}

function flatten(text: string, { start, end }: Span): string {
  return text.slice(start, end).replace(/\n[ \t>]*/g, " ").replace(/[ \t]+/g, " ").trim();
}

/** The sentences of one line of text. A bold title stays with the sentence after it. */
export function sentencesOf(text: string): string[] {
  const sentences: string[] = [];
  let start = 0;
  for (const end of text.slice(0, 4000).matchAll(SENTENCE_END)) {
    const sentence = text.slice(start, end.index + end[0].length).trim();
    const isOpen = (mark: string): boolean => sentence.split(mark).length % 2 === 0;
    if (isOpen("`") || isOpen("**") || isOpen('"') || /^\*\*[^*]{1,40}\*\*\.?$/.test(sentence)) continue;
    sentences.push(sentence);
    start = end.index + end[0].length;
  }
  return [...sentences, text.slice(start).trim()].filter(Boolean);
}
