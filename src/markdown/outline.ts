import { type Block, BlockCutter } from "./blocks.ts";
import { CommentMask } from "./comments.ts";
import { type Fence, FencePairs } from "./fences.ts";
import { LineScanner, type ScannedLine } from "./line_scanner.ts";
import { lineAt, type Span } from "./source.ts";

/** A paragraph, heading or table row at any depth, in whole lines. */
export interface Leaf extends Span {
  kind: "paragraph" | "heading" | "header" | "row";
  /** Where its words begin, after the marks of quotes, lists, check boxes and headings. */
  contentStart: number;
  /** Set where it opens a list item. */
  item?: "bullet" | "numbered" | "checkbox";
  /** How many quotes and list items hold it. */
  depth: number;
  isQuoted: boolean;
}

/** A file's body, cut into blocks without parsing it. */
export interface Outline {
  /** The file's text with its comments blanked out. Words are read from this. */
  text: string;
  /** What the parser gets, at the same offsets: each fence is one rule, and no code span has a cell's border. */
  syntax: string;
  blocks: Block[];
  fences: Fence[];
  /** The opening lines of fences that nothing closes. */
  openFences: Span[];
  comments: Span[];
  leaves: Leaf[];
  /** The targets of reference links, by lowercase label. */
  definitions: Map<string, Span>;
}

/** Stands for a fence in `syntax`. Like a fence, it interrupts a paragraph, and it underlines nothing. */
const FENCE_STAND_IN = "___";

/** Outlines `text` from `bodyStart` on, in time proportional to its length. */
export function outlineOf(text: string, bodyStart: number): Outline {
  const scanner = new LineScanner();
  const mask = new CommentMask(text);
  const pairs = new FencePairs(text, bodyStart);
  const cutter = new BlockCutter();
  const [fences, openFences]: [Fence[], Span[]] = [[], []];
  const found = { text, leaves: [], definitions: new Map() };
  const [words, syntax] = [new Rewriter(text), new Rewriter(text)];
  let columns = 0;
  for (let start = bodyStart; start < text.length;) {
    const { opening, closing } = (mask.covers(start) ? undefined : pairs.at(start)) ?? {};
    const span = closing ? { start, end: closing.end } : lineAt(text, start);
    // A fence that is never closed is read as the prose that it would swallow.
    const lead = opening && text.slice(start, opening.marksAt) + (closing ? FENCE_STAND_IN : "");
    const raw = lead?.padEnd(span.end - start) ?? mask.apply(span);
    const line = scanner.scan(lead ?? raw);
    if (closing) fences.push({ ...span, language: opening!.language });
    else words.put(start, raw);
    if (opening && !closing) openFences.push({ start: opening.marksAt, end: span.end });
    if (line.kind === "table-rule") columns = raw.split("|").length;
    const hasSpareBorders = line.kind === "row" && raw.split("|").length > columns;
    syntax.put(start, hasSpareBorders ? raw.replace(/`[^`]*`/g, (code) => code.replaceAll("|", "!")) : raw);
    cutter.add(line, span, raw);
    noteLeaf(found, line, span, raw);
    start = span.end + 1;
  }
  return {
    ...found,
    text: words.result(),
    syntax: syntax.result(),
    blocks: cutter.blocks,
    fences,
    openFences,
    comments: mask.comments,
  };
}

function noteLeaf(
  { text, leaves, definitions }: Pick<Outline, "text" | "leaves" | "definitions">,
  { kind, content, depth, item, isQuoted }: ScannedLine,
  span: Span,
  raw: string,
): void {
  const last = leaves.at(-1)!;
  const contentStart = span.start + startOfTail(raw, content);
  if (kind === "more-text") last.end = span.end;
  else if (kind === "underline") last.kind = "heading";
  else if (kind === "row") leaves.push({ ...span, kind, contentStart, depth, isQuoted });
  else if (kind === "heading") {
    leaves.push({ ...span, kind, contentStart: contentStart + /^#+\s*/.exec(content)![0].length, depth, isQuoted });
  } else if (kind === "text") {
    const box = item && content[0] === "[" ? /^\[[ xX]\]\s+/.exec(content)?.[0].length ?? 0 : 0;
    const marker = box ? "checkbox" : item;
    leaves.push({ ...span, kind: "paragraph", contentStart: contentStart + box, item: marker, depth, isQuoted });
  } else if (kind === "table-rule") {
    // The line above was the table's header, and no part of the paragraph before it.
    const start = text.lastIndexOf("\n", last.end - 1) + 1;
    if (start > last.start) {
      leaves.push({ start, end: last.end, kind: "header", contentStart: start, depth, isQuoted });
      last.end = start - 1;
    } else last.kind = "header";
  }

  const definition = content[0] === "[" && kind.endsWith("text") && /^\[([^\][]+)\]: *<?([^\s>]+)/.exec(content);
  if (definition) {
    const start = span.start + raw.indexOf(definition[2]!, raw.indexOf("]:"));
    definitions.set(definition[1]!.toLowerCase(), { start, end: start + definition[2]!.length });
  }
}

/** Where `content` begins in `raw`. The scanner has put spaces for its tabs. */
function startOfTail(raw: string, content: string): number {
  let start = raw.trimEnd().length;
  if (!raw.includes("\t")) return start - content.length;
  for (let left = content.replaceAll(" ", "").length; left > 0;) if (!" \t".includes(raw[--start]!)) left--;
  return start;
}

/** Builds a text in which some lines are replaced by others of the same length. */
class Rewriter {
  #done = "";

  constructor(private readonly text: string) {}

  put(start: number, line: string): void {
    if (!this.text.startsWith(line, start)) this.#done += this.text.slice(this.#done.length, start) + line;
  }

  result(): string {
    return this.#done + this.text.slice(this.#done.length);
  }
}
