import { fieldValue, namesIn } from "../markdown/fields.ts";
import { codeSpansIn } from "../markdown/inlines.ts";
import type { Markdown } from "../markdown/markdown.ts";
import { sectionsOf } from "../markdown/sections.ts";
import { linesOf, type Span } from "../markdown/source.ts";
import { splitPrefix } from "../names.ts";
import { HOST_BUILTINS, PATHS } from "../reading/outside_names.ts";
import { hasCallMark, type Reference } from "../reading/references.ts";
import { tokenize } from "../reading/tokens.ts";

/** A skill's name in an agent's file, with the line that holds it. */
export interface Named {
  reference: Reference;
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

const ARROW = /→|->|=>/;

/** Reads the three sections that name skills, and the frontmatter's `skills`. */
export function readAgentSections(markdown: Markdown, isSkill: (name: string) => boolean): AgentSections {
  const { text } = markdown;
  const sections = sectionsOf(markdown);
  const linesUnder = (title: string): Span[] =>
    sections.filter((section) => section.title.toLowerCase().includes(title)).slice(0, 16).flatMap((section) =>
      linesOf(text, section)
    );
  const namedIn = (line: Span): Named[] => referencesIn(text, line, isSkill).map((reference) => ({ reference, line }));
  return {
    preloads: listedInFrontmatter(markdown),
    uses: linesUnder("mandatory skill usage").flatMap(namedIn),
    steps: stepsOf(text, linesUnder("workflow decision tree"), namedIn),
    patterns: linesUnder("task recognition patterns").flatMap((line) => {
      const content = text.slice(line.start, line.end);
      const arrow = content.search(ARROW);
      const phrases = Array.from(content.slice(0, Math.max(arrow, 0)).matchAll(/"([^"]+)"/g), (match) => match[1]!);
      return namedIn(line).filter(({ reference }) => reference.offset > line.start + arrow).map((named) => ({
        ...named,
        phrases,
      }));
    }),
  };
}

/** In these sections a call mark is evidence enough, and so is a hyphenated name that opens a list item. */
function referencesIn(text: string, line: Span, isSkill: (name: string) => boolean): Reference[] {
  const tokens = tokenize(text, line, codeSpansIn(text, line));
  return tokens.flatMap(({ reference, isQuoted, start }) => {
    if (!reference || isQuoted) return [];
    const { name, mark } = reference;
    if (isSkill(name)) return name.includes("-") || mark !== "plain" || reference.plugin ? [reference] : [];
    const opensItem = start - line.start < 16 && /^\s*[-*+]\s+(?:\*\*)?$/.test(text.slice(line.start, start));
    const isCall = (hasCallMark(reference) && mark !== "dollar") || mark === "path" ||
      (opensItem && mark === "code" && name.includes("-") && !reference.arguments);
    return isCall && !HOST_BUILTINS.has(name) && !PATHS.has(name) ? [reference] : [];
  });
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
    return { reference: { ...splitPrefix(written.replace(/^[/$]/, "")), offset, mark: "code" }, line };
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
      if (last && ARROW.test(text.slice(last.reference.offset, named.reference.offset))) after = last;
      steps.push({ ...named, after });
      last = named;
    }
    ancestors.push({ depth, last: last ?? after });
  }
  return steps;
}
