import type { Span } from "./source.ts";

/** Stands where a comment stood before text on its line. Spaces there would turn that text into indented code. */
const FILLER = "\u200b";

/** Blanks out HTML comments line by line, keeping every offset. */
export class CommentMask {
  readonly comments: Span[] = [];
  readonly #lastClose: number;

  constructor(private readonly text: string) {
    this.#lastClose = text.lastIndexOf("-->");
  }

  /** The line without its comments. Lines must come in order; a comment cannot open inside a fence. */
  apply(line: Span, isInFence: boolean): string {
    const content = this.text.slice(line.start, line.end);
    const carried = (this.comments.at(-1)?.end ?? 0) - line.start;
    if (carried <= 0 && (isInFence || !content.includes("<!--"))) return content;

    const hidden: Span[] = carried > 0 ? [{ start: 0, end: Math.min(carried, content.length) }] : [];
    const marks = /`[^`]*`|<!--/g;
    marks.lastIndex = Math.max(carried, 0);
    for (let mark; (mark = marks.exec(content));) {
      const start = line.start + mark.index;
      if (mark[0] !== "<!--" || start + 2 > this.#lastClose) continue;
      const end = this.text.indexOf("-->", start + 2) + 3;
      this.comments.push({ start, end });
      marks.lastIndex = Math.min(end - line.start, content.length);
      hidden.push({ start: mark.index, end: marks.lastIndex });
    }
    const spaced = blankOut(content, hidden, " ");
    return spaced.slice(hidden[0]?.start).trim() ? blankOut(content, hidden, FILLER) : spaced;
  }
}

function blankOut(content: string, spans: Span[], filler: string): string {
  let result = "";
  for (const { start, end } of spans) result += content.slice(result.length, start) + filler.repeat(end - start);
  return result + content.slice(result.length);
}
