import type { Inline } from "../markdown/passages.ts";
import type { Span } from "../markdown/source.ts";
import { LETTER } from "./candidates.ts";

/**
 * A word, a mark of punctuation, or something read as one piece. Whatever could be a name stands as its shape, such
 * as `<call>`, so that what is said of a skill does not depend on its name or on the catalog.
 */
export interface Token extends Span {
  text: string;
}

/** A sentence, with the emphasis and quote marks around it. */
export interface Sentence extends Span {
  tokens: Token[];
}

const TOKEN = new RegExp(
  [
    /https?:\/\/[^\s)]{0,2000}[^\s).,;]|(?:Skill|SlashCommand|\w{0,9}_?skill)\([^()]{2,400}\)/.source,
    `<code>[^<]{1,200}</code>`,
    `((?:(?:\\.\\.?/){1,9}|~/|--?|[/$@])?\\.?[${LETTER}]+(?:(?:[-_'./:@\\\\]|/\\.\\.?/?)[${LETTER}]+){0,99}(?:/(?![/$\`]))?)`,
    /<\/?[A-Za-z][\w-]*(?: [\w-]+="[^"\n]{0,200}"){0,9} ?\/?>|\[[ xX]\]|&#?\w{2,8};|[\u3040-\ud7ff]+/.source,
    /\*\*|__|--?>|=>|--?(?=\s)|(?<!\d)–|[.,;:!?()"&+/|=#—→⇒➜➔⟶▶←├└。：，；（）、❌✗✅✓⚠⛔]|🚫/.source,
  ].join("|"),
  "g",
);
const MARKS: Record<string, string> = Object.fromEntries(
  [
    "→ -> --> => ⇒ ➜ ➔ ⟶ ▶",
    "— – - --",
    ". 。",
    ": ：",
    ", ， 、",
    "; ；",
    "( （",
    ") ）",
    "❌ ✗ 🚫 ⛔",
    "✅ ✓",
    "** __",
    "├ └",
  ]
    .flatMap((row) => row.split(" ").map((mark) => [mark, row.split(" ")[0]!])),
);
const FORMATTING_TAG = /^<\/?(?:b|i|u|em|strong|code|kbd|span)\b/;
/** Compounds whose parts say what the sentence means. Any other may be a name. */
const TELLING_COMPOUND =
  /^(?:(?:re|auto|pre|self)-(?:run|runs|running|invok\w+|load\w*|trigger\w*|call\w*|enter|chain\w*|requisites?)|sub-(?:skill|agent)s?|hand-?offs?|follow-ups?)$/;
const CONTRACTIONS: Record<string, string[]> = {
  cannot: ["can", "not"],
  "can't": ["can", "not"],
  "won't": ["will", "not"],
};
const ABBREVIATIONS = ["e.g", "i.e", "vs", "cf", "approx", "incl", "resp"];

/** Splits a span into tokens. Each of `inlines` is one token. */
export function tokenize(text: string, span: Span, inlines: Inline[], ownNames: readonly string[]): Token[] {
  const tokens: Token[] = [];
  const readProse = (from: number, to: number): void => {
    const prose = text.slice(from, to);
    for (let match; (match = TOKEN.exec(prose));) {
      const start = from + match.index;
      const words = match[1] ? wordsOf(match[1], ownNames) : marksOf(match[0], ownNames);
      for (const word of words) tokens.push({ text: word, start, end: start + match[0].length });
    }
  };
  let reached = span.start;
  for (const { kind, start, end, inner, address } of inlines) {
    readProse(reached, start);
    const isToSkill = address && /SKILL\.md|^\.\.\/[\w-]+\/?$/.test(text.slice(address.start, address.end));
    const shape = kind === "code"
      ? shapeOfCode(text.slice(inner.start, inner.end), ownNames)
      : isToSkill
      ? "<skill-path>"
      : "<link>";
    tokens.push({ text: shape, start, end });
    reached = end;
  }
  readProse(reached, span.end);
  return tokens;
}

function wordsOf(word: string, ownNames: readonly string[]): string[] {
  const lower = word.toLowerCase();
  if (/^[a-z]+$/.test(lower) && lower !== "cannot") return [lower];
  if (Object.hasOwn(CONTRACTIONS, lower)) return CONTRACTIONS[lower]!;
  if (lower.endsWith("n't")) return [lower.slice(0, -3), "not"];
  const clitic = /'(?:s|ll|re|ve|d|m)$/.exec(lower)?.[0];
  if (clitic) return [...wordsOf(word.slice(0, -clitic.length), ownNames), clitic];
  if (TELLING_COMPOUND.test(lower)) return lower.split("-");
  if (ABBREVIATIONS.includes(lower)) return [lower];
  if (/^\d/.test(word) && !/[a-z]{3}/.test(word)) return ["<number>"];
  if (/^[a-z]+(?:\/[a-z]+){1,2}$/.test(lower)) return lower.split(/(\/)/);
  const shape = shapeOf(word, ownNames);
  return [
    shape === "<word>" || (shape === "<code>" && !/[_\d]/.test(word))
      ? lower
      : shape === "<name>"
      ? "<compound>"
      : shape,
  ];
}

