import type { RootContent } from "mdast";
import { fromMarkdown, type Options } from "mdast-util-from-markdown";
import { gfmTableFromMarkdown } from "mdast-util-gfm-table";
import { gfmTable } from "micromark-extension-gfm-table";

/**
 * Authors wrap instructions in tags such as `<rules>`, and indent them, so HTML and indented text are read as prose.
 * The outline pairs the fences. Emphasis and character references
 * are left to the tokenizer, which reads the source. Definitions cross blocks, so the outline collects them. An image
 * reads as a link to its file.
 */
const DISABLED = [
  "attention",
  "codeIndented",
  "codeFenced",
  "htmlFlow",
  "htmlText",
  "definition",
  "characterReference",
  "autolink",
  "labelStartImage",
];
const PROSE: Options = { extensions: [{ disable: { null: DISABLED } }] };

/** Parses Markdown into its top-level nodes. The table extension halves the speed, so it is used only on demand. */
export function parseMarkdown(markdown: string, hasTable: boolean): RootContent[] {
  const options: Options = hasTable
    ? { extensions: [...PROSE.extensions!, gfmTable()], mdastExtensions: [gfmTableFromMarkdown()] }
    : PROSE;
  return fromMarkdown(markdown, options).children;
}
