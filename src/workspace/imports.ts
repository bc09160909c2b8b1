// The Markdown files that `@path` brings into a project's instructions.
import { asPlainText } from "../markdown/markdown.ts";
import { spanAt } from "../markdown/source.ts";
import { posix } from "../system/paths.ts";

const CODE_OR_IMPORT = /`[^`\n]+`|(?<=^|\s)@([^\s`~/][^\s`]{0,400}?\.md)\b/g;

/** From the root. */
export function importsOf(path: string, content: string): string[] {
  if (!content.includes("@")) return [];
  const { text, fences } = asPlainText(content);
  return [...text.matchAll(CODE_OR_IMPORT)].flatMap(({ 1: written, index }) =>
    written && !spanAt(fences, index) ? [posix.join(path, "..", written)] : []
  );
}
