import type { Outline } from "./outline.ts";
import type { Span } from "./source.ts";

/** A heading, and what stands under it. */
export interface Section extends Span {
  /** The heading's words, without its marks. */
  title: string;
  level: number;
  /** Where the heading itself begins. */
  headingStart: number;
}

/** Every section of a file, in order. Each includes its subsections. */
export function sectionsOf({ text, blocks }: Outline): Section[] {
  const sections: Section[] = [];
  const open: Section[] = [];
  for (const { start, end, level } of blocks) {
    if (!level) continue;
    while (open.length > 0 && open.at(-1)!.level >= level) open.pop()!.end = start;
    const title = text.slice(start, Math.min(end, start + 300)).split("\n")[0]!.replace(/^ *#+| #+ *$|\*\*/g, "")
      .trim();
    const section = { title, level, headingStart: start, start: end, end: text.length };
    sections.push(section);
    open.push(section);
  }
  return sections;
}
