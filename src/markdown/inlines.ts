import type { Inline, Passage } from "./passages.ts";
import type { Span } from "./source.ts";

const REFERENCE_LINK = /\[([^\][]+)\](?:\[([^\][]*)\])?(?![(:])/g;
const HTML_LINK = /<a\s[^<>]{0,200}?\bhref=["']([^"'<>]{1,400})["'][^<>]{0,200}>([^]{0,400}?)<\/a>/dgi;

/** The code spans in text that is not parsed as Markdown: a description, or a line of a fence. */
export function codeSpansIn(text: string, span: Span): Inline[] {
  return [...text.slice(span.start, span.end).matchAll(/`[^`]+`/g)].map((match) => {
    const [start, end] = [span.start + match.index, span.start + match.index + match[0].length];
    return { kind: "code", start, end, inner: { start: start + 1, end: end - 1 } };
  });
}

/** Adds the links that the parser is not asked for: `[label][id]`, defined anywhere in the file, and `<a href>`. */
export function addOtherLinks(text: string, passage: Passage, definitions: Map<string, Span>): void {
  const words = text.slice(passage.start, passage.end);
  const spanOf = ([start, end]: [number, number]): Span => ({ start: passage.start + start, end: passage.start + end });
  const links: Inline[] = [];
  for (const match of definitions.size > 0 ? words.matchAll(REFERENCE_LINK) : []) {
    const address = definitions.get((match[2] || match[1]!).toLowerCase().replace(/\s+/g, " "));
    const inner = spanOf([match.index + 1, match.index + 1 + match[1]!.length]);
    if (address) links.push({ kind: "link", ...spanOf([match.index, match.index + match[0].length]), inner, address });
  }
  for (const { indices } of passage.kind !== "fence" && words.includes("</") ? words.matchAll(HTML_LINK) : []) {
    links.push({ kind: "link", ...spanOf(indices![0]!), address: spanOf(indices![1]!), inner: spanOf(indices![2]!) });
  }
  if (links.length === 0) return;
  let reached = 0;
  passage.inlines = [...passage.inlines, ...links].sort((a, b) => a.start - b.start).filter((inline) => {
    if (inline.start < reached) return false;
    reached = inline.end;
    return true;
  });
}
