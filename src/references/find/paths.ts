// Links, paths, addresses and file names, in any kind of text.
import { type Span, spanAt } from "../../markdown/source.ts";
import type { Inventory } from "../../workspace/inventory.ts";
import type { FoundAnchor, FoundPath, Page, RepositoryPage, Site } from "../reference.ts";

const CODE_OR_ADDRESS =
  /(`{1,3})[^`\n]{1,400}\1|\]\( *(?:<([^<>\n#?]{1,400})[^<>\n]{0,200}>|((?:[^\s()#?]|\([^\s()]{0,80}\)){0,400})([#?][^\s()]{0,200})?)(?: +["'][^\n)]{0,200})? *\)/dg;

/** What a path may start from: a site, a variable or a placeholder, as in `"${ROOT}"/run.sh` and `<repo>/run.sh`. */
export const LEAD =
  /https?:\/\/[\w.-]{1,100}|~|\$\w{1,40}(?:\\?")?|\$?\{\{?[^\s{}]{1,60}\}\}?(?:\\?")?|<[\w -]{1,40}>|[)*]/;

export const LEADING = new RegExp(`^(?:${LEAD.source})?/`);

/** A character that some syntax would not take as part of a path, such as a space or `#`. */
export const ODD_CHARACTER = /[^\p{L}\p{N}\p{M}_.@+/-]/u;
/** Code spans, quoted strings and imports, whose bounds show where a path such as `my tools/go.sh` begins and ends. */
const DELIMITED = [
  /(?<=`)[^`\n]{2,400}(?=`)/g,
  /(?<=")[^"\n]{2,400}?(?=\\?")/g,
  /(?<=')[^'\n]{2,400}(?=')/g,
  /(?<=(?:^|\s)@)\S{2,400}(?<![.,])/g,
];

const SEGMENT = "[\\w.@+\\u00c0-\\u052f-]{1,100}";
/** Either some segments with a slash among them, or a file's name. An `@` in front is an import's sign. */
const PATH = new RegExp(
  `(?<![\\w.\\\\/$+\\u00c0-\\u052f-]|\\w@)(?:(?:(?:${LEAD.source})?/|(?!@)${SEGMENT}/)(?:${SEGMENT}/){0,20}(?:${SEGMENT})?|(?!@)${SEGMENT}\\.[a-zA-Z]\\w{0,7}(?![\\w@(-]))`,
  "g",
);

/** The addresses of links with their anchors, and the other words that have the shape of a path, in order. */
export function findPaths(page: Page & Site & Partial<RepositoryPage>): (FoundPath | FoundAnchor)[] {
  const { document, markdown: { text, definitions, frontmatter, fences }, inventory, sought, past } = page;
  const states = [inventory, past?.changes?.before ?? inventory];
  /** In code, most dotted words are members, such as `order.total`, and no file has such an ending. */
  const isMember = (word: string, start: number): boolean => {
    const [, stem, ending] = /^([\w.]+)\.(\w+)$/.exec(word) ?? [];
    return !!stem && !sought?.has(stem) && !states.some((each) => each.hasEnding(ending!)) && !!spanAt(fences, start);
  };
  const found = (syntax: FoundPath["syntax"], { start, end }: Span): FoundPath => (
    { means: "path", syntax, written: { name: text.slice(start, end) }, start, end }
  );
  const marked = [...text.matchAll(CODE_OR_ADDRESS)];
  const addresses = marked.filter((match) => !match[1]).map(({ indices }) => indices![2] ?? indices![3]!);
  const anchors = marked.filter((match) => /^#./.test(match[4] ?? "") && !spanAt(fences, match.index))
    .map(({ indices }): FoundAnchor => (
      { ...found("link", { start: indices![3]![0], end: indices![4]![1] }), means: "heading", syntax: "anchor" }
    ));
  const code = marked.filter((match) => match[1]).map(({ 0: span, index }) => ({
    start: index,
    end: index + span.length,
  }));
  const hasImports = inventory.takesImports(document.path);
  const isImport = (start: number): boolean =>
    hasImports && /(?:^|\s)@$/.test(text.slice(Math.max(0, start - 2), start)) && !spanAt(code, start) &&
    !spanAt(fences, start);
  for (const [label, { start, end }] of definitions) {
    if (label[0] !== "^") addresses.push([start, start + text.slice(start, end).split(/[#?]/)[0]!.length]);
  }
  const links = addresses.filter(([start, end]) => end > start && start >= frontmatter.bodyStart)
    .map(([start, end]) => found("link", { start, end })).sort((a, b) => a.start - b.start);
  const delimited = delimitedPaths(text, states).filter(({ start }) => !spanAt(links, start))
    .map((span) => found(isImport(span.start) ? "import" : "path", span));
  const words = [...text.matchAll(PATH)].flatMap(({ 0: word, index: start }) => {
    if (isMember(word, start)) return [];
    const isTaken = [links, delimited].some((spans) => spanAt(spans, start) ?? spanAt(spans, start + word.length - 1));
    // A lone `/name` is a call.
    if (isTaken || /^(?:[)*]|<.*>)?\/[^/]*$/.test(word) && !/\.\w/.test(word)) return [];
    const end = start + word.replace(/(?<=[\w/])\.$|(?<=\w)\.+$/, "").length;
    return [found(isImport(start) ? "import" : "path", { start, end })];
  });
  return [...links, ...delimited, ...words, ...anchors].sort((a, b) => a.start - b.start);
}

/** The paths that `PATH` cannot find, since they hold a name of the repository with a space, a mark or another script in it. */
function delimitedPaths(text: string, states: Inventory[]): Span[] {
  if (states.every((each) => each.unusualNames().size === 0)) return [];
  const isUnusual = (name: string): boolean => states.some((each) => each.unusualNames().has(name));
  let reached = 0;
  return DELIMITED.flatMap((pattern) => [...text.matchAll(pattern)]).filter(([content]) => {
    const names = decoded(content.replace(LEADING, "")).split("/");
    return /[/.]/.test(content) && names.some(isUnusual) &&
      names.every((each) => isUnusual(each) || !ODD_CHARACTER.test(each));
  }).map(({ 0: content, index: start }) => ({ start, end: start + content.length })).sort((a, b) => a.start - b.start)
    .filter(({ start, end }) => start >= reached && (reached = end));
}

/** An address without its percent codes. */
export function decoded(text: string): string {
  return text.replace(/(?:%[\da-f]{2})+/gi, (code) => new URLSearchParams(`=${code}`).get("")!);
}