function marksOf(written: string, ownNames: readonly string[]): string[] {
  if (written.startsWith("<code>") && written.length > 6) return [shapeOfCode(written.slice(6, -7), ownNames)];
  if (written[0] === "<") {
    if (FORMATTING_TAG.test(written)) return [];
    // A tag such as `<related_skills>` is a label for what follows.
    return /^<(?:\/|br)/.test(written)
      ? ["<break>"]
      : ["<tag>", ...written.toLowerCase().match(/[a-z]+/g)!.slice(0, 2), ":"];
  }
  if (written[0] === "[") return ["<checkbox>"];
  if (written[0] === "&" && written.length > 1) return [];
  if (written.startsWith("http")) return ["<link>"];
  if (written.length > 4 && written.endsWith(")")) return ["<tool-call>"];
  return [Object.hasOwn(MARKS, written) ? MARKS[written]! : /^[\u3040-\ud7ff]/.test(written) ? "<foreign>" : written];
}

function shapeOfCode(code: string, ownNames: readonly string[]): string {
  const [first = "", second] = code.trim().split(/[\s>]+/, 2);
  if (/^(?:Skill|SlashCommand|\w*skill)[(:]/.test(first)) return "<tool-call>";
  if (first === "Skill" && !second) return "skill";
  const shape = shapeOf(first, ownNames);
  return second && shape !== "<call>" && shape !== "<self>" ? "<code>" : shape;
}

function shapeOf(word: string, ownNames: readonly string[]): string {
  const name = /^[/$@]?(?:[\w-]+:)*([\w\u00c0-\u052f-]+)$/.exec(word)?.[1];
  if (word[0] === "-") return "<flag>";
  if (!name) return word.includes("SKILL.md") ? "<skill-path>" : /\/|\.\w{1,5}$/.test(word) ? "<path>" : "<code>";
  if (ownNames.includes(name)) return "<self>";
  if (name !== word && /[a-z]/.test(name)) return "<call>";
  return name.includes("-") ? "<name>" : /^[a-z][a-z\d]*$/.test(name) ? "<word>" : "<code>";
}

/** Splits the tokens of `passage` into sentences. Line ends play no part, so wrapping changes nothing. */
export function splitSentences(text: string, passage: Span, tokens: Token[]): Sentence[] {
  const sentences: Sentence[] = [];
  let current: Token[] = [];
  let enclosedUntil = -1;
  const close = (): void => {
    if (current.some((token) => token.text !== "**")) sentences.push(sentenceOf(text, passage, current));
    current = [];
  };
  for (const [index, token] of tokens.entries()) {
    if (token.text === "<break>" || (index > enclosedUntil && beginsLabel(tokens, index))) close();
    if (token.text === "<break>" || (token.text === "." && ABBREVIATIONS.includes(tokens[index - 1]?.text ?? ""))) {
      continue;
    }
    const last = sentences.at(-1)?.tokens;
    const trails = current.length === 0 && last?.at(-1)?.end === token.start &&
      ["**", '"', ")", "."].includes(token.text);
    if (trails) sentences.push(sentenceOf(text, passage, [...sentences.pop()!.tokens.slice(0, 2000), token]));
    else current.push(token);
    if (token.text === "(") {
      const closing = tokens.slice(index, index + 60).findIndex((other) => other.text === ")");
      enclosedUntil = Math.max(enclosedUntil, index + closing);
    }
    // A question mark ends nothing: "Tests red? Run `x`." is one thought.
    if ((token.text === "." || token.text === "!") && index >= enclosedUntil) close();
  }
  close();
  return sentences;
}

/** Whether a bold label such as `**Inputs:**` begins here. Authors stack these without a full stop between. */
function beginsLabel(tokens: Token[], index: number): boolean {
  if (tokens[index]!.text !== "**" || !/^[a-z<)]/.test(tokens[index - 1]?.text ?? "")) return false;
  if (tokens[index - 1]!.end === tokens[index]!.start || tokens[index - 1]!.text === "<checkbox>") return false;
  return /^(?:[a-z]+ ){1,5}(?:: \*\*|\*\* :)/.test(
    tokens.slice(index + 1, index + 8).map(({ text }) => text).join(" "),
  );
}

function sentenceOf(text: string, passage: Span, tokens: Token[]): Sentence {
  let { start } = tokens.find((token) => token.text !== "<checkbox>") ?? tokens[0]!;
  let { end } = tokens.at(-1)!;
  while (start > passage.start && `*_~"'[`.includes(text[start - 1]!)) start--;
  while (end < passage.end && `*_~"']`.includes(text[end]!)) end++;
  return { start, end, tokens };
}
