// A component's own name, and the skills that its frontmatter lists.
import { fieldWord } from "../../markdown/frontmatter.ts";
import { linesOf, type Span } from "../../markdown/source.ts";
import { isName, splitPrefix, type WrittenName } from "../../names.ts";
import type { FoundName, Page } from "../reference.ts";

interface Item extends WrittenName, Span {}

const LIST_KEY =
  /^( *)(?:- +)?["']?(dependencies|depends(?:[-_]on)?|requires|(?:related|required)[-_]?[sS]kills|skills)["']? *:/;
const TOOL_CALL = /\bSkill\( *\/?((?:[\w-]+:)*[\w-]+)(?=[ )]|:\*)/dg;
/** What shows that a list of dependencies is one of packages or programs. */
const PACKAGE = /^(?:py(?:thon)?|node|lib)\d?-|-(?:cli|js|py|python|sdk|mcp|server|utils|core|dev|client)$/;

/** The references in the frontmatter of a file that defines a component. */
export function findInFrontmatter(page: Page): FoundName[] {
  const { document: { owner, path }, markdown: { text, frontmatter } } = page;
  if (owner?.path !== path) return [];
  const found = (syntax: FoundName["syntax"], { name, plugin, start, end }: Item): FoundName => (
    {
      syntax,
      means: "skill",
      written: { name, plugin },
      start,
      end,
      edges: [],
      reason: syntax === "list" ? "mention" : "own-usage",
      mark: "skill-word",
    }
  );
  const declared = fieldWord(text, frontmatter, "name").trim();
  const start = declared ? text.indexOf(declared, frontmatter.fields.get("name")!.start) : -1;
  return [
    ...start < 0 ? [] : [found("definition", { ...splitPrefix(declared), start, end: start + declared.length })],
    ...listedSkills(page).map(({ item, isNeeded }) => ({ ...found("list", item), isNeeded })),
  ];
}

/** The skills of each list, at any depth. A list of related skills is the only one that the owner can do without. */
function listedSkills({ markdown: { text, frontmatter }, workspace }: Page): { item: Item; isNeeded: boolean }[] {
  const knows = (name: string): boolean => workspace.catalog.names.has(name);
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
    return isOfSkills ? names.map((item) => ({ item, isNeeded: !key[2]!.startsWith("related") })) : [];
  });
  const tools = frontmatter.fields.get("allowed-tools");
  const calls = [...tools ? text.slice(tools.start, tools.end).matchAll(TOOL_CALL) : []].map((match) => {
    const [start, end] = match.indices![1]!;
    return { ...splitPrefix(match[1]!), start: tools!.start + start, end: tools!.start + end };
  });
  return [...listed, ...calls.filter(({ name }) => isName(name)).map((item) => ({ item, isNeeded: true }))];
}

/** The items of a block list, a flow list or a string with commas. A map has none: its own keys say what it lists. */
function itemsIn(text: string, value: Span): Item[] {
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
