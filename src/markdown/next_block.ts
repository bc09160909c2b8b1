import { countUpTo } from "../values.ts";
import type { Outline } from "./outline.ts";
import type { Span } from "./source.ts";

/** For each comment, the text that it speaks of: the next block, or the paragraph whose line it shares. */
export function blocksAfter(outline: Outline, comments: Span[]): Span[] {
  const { text, blocks } = outline;
  const leaves = [...outline.leaves, ...outline.fences].sort((a, b) => a.start - b.start);
  const [leafEnds, blockEnds] = [leaves.map(({ end }) => end), blocks.map(({ end }) => end)];
  const seriesEnds = new Map(blocks.map(({ first, end }) => [first, end]));
  return comments.map((comment) => {
    const leaf = leaves[countUpTo(leafEnds, comment.end - 1)];
    if (!leaf) return { start: text.length, end: text.length };
    if (leaf.start <= comment.start) return leaf;
    const index = countUpTo(blockEnds, leaf.start);
    const block = blocks[index]!;
    if (block.start < leaf.start) return leaf;
    return { start: block.start, end: block.first === index ? seriesEnds.get(index)! : block.end };
  });
}
