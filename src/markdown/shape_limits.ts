import { Blocked } from "../blocked.ts";
import { LIMITS } from "../limits.ts";
import type { Outline } from "./outline.ts";
import { linesOf, Source, type Span } from "./source.ts";

/** Refuses the shapes on which the Markdown parser takes quadratic time. */
export function enforceShapeLimits({ text, blocks, prose }: Outline): void {
  const refuse = (span: Span, excess: string): never => {
    const { line } = new Source(text).place(span.start);
    throw new Blocked(`The block at line ${line} ${excess}. Split it, or move it to a file of its own.`);
  };
  for (const block of blocks) {
    if (block.end - block.start > LIMITS.linesPerBlock && linesOf(text, block).length > LIMITS.linesPerBlock) {
      refuse(block, `is longer than the limit of ${LIMITS.linesPerBlock} lines`);
    }
  }
  for (const span of prose) {
    if (span.end - span.start <= LIMITS.bracketDepth) continue;
    const brackets = text.slice(span.start, span.end).match(/[[\]]/g) ?? [];
    if (brackets.length > LIMITS.bracketsPerParagraph) {
      refuse(span, `has more than the limit of ${LIMITS.bracketsPerParagraph} square brackets`);
    }
    let depth = 0;
    for (const bracket of brackets) {
      depth = Math.max(0, depth + (bracket === "[" ? 1 : -1));
      if (depth > LIMITS.bracketDepth) refuse(span, `nests brackets deeper than the limit of ${LIMITS.bracketDepth}`);
    }
  }
}
