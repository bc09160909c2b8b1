import { fieldValue, namesIn } from "../markdown/fields.ts";
import type { Markdown } from "../markdown/markdown.ts";
import { sectionsOf } from "../markdown/sections.ts";
import { linesOf, type Span } from "../markdown/source.ts";
import { isName, splitPrefix, type WrittenName } from "../names.ts";
import { candidatesIn } from "../reading/candidates.ts";
import { isBuiltInCommand, isBundledSkill } from "../workspace/hosts.ts";

/** A skill's name in an agent's file, with the line that holds it. */
export interface Named {
  reference: WrittenName & Span;
  line: Span;
}

/** What an agent's file says of skills. */
export interface AgentSections {
  /** The frontmatter's `skills`. */
  preloads: Named[];
  uses: Named[];
  /** The names in the decision tree, each with the skill that comes before it. */
  steps: (Named & { after?: Named })[];
  patterns: (Named & { phrases: string[] })[];
}

const SYSTEM_FOLDERS = [
  "api",
  "bin",
  "data",
  "dev",
  "docs",
  "etc",
  "home",
  "lib",
  "mnt",
  "opt",
  "src",
  "tmp",
  "usr",
  "var",
];
const ARROW = /→|->|=>/;

/** Reads the three sections that name skills, and the frontmatter's `skills`. */
export function readAgentSections(markdown: Markdown, isSkill: (name: string) => boolean): AgentSections {
  const { text } = markdown;
  const sections = sectionsOf(markdown);
  const linesUnder = (title: string): Span[] =>
    sections.filter((section) => section.title.toLowerCase().includes(title)).slice(0, 16).flatMap((section) =>
      linesOf(text, section)
    );
  const namedIn = (line: Span): Named[] => namesOnLine(text, line, isSkill).map((reference) => ({ reference, line }));
  return {
    preloads: listedInFrontmatter(markdown),
    uses: linesUnder("mandatory skill usage").flatMap(namedIn),
    steps: stepsOf(text, linesUnder("workflow decision tree"), namedIn),
    patterns: linesUnder("task recognition patterns").flatMap((line) => {
      const content = text.slice(line.start, line.end);
      const arrow = content.search(ARROW);
      const phrases = Array.from(content.slice(0, Math.max(arrow, 0)).matchAll(/"([^"]+)"/g), (match) => match[1]!);
      return namedIn(line).filter(({ reference }) => reference.start > line.start + arrow).map((named) => ({
        ...named,
        phrases,
      }));
    }),
  };
}

/** In these sections a call mark is evidence enough, and so is a hyphenated name that opens a list item. */
function namesOnLine(text: string, line: Span, isSkill: (name: string) => boolean): Named["reference"][] {
  const content = text.slice(line.start, line.end);
  return candidatesIn(content, isSkill).filter(({ name, plugin, sign, wrap, start, isOrdinaryWord }, index, all) => {
    const before = content.slice(Math.max(0, start - 400), start);
    const isInPhrase = wrap !== "quote" && before.split('"').length % 2 === 0;
    if (isInPhrase || isOrdinaryWord || (sign === "file" && all[index - 1]?.name === name)) return false;
    if (isSkill(name)) return true;
    const opensItem = wrap === "code" && name.includes("-") && /^\s*[-*+]\s+(?:\*\*)?`$/.test(before);
    const isCall = sign === "slash" || sign === "call" || sign === "file" ||
      (plugin !== undefined && name.includes("-"));
    return (isCall || opensItem) && isName(name) && !isBuiltInCommand(name) && !isBundledSkill(name) &&
      !SYSTEM_FOLDERS.includes(name);
  }).map(({ name, plugin, start, end }) => ({ name, plugin, start: line.start + start, end: line.start + end }));
}

function listedInFrontmatter(markdown: Markdown): Named[] {
  const field = markdown.frontmatter.fields.get("skills");
  if (!field) return [];
  const { text } = markdown;
  let from = field.start;
  return namesIn(fieldValue(markdown, "skills").value).map((written) => {
    const found = text.slice(from, field.end).indexOf(written);
    const offset = from += Math.max(found, 0);
    const line = { start: text.lastIndexOf("\n", offset) + 1, end: Math.min(field.end, text.indexOf("\n", offset)) };
    return {
      reference: { ...splitPrefix(written.replace(/^[/$]/, "")), start: offset, end: offset + written.length },
      line,
    };
  });
}

/** A line's depth is where its branch begins. A line that names no skill passes its parent's on. */
function stepsOf(text: string, lines: Span[], namedIn: (line: Span) => Named[]): AgentSections["steps"] {
  const steps: AgentSections["steps"] = [];
  const ancestors: { depth: number; last?: Named }[] = [];
  for (const line of lines) {
    const depth = text.slice(line.start, line.end).search(/[^\s│|]|\|-/);
    if (depth < 0) continue;
    while (ancestors.length > 0 && ancestors.at(-1)!.depth >= depth) ancestors.pop();
    let after = ancestors.at(-1)?.last;
    let last: Named | undefined;
    for (const named of namedIn(line)) {
      if (last && ARROW.test(text.slice(last.reference.start, named.reference.start))) after = last;
      steps.push({ ...named, after });
      last = named;
    }
    ancestors.push({ depth, last: last ?? after });
  }
  return steps;
}
