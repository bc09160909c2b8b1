import type { Block } from "../blocks.ts";
import type { Outline } from "../outline.ts";
import { endsInColon } from "../passages.ts";

/** Whether a paragraph may speak of the list above it. */
export function refersBack(text: string): boolean {
  return /[Tt]h[eo]se|them|above|this\s+list/.test(text);
}

/** The blocks that `isWanted` picks, and the headings, lead-ins and table heads that give them their context. */
export function selectBlocks({ text, blocks }: Outline, isWanted: (text: string) => boolean): Block[] {
  const kept = blocks.map((block) => isWanted(text.slice(block.start, block.end)));
  const keptLists = new Set(blocks.filter((block, i) => kept[i] && block.kind === "item").map(({ first }) => first));
  const announcingLists = new Set(
    blocks.filter((block, i) => kept[i] && block.kind === "item" && endsInColon(text, block)).map(({ first }) => first),
  );
  let deepestHeading = 0;
  for (let i = blocks.length - 1; i >= 0; i--) {
    const block = blocks[i]!;
    const before = blocks[block.first - 1];
    // The paragraph after a list may speak of its items: "Call none of these."
    if (block.kind === "paragraph" && before && keptLists.has(before.first)) {
      kept[i] ||= refersBack(text.slice(block.start, block.end));
    }
    if (block.level && block.level <= deepestHeading) kept[i] = true;
    if (!kept[i]) continue;
    deepestHeading = block.level ? block.level - 1 : 6;
    if (block.kind === "row") kept[block.first] = true;
    // What an indented block is depends on the block before it.
    if (before && " \t".includes(text[block.start]!)) kept[block.first - 1] = true;
    // Only a list's last item can introduce what follows the list.
    if (before && announcingLists.has(before.first)) kept[block.first - 1] = true;
    if (!before || block.level) continue;
    if ((before.kind === "paragraph" && block.kind !== "paragraph") || endsInColon(text, before)) {
      kept[block.first - 1] = true;
    }
  }
  return blocks.filter((_, i) => kept[i]);
}
