// The skills that an agent preloads, and those of its three sections that name skills.
import { fieldValue, namesIn } from "../../markdown/fields.ts";
import type { Markdown } from "../../markdown/markdown.ts";
import { sectionsOf } from "../../markdown/sections.ts";
import { linesOf, type Span } from "../../markdown/source.ts";
import { isName, splitPrefix, type WrittenName } from "../../names.ts";
import { candidatesIn } from "../../reading/candidates.ts";
import { isBuiltInCommand, isBundledSkill } from "../../hosts/hosts.ts";
import type { FoundName, Page } from "../reference.ts";

interface Named extends WrittenName, Span {
  duty?: FoundName["duty"];
}

/** After a slash, these are paths and not calls. */
const SYSTEM_FOLDER = /^(?:api|bin|data|dev|docs|etc|home|lib|mnt|opt|src|tmp|usr|var)$/;
const ARROW = /→|->|=>/;

/** The references of an agent's `skills` field and sections, each with its `duty`. */
export function findInAgentSections({ document, markdown, workspace }: Page): FoundName[] {
  if (document.kind !== "agent") return [];
  const { text } = markdown;
  const sections = sectionsOf(markdown);
  const linesUnder = (title: string): Span[] =>
    sections.filter((section) => section.title.toLowerCase().includes(title)).slice(0, 16).flatMap((section) =>
      linesOf(text, section)
    );
  const namedIn = (line: Span): Named[] => namesOnLine(text, line, (name) => workspace.catalog.names.has(name));
  const named: Named[] = [
    ...preloadsOf(markdown),
    ...linesUnder("mandatory skill usage").flatMap(namedIn),
    ...stepsOf(text, linesUnder("workflow decision tree"), namedIn),
    ...linesUnder("task recognition patterns").flatMap((line) => {
      const content = text.slice(line.start, line.end);
      const arrow = content.search(ARROW);
      const phrases = Array.from(content.slice(0, Math.max(arrow, 0)).matchAll(/"([^"]+)"/g), (match) => match[1]!);
      return namedIn(line).filter(({ start }) => start > line.start + arrow)
        .map((each): Named => ({ ...each, duty: { kind: "pattern", phrases } }));
    }),
  ];
  return named.map(({ name, plugin, start, end, duty = { kind: "use" } }) => (
    {
      syntax: "agent-section",
      means: "skill",
      written: { name, plugin },
      start,
      end,
      edges: [],
      duty,
      isNeeded: duty.kind === "preload" || duty.kind === "use",
    }
  ));
}

/** In these sections a call mark is evidence enough, and so is a hyphenated name that opens a list item. */
function namesOnLine(text: string, line: Span, isSkill: (name: string) => boolean): Named[] {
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
      !SYSTEM_FOLDER.test(name);
  }).map(({ name, plugin, start, end }) => ({ name, plugin, start: line.start + start, end: line.start + end }));
}

function preloadsOf(markdown: Markdown): Named[] {
  const field = markdown.frontmatter.fields.get("skills");
  if (!field) return [];
  let from = field.start;
  return namesIn(fieldValue(markdown, "skills").value).map((item) => {
    const written = item.replace(/^[/$]/, "");
    const start = from + Math.max(markdown.text.slice(from, field.end).indexOf(written), 0);
    from = Math.min(start + written.length, field.end);
    return { ...splitPrefix(written), start, end: from, duty: { kind: "preload" } };
  });
}

/** A line's depth is where its branch begins. A line that names no skill passes its parent's on. */
function stepsOf(text: string, lines: Span[], namedIn: (line: Span) => Named[]): Named[] {
  const steps: Named[] = [];
  const ancestors: { depth: number; last?: Named }[] = [];
  for (const line of lines) {
    const depth = text.slice(line.start, line.end).search(/[^\s│|]|\|-/);
    if (depth < 0) continue;
    while (ancestors.length > 0 && ancestors.at(-1)!.depth >= depth) ancestors.pop();
    let after = ancestors.at(-1)?.last;
    let last: Named | undefined;
    for (const named of namedIn(line)) {
      if (last && ARROW.test(text.slice(last.start, named.start))) after = last;
      steps.push({ ...named, duty: { kind: "step", after: after?.start } });
      last = named;
    }
    ancestors.push({ depth, last: last ?? after });
  }
  return steps;
}
