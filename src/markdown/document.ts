import { Excerpt, excerptsOf } from "./excerpts.ts";
import { findFrontmatter, type Frontmatter, scalarSpan } from "./frontmatter.ts";
import { addReferenceLinks, codeSpansIn } from "./inlines.ts";
import { type Outline, outlineOf } from "./outline.ts";
import { parseMarkdown } from "./parse.ts";
import { type Passage, PassageCollector } from "./passages.ts";
import { selectBlocks } from "./selection.ts";
import { enforceShapeLimits } from "./shape_limits.ts";
import { plainTypography, Source } from "./source.ts";

/** A Markdown file, outlined but not yet parsed. Its `text` has plain typography and the offsets of `source`. */
export interface Document extends Outline {
  source: Source;
  frontmatter: Frontmatter;
}

/** Outlines a file. Throws `Blocked` if its shape is past a limit. */
export function openDocument(content: string): Document {
  const text = plainTypography(content);
  const frontmatter = findFrontmatter(text);
  const outline = outlineOf(text, frontmatter.bodyStart);
  enforceShapeLimits(outline);
  return { ...outline, source: new Source(content), frontmatter };
}

/** The passages whose text `isWanted`, with enough others to give them their context. */
export function passagesOf(document: Document, isWanted: (text: string) => boolean): Passage[] {
  return collect(document, excerptsOf(document, selectBlocks(document, isWanted)));
}

/** Every passage, from one parse of the whole body: the reading that `passagesOf` must agree with. */
export function allPassagesOf(document: Document): Passage[] {
  const { text, frontmatter } = document;
  const whole = new Excerpt(text);
  whole.append(frontmatter.bodyStart, text.length);
  whole.hasTable = true;
  return collect(document, [whole]);
}

function collect({ text, frontmatter, definitions }: Document, excerpts: Iterable<Excerpt>): Passage[] {
  const collector = new PassageCollector(text);
  const description = frontmatter.fields.get("description");
  if (description) {
    const span = scalarSpan(text, description);
    collector.passages.push({ ...span, kind: "description", inlines: codeSpansIn(text, span) });
  }
  for (const excerpt of excerpts) {
    collector.add(parseMarkdown(excerpt.markdown, excerpt.hasTable), (offset) => excerpt.sourceOffset(offset));
  }
  if (definitions.size > 0) { for (const passage of collector.passages) addReferenceLinks(text, passage, definitions); }
  return collector.passages;
}
