import type { Span } from "../markdown/source.ts";
import type { Token } from "./tokens.ts";

/** A sentence, with the emphasis and quote marks around it. */
export interface Sentence extends Span {
  tokens: Token[];
}

const ABBREVIATIONS = new Set(["e.g", "i.e", "vs", "cf", "approx", "incl", "resp"]);
const LONGEST_LABEL = 8;

/** Splits the tokens of `passage` into sentences. Line ends play no part, so wrapping changes nothing. */
export function splitSentences(text: string, passage: Span, tokens: Token[]): Sentence[] {
  const sentences: Sentence[] = [];
  const closings = closingParentheses(tokens);
  let enclosedUntil = -1;
  let current: Token[] = [];
  const close = (): void => {
    if (current.length > 0) sentences.push(sentenceOf(text, passage, current));
    current = [];
  };
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index]!;
    if (token.kind === "break" || (token.opensBold && index > enclosedUntil && beginsLabel(tokens, index))) close();
    if (token.kind === "break" || (token.text === "." && ABBREVIATIONS.has(tokens[index - 1]?.text ?? ""))) continue;
    current.push(token);
    if (token.text === "(") enclosedUntil = Math.max(enclosedUntil, closings.get(index) ?? -1);
    // A question mark ends nothing: "Tests red? Run `x`." is one thought.
    if ((token.text !== "." && token.text !== "!") || index < enclosedUntil) continue;
    const next = tokens[index + 1];
    const goesOn = next?.start === token.end && (next.text === "." || text[next.start] === "[");
    if (!goesOn) close();
  }
  close();
  return sentences;
}

/** Whether a bold label such as `**Inputs:**` begins here. Authors stack these without a full stop between. */
function beginsLabel(tokens: Token[], index: number): boolean {
  const [previous, token] = [tokens[index - 1], tokens[index]!];
  if (token.reference || (previous?.kind === "mark" && previous.text !== ")")) return false;
  const rest = tokens.slice(index, index + LONGEST_LABEL);
  const end = rest.findIndex((other) => other.kind !== "word");
  return end > 0 && rest[end]!.text === ":";
}

/** The index of the ")" for each "(" that has one. */
function closingParentheses(tokens: Token[]): Map<number, number> {
  const closings = new Map<number, number>();
  const open: number[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const { text } = tokens[index]!;
    if (text === "(") open.push(index);
    else if (text === ")" && open.length > 0) closings.set(open.pop()!, index);
  }
  return closings;
}

function sentenceOf(text: string, passage: Span, tokens: Token[]): Sentence {
  let { start } = tokens[0]!;
  let { end } = tokens.at(-1)!;
  while (start > passage.start && `*_~"'[`.includes(text[start - 1]!)) start--;
  while (end < passage.end && `*_~"']`.includes(text[end]!)) end++;
  return { start, end, tokens };
}
