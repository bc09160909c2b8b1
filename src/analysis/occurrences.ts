import { Blocked, orBlocked } from "../blocked.ts";
import { findFrontmatter } from "../markdown/frontmatter.ts";
import { locateInLine, type Location } from "../markdown/location.ts";
import type { Markdown } from "../markdown/markdown.ts";
import { sectionsOf } from "../markdown/sections.ts";
import { Source, type Span } from "../markdown/source.ts";
import { plainTypography } from "../markdown/typography.ts";
import type { WrittenName } from "../names.ts";
import { read } from "../reading/read.ts";
import { lazy } from "../values.ts";
import type { Component, Document } from "../workspace/document.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { libraryContext } from "./library_context.ts";
import { listedSkills } from "./listed_skills.ts";
import { type Certainty, certaintyOfForm, type Site } from "./occurrence_forms.ts";
import { ownNamesOf } from "./own_names.ts";

/** A name to look for. */
export interface Sought {
  name: string;
  /** Those that have or had the name. None where nothing is known of it. */
  components: Component[];
  /** Whether the name, written so in this document, leads to one of them and not to a namesake. */
  isMeant(written: WrittenName, document: Document): boolean;
}

/** A place where a name stands as a whole word, and may mean what is sought. */
export interface Occurrence extends Span {
  written: WrittenName;
  location: Required<Location>;
  isSure: boolean;
}

/** How likely the reader must find it that an ordinary word means the skill. */
const LEAST_LIKELIHOOD = { sure: 0.6, doubt: 0 };

/** Every place of a document that may mean what is sought, in any language, fence or path. */
export function occurrencesIn(document: Document, sought: Sought, inventory: Inventory): Occurrence[] {
  const { workspace } = inventory;
  const content = orBlocked(() => inventory.textOf(document));
  if (content instanceof Blocked || !content.includes(sought.name.split("-")[0]!)) return [];
  const text = plainTypography(content);
  const source = new Source(content);
  const markdown = lazy(() => orBlocked(() => workspace.markdown(document)));
  const sections = lazy(() => {
    const opened = markdown();
    return opened instanceof Blocked || document.kind === "manifest" ? [] : sectionsOf(opened);
  });
  const bodyStart = lazy(() => findFrontmatter(text).bodyStart);
  const likelihoods = lazy(() => {
    const opened = markdown();
    const found = opened instanceof Blocked
      ? opened
      : orBlocked(() => likelihoodsIn(opened, document, sought, inventory));
    return found instanceof Blocked ? new Map<number, number>() : found;
  });
  const byReader = (end: number): Certainty => {
    const likelihood = likelihoods().get(end) ?? -1;
    return likelihood >= LEAST_LIKELIHOOD.sure ? "sure" : likelihood >= LEAST_LIKELIHOOD.doubt ? "doubt" : "no";
  };
  return wholeWords(text, sought.name).flatMap(({ start, end }) => {
    const line = source.lineAround(start);
    const before = text.slice(Math.max(line.start, start - 300), start);
    const prefix = /(?<![\w:-])([A-Za-z][\w-]*(?::[\w-]+)*):$/.exec(before)?.[1] ?? "";
    const isPrefix = /^[a-z]/.test(prefix) || inventory.layout.plugins().has(prefix);
    const written = { name: sought.name, plugin: isPrefix ? prefix : undefined };
    const site: Site = {
      before,
      after: text.slice(end, Math.min(line.end, end + 300)),
      heading: () => sections().findLast((section) => section.start <= start && section.level <= 2)?.title ?? "",
      isInFrontmatter: start < bodyStart(),
      written,
      document,
      sought,
      inventory,
    };
    const certainty = certaintyOfForm(site) ?? byReader(end);
    if (certainty === "no") return [];
    const location = locateInLine(document.path, source, { start, end });
    return [{ start, end, written, location, isSure: certainty === "sure" }];
  });
}

/** Where `name` stands in a text, and is no part of a longer name. */
export function wholeWords(text: string, name: string): Span[] {
  const spans: Span[] = [];
  for (let start = text.indexOf(name); start >= 0; start = text.indexOf(name, start + name.length)) {
    const end = start + name.length;
    const [before, after] = [text.slice(Math.max(0, start - 3), start), text.slice(end, end + 3)];
    const isJoined = /[A-Za-z\d\u00c0-\u052f](?:[-_]|_-)?$|--$/.test(before.replace(/\\n$/, "")) ||
      /^(?:[-_]|__)?[A-Za-z\d\u00c0-\u052f]|^-[*{<[]/.test(after);
    if (!isJoined) spans.push({ start, end });
  }
  return spans;
}

/** How likely each place is to mean the skill, by where it ends, if the catalog had the name. */
function likelihoodsIn(
  markdown: Markdown,
  document: Document,
  { name }: Sought,
  { workspace }: Inventory,
): Map<number, number> {
  const library = libraryContext(workspace, document, ownNamesOf(document, markdown));
  const knows = (word: string): boolean => word === name || library.knows(word);
  const readings = read(markdown, { ...library, knows }).filter((reading) => reading.name === name);
  return new Map([
    ...readings.map(({ end, likelihood, edges, assessment: { mention } }) =>
      // What the graph shows as an edge must not go unreported.
      [end, edges.length > 0 && !mention.candidate.isOrdinaryWord ? 1 : likelihood] as const
    ),
    ...listedSkills(markdown, knows).map(({ end }) => [end, 1] as const),
  ]);
}
