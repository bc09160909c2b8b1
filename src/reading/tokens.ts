import type { Inline } from "../markdown/passages.ts";
import type { Span } from "../markdown/source.ts";
import { linkReference, type Reference, referenceIn, SKILL_TOOL } from "./references.ts";

/** A word, a mark of punctuation, or something read as one piece, such as a code span. */
export interface Token extends Span {
  kind: "word" | "piece" | "mark" | "break";
  /** Lowercase for a word, normalised for a mark, empty for a piece. */
  text: string;
  reference: Reference | undefined;
  isCapitalised: boolean;
  /** Set on the first token of bold text. */
  opensBold: boolean;
  isQuoted: boolean;
}

function tokenOf(kind: Token["kind"], text: string, start: number, end: number, reference?: Reference): Token {
  return { kind, text, start, end, reference, isCapitalised: false, opensBold: false, isQuoted: false };
}

const LETTER = "[A-Za-z0-9\\u00c0-\\u1fff]";
const TOKEN = new RegExp(
  [
    /https?:\/\/[^\s)]{0,2000}[^\s).,;]/.source,
    `${SKILL_TOOL}\\([^()]{2,400}\\)`,
    // A word, name, flag or path.
    `((?:(?:\\.\\.?/){1,9}|~/|--?|[/$@])?\\.?${LETTER}+(?:(?:[-_'./:@\\\\]|/\\.\\.?/?)${LETTER}+){0,99}(?:/(?![/$\`])|-(?=[*{<[]))?)`,
    // A tag, check box, alert label, entity or run of Chinese, Japanese or Korean.
    /<\/?[A-Za-z][\w-]*(?: [\w-]+="[^"\n]{0,200}"){0,9} ?\/?>|\[[ xX]\]|\[![A-Z]+\]|&#?\w{2,8};|[\u3040-\ud7ff]+/
      .source,
    /\*\*|__|--?>|=>|--?(?=\s)|(?<!\d)–|[.,;:!?()"'&+/|=—→⇒➜➔⟶。：，；（）、❌✗✅✓]|🚫/.source,
  ].join("|"),
  "g",
);
const PLAIN_WORD = /^[A-Za-z]+$/;
/** Marks by the one spelling that the grammar knows them by. */
const MARKS: Record<string, string> = Object.fromEntries(
  ["→ -> --> => ⇒ ➜ ➔ ⟶", "— – - --", ". 。", ": ：", ", ， 、", "; ；", "( （", ") ）", "¬ ❌ ✗ 🚫"].flatMap((row) =>
    row.split(" ").map((mark) => [mark, row[0]!])
  ),
);
const FORMATTING_TAG = /^<\/?(?:b|i|u|em|strong|code|kbd|span)\b/;

/** Splits a span into tokens. Each of `inlines` is one token. */
export function tokenize(text: string, span: Span, inlines: Inline[]): Token[] {
  const tokens: Token[] = [];
  // A tag that stands alone, such as `<related_skills>`, is a label for what follows.
  const label = text[span.start] === "<"
    ? /^<([a-z_-]{3,40})>$/i.exec(text.slice(span.start, span.end))?.[1]
    : undefined;
  if (label) {
    const words = label.toLowerCase().split(/[-_]/).map((word) => tokenOf("word", word, span.start, span.end));
    return [...words, tokenOf("mark", ":", span.end, span.end)];
  }
  let boldAt = -1;
  let hasQuotes = false;
  const readProse = (start: number, end: number): void => {
    const prose = text.slice(start, end);
    for (let match; (match = TOKEN.exec(prose));) {
      if (match[1]) tokens.push(wordToken(text, match[1], start + match.index));
      else if (match[0] === "**" || match[0] === "__") {
        if (boldAt >= 0 && tokens.length === boldAt + 1) setOff(tokens[boldAt]!, "bold");
        if (boldAt >= 0 && boldAt < tokens.length) tokens[boldAt]!.opensBold = true;
        boldAt = boldAt < 0 ? tokens.length : -1;
      } else if (match[0][0] !== "<" || !FORMATTING_TAG.test(match[0])) {
        hasQuotes ||= match[0] === '"' || match[0] === "'";
        tokens.push(otherToken(match[0], start + match.index, tokens[tokens.length - 1]));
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
  return hasQuotes ? withQuotesApplied(text, tokens) : tokens;
}

function wordToken(text: string, word: string, start: number): Token {
  const lower = word.toLowerCase();
  const token = tokenOf("word", lower, start, start + word.length);
  if (word[0] !== lower[0]) token.isCapitalised = word !== word.toUpperCase();
  if (PLAIN_WORD.test(word)) {
    if (word === lower) token.reference = { name: word, offset: start, mark: "plain" };
    return token;
  }
  // `<dir>/name` and `{x}$y` are parts of something longer.
  const isGlued = "/$".includes(word[0]!) && /[\w}>\]`)/<$]/.test(text.charAt(start - 1));
  if (!isGlued || word.endsWith("SKILL.md")) token.reference = referenceIn(word, start, "plain");
  return token;
}

function otherToken(written: string, start: number, previous: Token | undefined): Token {
  const end = start + written.length;
  if (written.length === 1 && written < "\u3040" || Object.hasOwn(MARKS, written)) {
    return tokenOf("mark", MARKS[written] ?? written, start, end);
  }
  if (written[0] === "<") {
    const isPlaceholder = previous && previous.kind !== "break" && previous.text !== "." &&
      !/^<(?:\/|br|li|p>)/.test(written);
    return tokenOf(isPlaceholder ? "piece" : "break", "", start, end);
  }
  if (written[0] === "[") return tokenOf("break", "", start, end);
  return tokenOf("piece", "", start, end, written.endsWith(")") ? referenceIn(written, start, "code") : undefined);
}

function inlineToken(text: string, { kind, start, end, inner, address }: Inline): Token {
  const content = text.slice(inner.start, inner.end);
  // A code span may be wrapped, and the quote marks of the next line are then inside it.
  const code = content.includes("\n")
    ? content.trim().replace(/\n[ >]*/g, (wrap) => " ".repeat(wrap.length))
    : content.trim();
  if (code === "Skill") return tokenOf("word", "skill", start, end);
  const reference = kind === "code"
    ? referenceIn(code, inner.start + content.length - content.trimStart().length, "code")
    : address && linkReference(content, inner.start, text.slice(address.start, address.end), address.start);
  return tokenOf("piece", "", start, end, reference);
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
