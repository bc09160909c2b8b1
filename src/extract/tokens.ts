import type { Inline } from "../markdown/passages.ts";
import type { Span } from "../markdown/source.ts";
import { linkReference, type Reference, referenceIn, SKILL_TOOL } from "./references.ts";

/** A word, a mark of punctuation, or something read as one piece, such as a code span. */
export interface Token extends Span {
  kind: "word" | "piece" | "mark" | "break";
  /** Lowercase for a word, normalised for a mark, empty for a piece. */
  text: string;
  reference?: Reference;
  isCapitalised?: boolean;
  /** Set on the first token of bold text. */
  opensBold?: boolean;
  isQuoted?: boolean;
}

const LETTER = "A-Za-z0-9\\u00c0-\\u1fff";
const TOKEN = new RegExp(
  [
    `(<\\/?[A-Za-z][\\w-]*(?: [\\w-]+="[^"\\n]{0,200}"){0,9} ?\\/?>)`,
    `(https?:\\/\\/[^\\s)]*[^\\s).,;]|\\[[ xX]\\]|\\[![A-Z]+\\]|&#?\\w{2,8};|[\\u3040-\\ud7ff]+)`,
    `(${SKILL_TOOL}\\([^()]{2,400}\\))`,
    `(-{1,2}>|=>|[→⇒➜➔⟶])`,
    `(—|(?<!\\d)–|-{1,2}(?=\\s))`,
    `((?:(?:\\.{1,2}\\/){1,9}|~\\/|--?|[/$@])?\\.?[${LETTER}]+(?:(?:[-_'./:@\\\\]|\\/\\.{1,2}\\/?)[${LETTER}]+){0,99}(?:\\/(?![/$\`])|-(?=[*{<[]))?)`,
    `(\\*\\*|__)`,
    `[.,;:!?()"'&+/|=。：，；（）、❌⛔✗✅✓]|🚫`,
  ].join("|"),
  "g",
);
const WIDE_MARKS: Record<string, string> = {
  "。": ".",
  "：": ":",
  "，": ",",
  "、": ",",
  "；": ";",
  "（": "(",
  "）": ")",
};
const FORMATTING_TAG = /^<\/?(?:b|i|u|em|strong|code|kbd|span)\b/;

/** Splits a span into tokens. Each of `inlines` is one token. */
export function tokenize(text: string, span: Span, inlines: Inline[]): Token[] {
  const tokens: Token[] = [];
  const bold = { isOpen: false, openedAt: -1 };
  const readProse = (start: number, end: number): void => {
    for (const match of text.slice(start, end).matchAll(TOKEN)) {
      if (match[7]) {
        if (bold.isOpen && tokens.length === bold.openedAt + 1) setOff(tokens.at(-1)!, "bold");
        if (bold.isOpen && tokens[bold.openedAt]) tokens[bold.openedAt]!.opensBold = true;
        Object.assign(bold, { isOpen: !bold.isOpen, openedAt: tokens.length });
      } else if (!(match[1] && FORMATTING_TAG.test(match[1]))) {
        tokens.push(proseToken(text, match, start + match.index, tokens.at(-1)));
      }
    }
  };
  let reached = span.start;
  for (const inline of inlines) {
    readProse(reached, inline.start);
    tokens.push(inlineToken(text, inline));
    reached = inline.end;
  }
  readProse(reached, span.end);
  return withQuotesApplied(text, tokens);
}

function proseToken(text: string, match: RegExpMatchArray, start: number, previous: Token | undefined): Token {
  const [written, tag, opaque, call, arrow, dash, word] = match;
  const end = start + written.length;
  if (tag) {
    const isPlaceholder = previous && previous.kind !== "break" && previous.text !== "." &&
      !/^<(?:\/|br|li|p>)/.test(tag);
    return { kind: isPlaceholder ? "piece" : "break", text: "", start, end };
  }
  if (opaque) return { kind: opaque[0] === "[" ? "break" : "piece", text: "", start, end };
  if (call) return { kind: "piece", text: "", start, end, reference: referenceIn(call, start, "code") };
  if (!word) return { kind: "mark", text: arrow ? "→" : dash ? "—" : WIDE_MARKS[written] ?? written, start, end };

  const lower = word.toLowerCase();
  // `<dir>/name`, `*.name` and `{x}-name` are parts of something longer.
  const isGlued = start > 0 && /[/$]/.test(word[0]!) && /[\w}>\]`)/<]/.test(text[start - 1]!);
  const isPlain = /^[a-z]+$/.test(word);
  const reference: Reference | undefined = isPlain
    ? { name: word, offset: start, mark: "plain" }
    : isGlued && !word.endsWith("SKILL.md")
    ? undefined
    : referenceIn(word, start, "plain");
  return {
    kind: "word",
    text: lower,
    start,
    end,
    reference,
    isCapitalised: word[0] !== lower[0] && /[a-z]/.test(word),
  };
}

function inlineToken(text: string, { kind, start, end, inner, address }: Inline): Token {
  const content = text.slice(inner.start, inner.end);
  // A code span may be wrapped, and the quote marks of the next line are then inside it.
  const code = content.trim().replace(/\n[ >]*/g, (wrap) => " ".repeat(wrap.length));
  if (code === "Skill") return { kind: "word", text: "skill", start, end };
  const reference = kind === "code"
    ? referenceIn(code, inner.start + content.search(/\S/), "code")
    : address && linkReference(content, inner.start, text.slice(address.start, address.end), address.start);
  return { kind: "piece", text: "", start, end, reference };
}

function setOff(token: Token, mark: "bold" | "quote"): void {
  if (token.reference?.mark === "plain") token.reference.mark = mark;
}

/** Marks quoted wording and drops the quote marks. Quotes around a lone name only set it off. */
function withQuotesApplied(text: string, tokens: Token[]): Token[] {
  const opened: Record<string, number | undefined> = {};
  tokens.forEach((token, index) => {
    if (token.kind !== "mark" || !`"'`.includes(token.text)) return;
    const opening = opened[token.text];
    const followsSpace = token.start === 0 || /[\s([*_:=|>—]/.test(text[token.start - 1]!);
    const precedesText = /[^\s.,;:)|]/.test(text.charAt(token.end));
    if (opening === undefined || (followsSpace && /\w/.test(text.charAt(token.end)))) {
      if (followsSpace && precedesText) opened[token.text] = index;
      return;
    }
    opened[token.text] = undefined;
    const inside = tokens.slice(opening + 1, index);
    if (inside.length === 1) setOff(inside[0]!, "quote");
    else for (const quoted of inside) quoted.isQuoted = true;
  });
  return tokens.filter((token) => token.kind !== "mark" || !`"'`.includes(token.text));
}
