import { lineAt, type Span } from "./source.ts";

/** Stands where a comment stood before text on its line. Spaces there would change how that text is nested. */
export const FILLER = "\u200b";

/** Blanks out HTML comments line by line, keeping every offset. */
export class CommentMask {
  readonly comments: Span[] = [];
  #nextClose = 0;

  constructor(private readonly text: string) {}

  /** Whether a comment from an earlier line goes on at this offset. */
  covers(offset: number): boolean {
    return offset < (this.comments.at(-1)?.end ?? 0);
  }

  /** The line without its comments. Lines must come in order. */
  apply(line: Span): string {
    const content = this.text.slice(line.start, line.end);
    const carried = (this.comments.at(-1)?.end ?? 0) - line.start;
    if (carried <= 0 && !content.includes("<!--")) return content;

    const hidden: Span[] = carried > 0 ? [{ start: 0, end: Math.min(carried, content.length) }] : [];
    const firstMark = content.search(/[^\s>*+-]/);
    const marks = /`[^`]*`|<!--/g;
    marks.lastIndex = Math.max(carried, 0);
    for (let mark; (mark = marks.exec(content));) {
      const start = line.start + mark.index;
      const end = mark[0] === "<!--" ? this.#endOf(start, mark.index === firstMark) : undefined;
      if (end === undefined) continue;
      this.comments.push({ start, end });
      marks.lastIndex = Math.min(end - line.start, content.length);
      hidden.push({ start: mark.index, end: marks.lastIndex });
    }
    const spaced = blankOut(content, hidden, " ");
    return spaced.slice(hidden[0]?.start).trim() ? blankOut(content, hidden, FILLER) : spaced;
  }

  /** Where the comment ends. A stray `<!--` has no end, though an arrow or another comment's `-->` follows. */
  #endOf(start: number, beginsLine: boolean): number | undefined {
    const { text } = this;
    if (this.#nextClose >= 0 && this.#nextClose < start + 2) this.#nextClose = text.indexOf("-->", start + 2);
    if (this.#nextClose < 0) return undefined;
    const nextOpening = text.indexOf("<!--", start + 4);
    if (nextOpening >= 0 && nextOpening + 2 < this.#nextClose) return undefined;
    const end = this.#nextClose + 3;
    if (!/\n[ \t>]*(?:\n|```)/.test(text.slice(start, end))) return end;
    return beginsLine && text.slice(end, lineAt(text, end).end).trim() === "" ? end : undefined;
  }
}

function blankOut(content: string, spans: Span[], filler: string): string {
  let result = "";
  for (const { start, end } of spans) result += content.slice(result.length, start) + filler.repeat(end - start);
  return result + content.slice(result.length);
}
