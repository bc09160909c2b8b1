import { countUpTo } from "../values.ts";
import type { Block, Outline } from "./outline.ts";
import { endsInColon } from "./passages.ts";
import type { Span } from "./source.ts";

/** The parser's cost grows faster than its input, so it gets about this much at a time. */
const EXCERPT_LENGTH = 4096;

/** Markdown put together from parts of a file, with the way back to the file's offsets. */
export class Excerpt {
  markdown = "";
  hasTable = false;
  readonly #starts: number[] = [];
  readonly #parts: Span[] = [];

  append(text: string, part: Span, separator = ""): this {
    this.markdown += separator;
    this.#starts.push(this.markdown.length);
    this.#parts.push(part);
    const added = text.slice(part.start, part.end);
    this.markdown += added;
    this.hasTable ||= /[|:] *-|- *[|:]/.test(added.replaceAll("\t", " "));
    return this;
  }

  sourceOffset(offset: number): number {
    const index = Math.max(0, countUpTo(this.#starts, offset) - 1);
    const part = this.#parts[index]!;
    return Math.min(part.start + offset - this.#starts[index]!, part.end);
  }
}

/** The blocks that `isWanted` picks and the blocks that give them their context, ready for the parser. */
export function* excerptsOf(outline: Outline, isWanted: (text: string) => boolean): Generator<Excerpt> {
  const { text, blocks } = outline;
  let excerpt = new Excerpt();
  let limit = EXCERPT_LENGTH;
  let previous: Block | undefined;
  for (const block of selectBlocks(outline, isWanted)) {
    if (excerpt.markdown.length > limit) {
      yield excerpt;
      excerpt = new Excerpt();
      if (block.kind === "row") excerpt.append(text, blocks[block.first]!);
      limit = EXCERPT_LENGTH + 2 * excerpt.markdown.length;
    }
    // A rule marks a gap, so that no paragraph seems to introduce a block that it does not.
    const follows = !previous || previous.first === block.first || previous.first === blocks[block.first - 1]?.first;
    const isAdjacent = follows && previous && !text.slice(previous.end, block.start).trim();
    const separator = block.kind === "row" ? "\n" : isAdjacent ? text.slice(previous!.end, block.start) : "\n\n";
    excerpt.append(text, block, follows ? separator : "\n\n***\n\n");
    previous = block;
  }
  if (previous) yield excerpt;
}

function selectBlocks({ text, blocks }: Outline, isWanted: (text: string) => boolean): Block[] {
  const kept = blocks.map((block) => isWanted(text.slice(block.start, block.end)));
  const keptLists = new Set(blocks.filter((block, i) => kept[i] && block.kind === "item").map(({ first }) => first));
  let deepestHeading = 0;
  for (let i = blocks.length - 1; i >= 0; i--) {
    const block = blocks[i]!;
    const before = blocks[block.first - 1];
    // The paragraph after a list may speak of its items: "Call none of these."
    if (block.kind === "paragraph" && before && keptLists.has(before.first)) kept[i] = true;
    if (block.level && block.level <= deepestHeading) kept[i] = true;
    if (!kept[i]) continue;
    deepestHeading = block.level ? block.level - 1 : 6;
    if (block.kind === "row") kept[block.first] = true;
    if (!before || block.level) continue;
    const introduces = before.kind === "paragraph" && block.kind !== "paragraph";
    if (introduces || endsInColon(text, before) || (before.kind === "other" && block.kind !== "paragraph")) {
      kept[block.first - 1] = true;
    }
  }
  return blocks.filter((_, i) => kept[i]);
}
