import { findFrontmatter } from "../../markdown/frontmatter.ts";
import { type Leaf, outlineOf } from "../../markdown/outline.ts";
import { linesOf, Source } from "../../markdown/source.ts";
import { plainTypography } from "../../markdown/typography.ts";
import { isName } from "../../names.ts";

/** The entries of an index, each with its line. */
export interface IndexEntries {
  names: Map<string, number>;
  /** Those that are written as entries, and are no valid names. One may be only a word in bold. */
  invalid: { written: string; line: number; isLink: boolean }[];
}

const WORD = "[A-Za-z0-9\\u00c0-\\u1fff](?:[\\w\\u00c0-\\u1fff.-]{0,200}[A-Za-z0-9\\u00c0-\\u1fff])?";
/** Bold, in code, or plain and followed by a separator or nothing. An emoji may come first. */
const LEADING_NAME = new RegExp(
  `^(?:[\\u2190-\\u2bff\\ud800-\\udfff\\ufe0f]{1,8} )?(?:[*_\`[]{1,5}[/$]?(${WORD})/?:?[*_\`\\]]|/?(${WORD})/?(?=[ \\t]*(?:$|[:|(—–→=,#]|[ \\t]--?(?:\\s|$|>))))`,
);
const LINK = /\]\( ?(<[^<>]{1,400}>|[^\s()]{1,400})(?: "[^"]{0,200}")? ?\)/g;
const ADDRESS = /^<?(?:\.\/|\.\.\/skills\/|\/?skills\/)?(?:[\w.-]+\/){0,4}?([^/#<>:]+)(\/SKILL\.md|\/)?(?:#[\w-]*)?>?$/;
/** What may stand between a list's, heading's or row's own marks and its entry: a border, a number. */
const NUMBERING = /^(?:\|[ \t]*(?:\d+[ \t]*\|[ \t]*)?|\d+[.)][ \t]+)/;
const LONGEST_ENTRY = 2000;

/** Reads an index. It needs the outline only: the parser would take a second over a large one. */
export function indexEntries(content: string): IndexEntries {
  const plain = plainTypography(content);
  const { text, leaves, definitions } = outlineOf(plain, findFrontmatter(plain).bodyStart);
  const source = new Source(text);
  const entries: IndexEntries = { names: new Map(), invalid: [] };
  const add = ({ written, isLink }: Entry, offset: number): void => {
    if (!isName(written)) entries.invalid.push({ written, line: source.place(offset).line, isLink });
    else if (!entries.names.has(written)) entries.names.set(written, source.place(offset).line);
  };
  for (const leaf of leaves) {
    if (leaf.kind === "header") continue;
    for (const { start, end } of linesOf(text, { start: leaf.contentStart, end: leaf.end })) {
      const line = text.slice(start, Math.min(end, start + LONGEST_ENTRY)).replace(/^[\s>\u200b]+/, "");
      // Word processors put a bullet of their own, and a table of entries may lack its rule.
      const isEntry = /^[•|]/.test(line) || (start === leaf.contentStart && canBeEntry(leaf, text));
      for (const entry of entriesIn(line.replace(/^•\s*/, "").replace(NUMBERING, ""), isEntry)) add(entry, start);
    }
  }
  for (const address of definitions.values()) {
    for (const entry of linkedBy(source.slice(address))) add(entry, address.start);
  }
  return entries;
}

interface Entry {
  written: string;
  /** It is the folder in a link to a `SKILL.md`. */
  isLink: boolean;
}

function canBeEntry({ kind, item, start }: Leaf, text: string): boolean {
  return kind === "row" || item !== undefined ||
    (kind === "heading" && /^[ \t>]*##/.test(text.slice(start, start + 40)));
}

function entriesIn(line: string, isEntry: boolean): Entry[] {
  const beginsWithLink = /^[*_`]*\[[^\]]*\]\(/.test(line);
  const leading = isEntry && !beginsWithLink ? LEADING_NAME.exec(line) : null;
  const written = leading?.[1] ?? leading?.[2];
  if (written && isName(written)) return [{ written, isLink: false }];
  const links = [...line.matchAll(LINK)];
  // What follows an entry's own link is its description, unless it is only more links.
  const isDescribed = isEntry && beginsWithLink && links.length > 1 &&
    /[a-z]/i.test(line.replace(/\[[^\][]*\]\([^()]*\)|\band\b/g, ""));
  const linked = (isDescribed ? links.slice(0, 1) : links).flatMap((link) => linkedBy(link[1]!));
  return written && linked.length === 0 ? [{ written, isLink: false }] : linked;
}

function linkedBy(address: string): Entry[] {
  const match = ADDRESS.exec(address);
  return match ? [{ written: match[1]!, isLink: match[2] === "/SKILL.md" }] : [];
}
