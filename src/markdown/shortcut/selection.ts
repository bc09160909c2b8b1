import type { Block } from "../blocks.ts";
import type { Outline } from "../outline.ts";
import { endsInColon } from "../passages.ts";
import type { Span } from "../source.ts";

/** The blocks that `isWanted` picks, and the headings, lead-ins and table heads that give them their context. */
export function selectBlocks({ text, blocks }: Outline, isWanted: (block: Span) => boolean): Block[] {
  const kept = blocks.map((block) => isWanted(block));
  const announcingLists = new Set(
    blocks.filter((block, i) => kept[i] && block.kind === "item" && endsInColon(text, block)).map(({ first }) => first),
  );
  let deepestHeading = 0;
  for (let i = blocks.length - 1; i >= 0; i--) {
    const block = blocks[i]!;
    const before = blocks[block.first - 1];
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
