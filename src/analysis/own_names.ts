import type { WithFrontmatter } from "../markdown/fields.ts";
import { fieldWord } from "../markdown/frontmatter.ts";
import { splitPrefix } from "../names.ts";
import type { Document } from "../workspace/document.ts";

/** The names that a document's skill answers to: its folder's, then its frontmatter's. */
export function ownNamesOf({ owner }: Document, { text, frontmatter }: WithFrontmatter): string[] {
  const declared = splitPrefix(fieldWord(text, frontmatter, "name")).name.trim();
  return declared ? [owner.name, declared] : [owner.name];
}
