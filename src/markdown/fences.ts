import { lineAt, type Span } from "./source.ts";

/** A fenced code block at any depth, from its opening line to its closing one. */
export interface Fence extends Span {
  language: string;
}

/** A line that may open or close a fence. */
export interface Delimiter extends Span {
  /** Where its backticks or tildes begin. */
  marksAt: number;
  marks: string;
  quotes: number;
  language: string;
  isBare: boolean;
}

const DELIMITER = /^((?:[ \t>]|[-*+][ \t]|\d{1,9}[.)][ \t]){0,80})(`{3,}(?=[^`\n]*$)|~{3,})(.*)/gm;
/** The languages of fences that hold a document, and so often hold other fences. */
const DOCUMENT_LANGUAGES = ["", "markdown", "md", "mdx", "text", "txt", "plaintext", "prompt", "xml"];
const MOST_INNER_DELIMITERS = 200;

/**
 * Pairs fence delimiters as a reader of plain text does. CommonMark goes by indentation and knows no nesting, so one
 * slip there turns the rest of a file inside out, and hides its instructions.
 */
export class FencePairs {
  readonly #delimiters: Delimiter[] = [];
  readonly #indices = new Map<number, number>();

  constructor(private readonly text: string, bodyStart: number) {
    DELIMITER.lastIndex = bodyStart;
    for (let match; (match = DELIMITER.exec(text));) {
      const [line, lead, marks, info] = match as unknown as [string, string, string, string];
      this.#indices.set(match.index, this.#delimiters.length);
      this.#delimiters.push({
        start: match.index,
        end: match.index + line.length,
        marksAt: match.index + lead.length,
        marks,
        quotes: lead.split(">").length,
        language: /^\s*([\w-]*)/.exec(info)![1]!.toLowerCase(),
        isBare: !/^\s*[\w{.]/.test(info),
      });
    }
  }

  /** The delimiter on the line that begins at `start`, if there is one, with the one that closes it. */
  at(start: number): { opening: Delimiter; closing?: Delimiter } | undefined {
    const index = this.#indices.get(start);
    return index === undefined ? undefined : { opening: this.#delimiters[index]!, closing: this.#closingOf(index) };
  }

  #closingOf(index: number): Delimiter | undefined {
    const opening = this.#delimiters[index]!;
    let next = index + 1;
    while (next < this.#delimiters.length && !couldClose(this.#delimiters[next]!, opening)) next++;
    const first = this.#delimiters[next];
    if (!first) return undefined;
    const isDocument = DOCUMENT_LANGUAGES.includes(opening.language);
    // Code does not go on under a Markdown heading, so there the fence was left open.
    const mayBeOpen = !isDocument && /\n\n#{2,6} [^\n]+\n\n/.test(this.text.slice(opening.end, first.start));
    if (first.isBare && !isDeeper(first, opening)) return mayBeOpen && this.#leavesOneOver(next) ? undefined : first;

    const rivals = this.#delimiters.slice(next, next + MOST_INNER_DELIMITERS).filter((other) =>
      couldClose(other, opening)
    );
    const outer = mayBeOpen ? undefined : closingAfterNested(opening, rivals);
    if (outer) return outer;
    // Formatters that add a language to bare fences add it to closing ones too.
    if (first.isBare || first.language === "text") return first;
    return isDocument && opening.language ? rivals.find(({ isBare }) => isBare) : undefined;
  }

  /** Whether, if the delimiter at `index` closes a fence, the next one is bare and has no partner. */
  #leavesOneOver(index: number): boolean {
    const following = this.#delimiters.slice(index + 1, index + MOST_INNER_DELIMITERS);
    const labelled = following.findIndex(({ isBare }) => !isBare);
    return (labelled < 0 ? following.length : labelled) % 2 === 1;
  }
}

function couldClose({ marks, quotes }: Delimiter, opening: Delimiter): boolean {
  return marks.startsWith(opening.marks) && quotes === opening.quotes;
}

function isDeeper(delimiter: Delimiter, opening: Delimiter): boolean {
  return delimiter.marksAt - delimiter.start > opening.marksAt - opening.start + 1;
}

/** Takes each labelled or further indented delimiter for the start of an inner fence. */
function closingAfterNested(opening: Delimiter, rivals: Delimiter[]): Delimiter | undefined {
  const open = [opening];
  for (const [index, rival] of rivals.entries()) {
    const next = rivals[index + 1];
    const opensBarePair = open.length === 1 && isDeeper(rival, opening) && next?.isBare && isDeeper(next, opening);
    if (!rival.isBare || opensBarePair) open.push(rival);
    else open.pop();
    if (open.length === 0) return rival;
  }
  return undefined;
}

/** What lies between a fence's two delimiter lines. */
export function insideOf(text: string, fence: Span): Span {
  const start = Math.min(lineAt(text, fence.start).end + 1, fence.end);
  return { start, end: Math.max(start, text.lastIndexOf("\n", fence.end - 1)) };
}
