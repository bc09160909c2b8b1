import type { Markdown } from "../markdown/markdown.ts";
import type { Outline } from "../markdown/outline.ts";
import type { Span } from "../markdown/source.ts";
import { spell, type WrittenName } from "../names.ts";
import { countUpTo, remember } from "../values.ts";
import type { Config } from "../workspace/config.ts";

const IGNORE = /^<!--\s*skill-composition-ignore(?![\w-])([^]*)-->$/;

/** The ways in which a maintainer spares a name. An `external` skill is still an edge; the others hide the reference. */
export type Exemption = "external" | "not-skills" | "ignore-comment";

type NameTest<T> = (written: WrittenName, offset: number) => T;

/** A function that tells what, if anything, spares a name at an offset of this file. */
export function exemptionsOf(config: Config, markdown: Markdown): NameTest<Exemption | undefined> {
  const isIgnored = ignoreComments(markdown);
  const configured = new Map<string, Exemption | undefined>();
  return (written, offset) =>
    isIgnored(written, offset) ? "ignore-comment" : remember(configured, spell(written), () => {
      if (config.isNotSkill(written)) return "not-skills";
      return config.isExternal(written) ? "external" : undefined;
    });
}

function ignoreComments(markdown: Markdown): NameTest<boolean> {
  const comments = markdown.comments.filter((comment) => IGNORE.test(markdown.source.slice(comment)));
  if (comments.length === 0) return () => false;
  const ranges = blocksAfter(markdown, comments).flatMap((block, index) => {
    // What follows " -- " is the author's reason.
    const names = IGNORE.exec(markdown.source.slice(comments[index]!))![1]!.split(/\s--\s/)[0]!.match(
      /[a-z0-9][\w:-]*/gi,
    );
    return (names ?? [""]).map((name) => ({
      name,
      start: Math.min(block.start, comments[index]!.start),
      end: block.end,
    }));
  });
  const byName = new Map([...Map.groupBy(ranges, ({ name }) => name)].map(([name, spans]) => {
    let reach = 0;
    spans.sort((a, b) => a.start - b.start);
    return [name, {
      starts: spans.map(({ start }) => start),
      reaches: spans.map(({ end }) => reach = Math.max(reach, end)),
    }];
  }));
  return (written, offset) =>
    ["", written.name, spell(written)].some((name) => {
      const spans = byName.get(name);
      return spans !== undefined && offset < (spans.reaches[countUpTo(spans.starts, offset) - 1] ?? 0);
    });
}

/** For each comment, the text that it speaks of: the next block, or the paragraph whose line it shares. */
function blocksAfter(outline: Outline, comments: Span[]): Span[] {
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
