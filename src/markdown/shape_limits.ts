import { Blocked } from "../blocked.ts";
import { LIMITS } from "../limits.ts";
import type { Block } from "./blocks.ts";
import type { Outline } from "./outline.ts";
import { Source } from "./source.ts";

/** A `](` that no plain address closes. The parser looks to the paragraph's end for each. */
const OPEN_LINK = /\]\((?![^\s()<>]{0,2000}(?: "[^"]{0,200}")?\))/g;

function refuse(text: string, offset: number, excess: string): never {
  const { line } = new Source(text).place(offset);
  throw new Blocked(`At line ${line}, ${excess}. Split it, or move it to a file of its own.`);
}

/** Refuses the paragraphs on which the Markdown parser takes quadratic time. */
export function enforceShapeLimits({ text, leaves, blocks }: Outline): void {
  const lazy = blocks.find(({ lazyLines }) => lazyLines > LIMITS.lazyLinesPerBlock);
  if (lazy) {
    refuse(text, lazy.start, `a list item or quote is past the limit of ${LIMITS.lazyLinesPerBlock} unindented lines`);
  }
  let rescanned = 0;
  for (const { start, end } of leaves) {
    if (end - start <= LIMITS.bracketDepth) continue;
    const paragraph = text.slice(start, end);
    const brackets = paragraph.match(/[[\]]/g) ?? [];
    if (brackets.length > LIMITS.bracketsPerParagraph) {
      refuse(text, start, `a paragraph is past the limit of ${LIMITS.bracketsPerParagraph} square brackets`);
    }
    let depth = 0;
    for (const bracket of brackets) {
      depth = Math.max(0, depth + (bracket === "[" ? 1 : -1));
      if (depth > LIMITS.bracketDepth) {
        refuse(text, start, `brackets nest deeper than the limit of ${LIMITS.bracketDepth}`);
      }
    }
    const openLinks = brackets.length > 0 ? paragraph.match(OPEN_LINK)?.length ?? 0 : 0;
    const tickRuns = paragraph.includes("``") ? new Set(paragraph.match(/``+/g)).size : 0;
    if ((rescanned += (openLinks + tickRuns) * paragraph.length) > LIMITS.rescannedCharacters) {
      refuse(text, start, "the text is past the limit on unclosed links and runs of backticks");
    }
  }
}

/** Counts what the parser is given of one file. Its time and memory go by lines and marks, and not by bytes. */
export class ParserBudget {
  #lines = 0;
  #marks = 0;

  constructor(private readonly text: string) {}

  /** Throws `Blocked` if a block, which the parser would get as `markdown`, is too much. */
  spend(markdown: string, { start: offset, nesting }: Block): void {
    let lines = 1;
    for (let at = -1; (at = markdown.indexOf("\n", at + 1)) >= 0;) lines++;
    // A level of nesting costs about a third of a line.
    this.#lines += lines + nesting / 3;
    this.#marks += markdown.length - markdown.replace(/[`[\]|\\>]+/g, "").length;
    const cells = markdown.length > LIMITS.cellsPerBlock ? markdown.split("|").length : 0;
    if (lines > LIMITS.linesPerBlock) {
      refuse(this.text, offset, `a block is past the limit of ${LIMITS.linesPerBlock} lines`);
    }
    if (cells > LIMITS.cellsPerBlock) {
      refuse(this.text, offset, `a block is past the limit of ${LIMITS.cellsPerBlock} table cells`);
    }
    if (this.#lines > LIMITS.parsedLines) {
      refuse(
        this.text,
        offset,
        `the text around possible skill names is past the limit of ${LIMITS.parsedLines} lines`,
      );
    }
    if (this.#marks > LIMITS.parsedMarks) {
      refuse(
        this.text,
        offset,
        `the text around possible skill names is past the limit of ${LIMITS.parsedMarks} Markdown marks`,
      );
    }
  }
}
