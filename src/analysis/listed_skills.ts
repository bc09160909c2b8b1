import type { WithFrontmatter } from "../markdown/fields.ts";
import { linesOf, type Span } from "../markdown/source.ts";
import { isName, splitPrefix, type WrittenName } from "../names.ts";

/** A name in a list of the frontmatter. */
export interface Listed extends WrittenName, Span {}

const LIST_KEY =
  /^( *)(?:- +)?["']?(dependencies|depends(?:[-_]on)?|requires|(?:related|required)[-_]?[sS]kills|skills)["']? *:/;
const TOOL_CALL = /\bSkill\( *\/?((?:[\w-]+:)*[\w-]+)(?=[ )]|:\*)/dg;
/** What shows that a list of dependencies is one of packages or programs. */
const PACKAGE = /^(?:py(?:thon)?|node|lib)\d?-|-(?:cli|js|py|python|sdk|mcp|server|utils|core|dev|client)$/;

/** The skills that a file's frontmatter lists, at any depth. */
export function listedSkills({ text, frontmatter }: WithFrontmatter, knows: (name: string) => boolean): Listed[] {
  const lines = frontmatter.span ? linesOf(text, frontmatter.span) : [];
  const description = frontmatter.fields.get("description");
  const listed = lines.flatMap(({ start, end }, index) => {
    const key = LIST_KEY.exec(text.slice(start, end));
    if (!key || (description && start > description.start && start < description.end)) return [];
    let last = index;
    const continues = new RegExp(`^ {${key[1]!.length}}(?: |- |\\])`);
    while (lines[last + 1] && continues.test(text.slice(lines[last + 1]!.start, lines[last + 1]!.end))) last++;
    const items = itemsIn(text, { start: start + key[0].length, end: lines[last]!.end });
    const names = items.filter(({ name }) => isName(name) && !["none", "null", "true", "false"].includes(name));
    const isOfSkills = /skills/i.test(key[2]!) || names.some(({ name, plugin }) => plugin || knows(name)) ||
      (names.length === items.length && names.every(({ name }) => name.includes("-") && !PACKAGE.test(name)));
    return isOfSkills ? names : [];
  });
  const tools = frontmatter.fields.get("allowed-tools");
  const calls = [...tools ? text.slice(tools.start, tools.end).matchAll(TOOL_CALL) : []].map((match) => {
    const [start, end] = match.indices![1]!;
    return { ...splitPrefix(match[1]!), start: tools!.start + start, end: tools!.start + end };
  });
  return [...listed, ...calls.filter(({ name }) => isName(name))];
}

/** The items of a block list, a flow list or a string with commas. A map has none: its own keys say what it lists. */
function itemsIn(text: string, value: Span): Listed[] {
  const raw = text.slice(value.start, value.end).replace(/(?<=\s)#.*/g, (comment) => " ".repeat(comment.length));
  if (/\w["']?:(?:\s|$)|^\s*[|>{]/.test(raw)) return [];
  return [
    ...raw.matchAll(/(?:^|[\n,[])[ \t]*(?:- +)?["']?[/$]?([^\s"',[\]][^\n"',[\]]*?)(?=["']?[ \t]*(?:$|[\n,\]]))/dg),
  ]
    .map((match) => {
      const [start, end] = match.indices![1]!;
      return { ...splitPrefix(match[1]!), start: value.start + start, end: value.start + end };
    });
}
