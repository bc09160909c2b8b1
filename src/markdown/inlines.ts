import type { Inline, Passage } from "./passages.ts";
import type { Span } from "./source.ts";

/** The code spans in text that is not parsed as Markdown: a description, or a line of a fence. */
export function codeSpansIn(text: string, span: Span): Inline[] {
  return [...text.slice(span.start, span.end).matchAll(/`[^`]+`/g)].map((match) => {
    const [start, end] = [span.start + match.index, span.start + match.index + match[0].length];
    return { kind: "code", start, end, inner: { start: start + 1, end: end - 1 } };
  });
}

/** Adds a passage's `[label][id]` and `[id]` links, whose definitions may stand anywhere in the file. */
export function addReferenceLinks(text: string, passage: Passage, definitions: Map<string, Span>): void {
  const links: Inline[] = [];
  for (const match of text.slice(passage.start, passage.end).matchAll(/\[([^\][]+)\](?:\[([^\][]*)\])?(?![(:])/g)) {
    const address = definitions.get((match[2] || match[1]!).toLowerCase().replace(/\s+/g, " "));
    if (!address) continue;
    const start = passage.start + match.index;
    const inner = { start: start + 1, end: start + 1 + match[1]!.length };
    links.push({ kind: "link", start, end: start + match[0].length, inner, address });
  }
  let reached = 0;
  passage.inlines = [...passage.inlines, ...links].sort((a, b) => a.start - b.start).filter((inline) => {
    if (inline.start < reached) return false;
    reached = inline.end;
    return true;
  });
}
