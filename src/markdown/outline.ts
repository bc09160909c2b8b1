import { CommentMask } from "./comments.ts";
import { LineScanner, type ScannedLine } from "./line_scanner.ts";
import { NestedFences } from "./nested_fences.ts";
import { linesOf, type Span } from "./source.ts";

/** Whole lines that the parser reads the same without their neighbours; a table row needs its head. */
export interface Block extends Span {
  kind: "heading" | "paragraph" | "item" | "table-head" | "row" | "indented" | "other";
  /** The index of the first block of its list or table; otherwise its own. */
  first: number;
  /** A heading's level. */
  level: number | undefined;
  hasTable: boolean;
  lazyLines: number;
  /** Its lines' levels of nesting beyond the second, added up. */
  nesting: number;
}

/** A fenced code block at any depth, from its opening line to its closing one. */
export interface Fence extends Span {
  language: string;
}

/** A file's body, cut into blocks without parsing it. */
export interface Outline {
  /** The file's text with its comments blanked out and its nested fences defused. */
  text: string;
  blocks: Block[];
  fences: Fence[];
  comments: Span[];
  /** Paragraphs, headings and table rows at any depth. */
  prose: Span[];
  /** The targets of reference links, by lowercase label. */
  definitions: Map<string, Span>;
}

/** Outlines `text` from `bodyStart` on, in time proportional to its length. */
export function outlineOf(text: string, bodyStart: number): Outline {
  const scanner = new LineScanner();
  const mask = new CommentMask(text);
  const nested = new NestedFences(text);
  const cutter = new Cutter();
  const outline: Outline = {
    text,
    blocks: cutter.blocks,
    fences: [],
    comments: mask.comments,
    prose: [],
    definitions: new Map(),
  };
  const masked: string[] = [];
  for (const span of linesOf(text, { start: bodyStart, end: text.length })) {
    const raw = nested.defuse(mask.apply(span, scanner.isInFence), span.start);
    masked.push(raw);
    const line = scanner.scan(raw);
    if (line.kind === "fence" && ["```markdown", "```md"].includes(line.content)) nested.lookInside(span);
    cutter.add(line, span, raw);
    noteLeaf(outline, line, span, raw);
  }
  if (mask.comments.length > 0 || nested.hasAny) {
    outline.text = (text.slice(0, bodyStart) + masked.join("\n")).padEnd(text.length, "\n");
  }
  return outline;
}

function noteLeaf({ text, fences, prose, definitions }: Outline, line: ScannedLine, span: Span, raw: string): void {
  if (line.kind === "fence") fences.push({ ...span, language: /[\w-]+|$/.exec(line.content)![0].toLowerCase() });
  else if (line.kind === "in-fence") fences.at(-1)!.end = span.end;
  else if (line.kind === "more-text") prose.at(-1)!.end = span.end;
  else if (line.kind === "text" || line.kind === "heading" || line.kind === "row") prose.push(span);
  else if (line.kind === "table-rule") {
    // The line above was the table's header, and no part of the paragraph before it.
    const paragraph = prose.at(-1)!;
    const start = text.lastIndexOf("\n", paragraph.end - 1) + 1;
    if (start > paragraph.start) {
      prose.splice(-1, 1, { start: paragraph.start, end: start - 1 }, { start, end: paragraph.end });
    }
  }

  const definition = line.content[0] === "[" && line.kind.endsWith("text") &&
    /^\[([^\][]+)\]: *<?([^\s>]+)/.exec(line.content);
  if (definition) {
    const start = span.start + raw.indexOf(definition[2]!, raw.indexOf("]:"));
    definitions.set(definition[1]!.toLowerCase(), { start, end: start + definition[2]!.length });
  }
}

/** Gathers scanned lines into blocks. */
class Cutter {
  readonly blocks: Block[] = [];
  #previousLineStart = 0;
  #previousLineIsIndented = false;
  #leastItemIndent = 0;

  add(line: ScannedLine, span: Span, raw: string): void {
    const last = this.blocks.at(-1);
    if (line.opens === "item") this.#addItem(span, raw.search(/\S/));
    else if (line.opens === "quote") this.#start("other", span);
    else if (line.depth > 0 || line.kind === "more-text" || line.kind === "in-fence") last!.end = span.end;
    else if (line.kind === "text") this.#start("paragraph", span);
    else if (line.kind === "heading") this.#start("heading", span).level = /^#+/.exec(line.content)![0].length;
    else if (line.kind === "underline") {
      Object.assign(last!, { kind: "heading", level: line.content[0] === "=" ? 1 : 2, end: span.end });
    } else if (line.kind === "table-rule") this.#addTableHead(last!, span);
    else if (line.kind === "row" && last!.kind !== "paragraph") this.#start("row", span, last!.first);
    else if (line.kind === "row" || (line.kind === "indented" && last?.kind === "indented")) last!.end = span.end;
    else if (line.kind === "indented") this.#start("indented", span);
    else if (line.kind !== "blank") this.#start("other", span);
    if (line.kind === "table-rule") this.blocks.at(-1)!.hasTable = true;
    if (line.isLazy) last!.lazyLines++;
    if (line.depth > 2 && line.kind !== "in-fence") this.blocks.at(-1)!.nesting += line.depth - 2;
    this.#previousLineStart = span.start;
    this.#previousLineIsIndented = /^(?: {4}| {0,3}\t)/.test(raw);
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
    if (this.#previousLineIsIndented) {
      paragraph.end = rule.end;
      return;
    }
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
