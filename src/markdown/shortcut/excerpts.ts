import { countUpTo } from "../../values.ts";
import type { Block } from "../blocks.ts";
import type { Outline } from "../outline.ts";
import { ParserBudget } from "../shape_limits.ts";
import type { Span } from "../source.ts";

/** The parser's cost grows faster than its input, so it gets about this much at a time. */
const EXCERPT_LENGTH = 4096;
/** A stretch of a paragraph that can be no part of a code span's, link's or table's syntax. */
const PLAIN_TEXT = /[^`[\]|\\]{6,}/g;
/** The same where a link or a row is near, for which parentheses, quotes and line ends count too. */
const PLAIN_WORDS = /[^`[\]()<>|\\"'\n]{6,}/g;

/** Markdown put together from parts of a file, with the way back to the file's offsets. */
export class Excerpt {
  markdown = "";
  hasTable = false;
  readonly #starts: number[] = [];
  readonly #parts: Span[] = [];

  constructor(private readonly text: string) {}

  /** Adds a part of the file, and returns it. */
  append(start: number, end: number): string {
    this.#starts.push(this.markdown.length);
    this.#parts.push({ start, end });
    const part = this.text.slice(start, end);
    this.markdown += part;
    return part;
  }

  sourceOffset(offset: number): number {
    const index = Math.max(0, countUpTo(this.#starts, offset) - 1);
    const part = this.#parts[index]!;
    return Math.min(part.start + offset - this.#starts[index]!, part.end);
  }
}

/**
 * Some blocks of a file, ready for the parser. It is asked only where things are, and their words are read from
 * the source, so runs of plain words and the insides of fences are left out.
 */
export function* excerptsOf(outline: Outline, selected: Block[]): Generator<Excerpt> {
  const { text, syntax, blocks } = outline;
  const omissionsIn = omissionFinder(outline);
  const budget = new ParserBudget(text);
  let excerpt = new Excerpt(syntax);
  const append = (block: Block): void => {
    let { start } = block;
    let markdown = "";
    for (const omitted of omissionsIn(block)) {
      markdown += excerpt.append(start, omitted.start);
      start = omitted.end;
    }
    budget.spend(markdown + excerpt.append(start, block.end), block);
    excerpt.hasTable ||= block.hasTable;
  };
  let limit = EXCERPT_LENGTH;
  let previous: Block | undefined;
  for (const block of selected) {
    if (excerpt.markdown.length > limit) {
      yield excerpt;
      excerpt = new Excerpt(syntax);
      if (block.kind === "row") append(blocks[block.first]!);
      limit = EXCERPT_LENGTH + 2 * excerpt.markdown.length;
    }
    if (previous) excerpt.markdown += separator(outline, previous, block);
    append(block);
    previous = block;
  }
  if (previous) yield excerpt;
}

function separator({ text, blocks }: Outline, previous: Block, block: Block): string {
  if (block.kind === "row" || block.kind === "heading" && text[block.start] === "#") return "\n";
  if (previous.first === block.first) return "\n";
  // A rule marks a gap, so that no paragraph seems to introduce a block that it does not.
  const hasGap = previous.first !== blocks[block.first - 1]?.first && previous.kind !== "heading";
  return hasGap ? "\n\n***\n" : "\n\n";
}

/** What lies between a stretch's first word, with its space, and its last letter. The ends keep its syntax. */
function middleOf(stretch: string): Span | undefined {
  const start = stretch.search(/[A-Za-z] /) + 2;
  let end = stretch.length - 1;
  while (end > start && !/[A-Za-z]/.test(stretch[end]!)) end--;
  return start > 1 && end > start ? { start, end } : undefined;
}

function omissionFinder({ text, leaves: prose, fences }: Outline): (block: Block) => Span[] {
  const [proseEnds, fenceEnds] = [prose.map(({ end }) => end), fences.map(({ end }) => end)];
  return (block) => {
    const omissions: Span[] = [];
    for (let i = countUpTo(proseEnds, block.start); i < prose.length && prose[i]!.end <= block.end; i++) {
      const { start, end } = prose[i]!;
      const words = text.slice(start, end);
      const plain = words.includes("](") || words.includes("|") ? PLAIN_WORDS : PLAIN_TEXT;
      for (let run; (run = plain.exec(words));) {
        const middle = middleOf(run[0]);
        if (middle) omissions.push({ start: start + run.index + middle.start, end: start + run.index + middle.end });
      }
    }
    for (let i = countUpTo(fenceEnds, block.start); i < fences.length && fences[i]!.end <= block.end; i++) {
      const { start, end } = fences[i]!;
      omissions.push({ start: text.indexOf("\n", start), end });
    }
    return omissions.sort((a, b) => a.start - b.start);
  };
}
