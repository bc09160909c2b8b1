import { findFrontmatter } from "../markdown/frontmatter.ts";
import { plainTypography } from "../markdown/source.ts";
import { isName, NAME } from "../names.ts";

const MARKER =
  /^[ \t>]*(?:(?:[-*+•]|\d+[.)])[ \t]+(?:\[[ xX]\][ \t]+)?|#{1,6}[ \t]+(?:\d+[.)][ \t]+)?|\|[ \t]*(?:\d+[ \t]*\|[ \t]*)?)/;
/** Bold, in code, or plain and followed by a separator or nothing. An emoji may come first. */
const LEADING_NAME = new RegExp(
  `^(?:[\\u2190-\\u2bff\\ud800-\\udfff\\ufe0f]{1,8} )?(?:[*_\`[]{1,5}[/$]?(${NAME})/?:?[*_\`\\]]|/?(${NAME})/?(?=[ \\t]*(?:$|[:|(—–→=,#]|[ \\t]--?(?:\\s|$|>))))`,
);
const ADDRESS = `<?(?:\\./|\\.\\./skills/|/?skills/)?(?:[\\w.-]+/){0,4}?(${NAME})(?:/|/SKILL\\.md)?(?:#[\\w-]*)?>?`;
const LINK = new RegExp(`\\]\\( ?${ADDRESS}(?: "[^"]{0,200}")? ?\\)`, "g");
const DEFINITION = new RegExp(`^ {0,3}\\[[^\\]]{1,200}\\]: *${ADDRESS}(?:\\s|$)`);
/** By far the most common entry, and matched first because an index may have thousands. */
const LINKED_ITEM = /^[-*] \[([a-z0-9-]{1,64})\]\(\1\/SKILL\.md\)(?!,| and)/;
const TABLE_RULE = /^[ \t>]*\|?[ \t]*:?-+:?[ \t]*(?:\|[-|: \t]*)$/;
const LONGEST_ENTRY = 2000;

/**
 * The names that an index lists, each with its line. It is read by line and not by the Markdown parser, which
 * would take a second over a large one.
 */
export function indexEntries(content: string): Map<string, number> {
  const entries = new Map<string, number>();
  const lines = content.split("\n");
  const firstLine = content.slice(0, findFrontmatter(content).bodyStart).split("\n").length - 1;
  let fence: string | undefined;
  let isInComment = false;
  let isInTable = false;
  for (let index = firstLine; index < lines.length; index++) {
    let line = lines[index]!;
    const common = fence || isInComment ? null : LINKED_ITEM.exec(line);
    if (common && !line.includes("<!--")) {
      if (!entries.has(common[1]!) && isName(common[1]!)) entries.set(common[1]!, index + 1);
      continue;
    }
    const delimiter = isInComment
      ? undefined
      : /^[ \t>]*(?:[-*+] +)?(`{3,}(?!.*`)|~{3,})/.exec(line.slice(0, LONGEST_ENTRY))?.[1];
    if (fence || delimiter) {
      fence = !fence ? delimiter : delimiter?.startsWith(fence) ? undefined : fence;
      continue;
    }
    [line, isInComment] = withoutComments(line, isInComment);
    const isHeader = line.includes("|") && TABLE_RULE.test(lines[index + 1]?.slice(0, LONGEST_ENTRY) ?? "");
    isInTable = isHeader || (isInTable && line.includes("|"));
    if (isHeader) continue;
    for (const name of namesListedIn(plainTypography(line.slice(0, LONGEST_ENTRY)), isInTable)) {
      if (isName(name) && !entries.has(name)) entries.set(name, index + 1);
    }
  }
  return entries;
}

function namesListedIn(line: string, isInTable: boolean): string[] {
  const definition = DEFINITION.exec(line);
  if (definition) return [definition[1]!];
  const marker = MARKER.exec(line)?.[0] ?? (isInTable ? "" : undefined);
  const entry = line.slice(marker?.length ?? 0);
  const links = [...entry.matchAll(LINK)];
  const beginsWithLink = /^[*_`]*\[[^\]]*\]\(/.test(entry);
  const leading = marker === undefined || beginsWithLink || /^# /.test(line) ? null : LEADING_NAME.exec(entry);
  if (leading) return [leading[1] ?? leading[2]!];
  if (!beginsWithLink || marker === undefined) return links.map((link) => link[1]!);
  // What follows an entry's own link is its description, unless it is only more links.
  const isBare = !/[a-z]/i.test(entry.replace(/\[[^\][]*\]\([^()]*\)|\band\b/g, ""));
  return links.filter((link) => isBare || link.index === entry.indexOf("](")).map((link) => link[1]!);
}

function withoutComments(line: string, isInComment: boolean): [string, boolean] {
  let kept = "";
  for (let at = 0;;) {
    const mark = line.indexOf(isInComment ? "-->" : "<!--", at);
    if (mark < 0) return [isInComment ? kept : kept + line.slice(at), isInComment];
    const isCode = !isInComment && line[mark - 1] === "`";
    if (!isInComment) kept += line.slice(at, isCode ? mark + 4 : mark);
    at = mark + (isInComment ? 3 : 4);
    isInComment = !isInComment && !isCode;
  }
}
