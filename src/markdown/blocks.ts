import type { ScannedLine } from "./line_scanner.ts";
import type { Span } from "./source.ts";

/** Whole lines that the parser reads the same without their neighbours; a table row needs its head. */
export interface Block extends Span {
  kind: "heading" | "paragraph" | "item" | "table-head" | "row" | "other";
  /** The index of the first block of its list or table; otherwise its own. */
  first: number;
  /** A heading's level. */
  level: number | undefined;
  hasTable: boolean;
  lazyLines: number;
  /** Its lines' levels of nesting beyond the second, added up. */
  nesting: number;
}

/** Gathers scanned lines into blocks. */
export class BlockCutter {
  readonly blocks: Block[] = [];
  #previousLineStart = 0;
  #leastItemIndent = 0;

  add(line: ScannedLine, span: Span, raw: string): void {
    const last = this.blocks.at(-1);
    if (line.opens === "item") this.#addItem(span, raw.search(/\S/));
    else if (line.opens === "quote") this.#start("other", span);
    else if (line.depth > 0 || line.kind === "more-text") last!.end = span.end;
    else if (line.kind === "text") this.#start("paragraph", span);
    else if (line.kind === "heading") this.#start("heading", span).level = /^#+/.exec(line.content)![0].length;
    else if (line.kind === "underline") {
      Object.assign(last!, { kind: "heading", level: line.content[0] === "=" ? 1 : 2, end: span.end });
    } else if (line.kind === "table-rule") this.#addTableHead(last!, span);
    else if (line.kind === "row") this.#start("row", span, last!.first);
    else if (line.kind !== "blank") this.#start("other", span);
    if (line.kind === "table-rule") this.blocks.at(-1)!.hasTable = true;
    if (line.isLazy) last!.lazyLines++;
    if (line.depth > 2) this.blocks.at(-1)!.nesting += line.depth - 2;
    this.#previousLineStart = span.start;
  }

  #addItem(span: Span, indent: number): void {
    const last = this.blocks.at(-1);
    if (last?.kind !== "item") {
      this.#leastItemIndent = indent;
      this.#start("item", span);
    } else if (indent > this.#leastItemIndent + 1) {
      // Cut loose, this item could fall inside an earlier one.
      last.end = span.end;
    } else {
      this.#leastItemIndent = Math.min(indent, this.#leastItemIndent);
      this.#start("item", span, last.first);
    }
  }

  /** The header is the last line of the paragraph above the rule. */
  #addTableHead(paragraph: Block, rule: Span): void {
    if (paragraph.start === this.#previousLineStart) this.blocks.pop();
    else paragraph.end = this.#previousLineStart - 1;
    this.#start("table-head", { start: this.#previousLineStart, end: rule.end });
  }

  #start(kind: Block["kind"], { start, end }: Span, first = this.blocks.length): Block {
    const block: Block = { kind, start, end, first, level: undefined, hasTable: false, lazyLines: 0, nesting: 0 };
    this.blocks.push(block);
    return block;
  }
}
