import { findFrontmatter, type Frontmatter, scalarSpan } from "./frontmatter.ts";
import { addOtherLinks, codeSpansIn } from "./inlines.ts";
import { type Outline, outlineOf } from "./outline.ts";
import { parseMarkdown } from "./parse.ts";
import { type Passage, PassageCollector } from "./passages.ts";
import { enforceShapeLimits } from "./shape_limits.ts";
import { type Excerpt, excerptsOf } from "./shortcut/excerpts.ts";
import { selectBlocks } from "./shortcut/selection.ts";
import { Source, type Span } from "./source.ts";
import { plainTypography } from "./typography.ts";

/** A Markdown file, outlined but not yet parsed. Its `text` has plain typography and the offsets of `source`. */
export interface Markdown extends Outline {
  source: Source;
  frontmatter: Frontmatter;
}

/** Outlines a file. Throws `Blocked` if its shape is past a limit. */
export function openMarkdown(content: string): Markdown {
  const markdown = asPlainText(content);
  enforceShapeLimits(markdown);
  return markdown;
}

/** A file that will not be parsed, so that its shape has no limit. */
export function asPlainText(content: string): Markdown {
  const text = plainTypography(content);
  const frontmatter = findFrontmatter(text);
  return { ...outlineOf(text, frontmatter.bodyStart), source: new Source(content), frontmatter };
}

/** The passages of the blocks that `isWanted` picks, with enough others to give them their context. */
export function passagesOf(markdown: Markdown, isWanted: (block: Span) => boolean): Passage[] {
  return collect(markdown, excerptsOf(markdown, selectBlocks(markdown, isWanted)));
}

/** The passages of some excerpts of a file. */
export function collect({ text, frontmatter, fences, definitions }: Markdown, excerpts: Iterable<Excerpt>): Passage[] {
  const collector = new PassageCollector(text, fences);
  const description = frontmatter.fields.get("description");
  if (description) {
    const span = scalarSpan(text, description);
    collector.passages.push({ ...span, kind: "description", inlines: codeSpansIn(text, span) });
  }
  for (const excerpt of excerpts) {
    collector.add(parseMarkdown(excerpt.markdown, excerpt.hasTable), (offset) => excerpt.sourceOffset(offset));
  }
  for (const passage of collector.passages) addOtherLinks(text, passage, definitions);
  return collector.passages;
}
