import { lineAt, type Span } from "./source.ts";

/**
 * The top-level fields of a file's frontmatter. They are found by line and not by a YAML parser, because
 * hosts accept frontmatter that strict YAML rejects, and because quotes need offsets.
 */
export interface Frontmatter {
  /** The text between the delimiters; absent if the file has no frontmatter. */
  span?: Span;
  /** Each field's value as it stands, from after the colon to the next field. */
  fields: Map<string, Span>;
  bodyStart: number;
  isUnclosed?: true;
}

const PREAMBLE = /\s+|<!--[^]*?-->|#[^\n]*/y;
const DELIMITER = /^(?:---+|\.\.\.)[ \t]*$/;
const KEY = /^([ \t]*)["']?([A-Za-z_][\w-]*)["']?[ \t]*:/;

/** Finds the frontmatter, also below comments, a title or blank lines. */
export function findFrontmatter(text: string): Frontmatter {
  const none: Frontmatter = { fields: new Map(), bodyStart: 0 };
  let opening = 0;
  for (PREAMBLE.lastIndex = 0; PREAMBLE.test(text);) opening = PREAMBLE.lastIndex;
  const first = lineAt(text, opening);
  if (!DELIMITER.test(text.slice(first.start, first.end))) return none;

  const fields = new Map<string, Span>();
  const isOfSkill = (): boolean => fields.has("name") || fields.has("description");
  let value: Span | undefined;
  let indent: string | undefined;
  let isPastGap = false;
  /** An agent's description often goes on with `<example>` blocks at the margin. */
  let hasTags = false;
  /** What the frontmatter is if it proves never to be closed: the fields above the first line of prose. */
  let unclosed: Frontmatter | undefined;
  const fieldsSoFar = (): Frontmatter => {
    if (!isOfSkill()) return none;
    const copies = new Map([...fields].map(([key, span]) => [key, { ...span }]));
    return { span: { start: first.end + 1, end: value!.end }, fields: copies, bodyStart: value!.end, isUnclosed: true };
  };
  for (let line = first; line.end < text.length;) {
    line = lineAt(text, line.end + 1);
    const content = text.slice(line.start, line.end);
    if (DELIMITER.test(content)) {
      // Below a title, two rules around "Note: ..." are prose.
      if (text.slice(0, opening).trim() && !isOfSkill()) return none;
      return { span: { start: first.end + 1, end: line.start }, fields, bodyStart: line.end };
    }
    const key = KEY.exec(content);
    if (content.trim() === "" || content.startsWith("#")) {
      isPastGap = value !== undefined;
    } else if (key && key[1] === (indent ??= key[1]) && !(isPastGap && /^[A-Z]/.test(key[2]!))) {
      fields.set(key[2]!, value = { start: line.start + key[0].length, end: line.end });
      isPastGap = false;
    } else if (!value) {
      if (/^\s*[^\s#]/.test(content)) return none;
    } else {
      const continuesList = content[0] === "-" && /^\s*(?:$|[-#])/.test(text.slice(value.start, value.end));
      if (/^\S/.test(content) && !continuesList) unclosed ??= fieldsSoFar();
      // A rule further down closes nothing: the body has begun.
      hasTags ||= content[0] === "<";
      if (unclosed && isPastGap && /^\S/.test(content) && !continuesList && !hasTags) return unclosed;
      value.end = line.end;
    }
  }
  return unclosed ?? fieldsSoFar();
}

/** Where the words of a scalar stand: without a block indicator, quotes or space around them. */
export function scalarSpan(text: string, field: Span): Span {
  const raw = text.slice(field.start, field.end).trimEnd();
  const lead = /^\s*(?:[|>][-+\d]*(?=\s)\s*)?/.exec(raw)![0].length;
  const isQuoted = raw.length > lead + 1 && `"'`.includes(raw[lead]!) && raw.endsWith(raw[lead]!);
  return { start: field.start + lead + Number(isQuoted), end: field.start + raw.length - Number(isQuoted) };
}

/** A field's words on one line; empty if there is no such field. */
export function fieldText(text: string, frontmatter: Frontmatter, key: string): string {
  const field = frontmatter.fields.get(key);
  if (!field) return "";
  const { start, end } = scalarSpan(text, field);
  return text.slice(start, end).replace(/\s+/g, " ");
}

/** A field that holds one word, such as `name`, without quotes or a comment after it. */
export function fieldWord(text: string, frontmatter: Frontmatter, key: string): string {
  return fieldText(text, frontmatter, key).replace(/ #.*/, "").replace(/^["']|["']$/g, "");
}

/** The frontmatter with its delimiters, which is all of a file that a catalog goes by. An empty file has not even that. */
export function headOf(text: string): string | undefined {
  return text.trim() ? text.slice(0, findFrontmatter(text).bodyStart) : undefined;
}
