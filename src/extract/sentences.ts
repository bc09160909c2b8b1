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
  const enclosed = insideParentheses(tokens);
  let current: Token[] = [];
  const close = (): void => {
    if (current.length > 0) sentences.push({ ...widen(text, passage, current), tokens: current });
    current = [];
  };
  tokens.forEach((token, index) => {
    const isStop = token.kind === "mark" && ".!?".includes(token.text);
    if (token.kind === "break") return close();
    if (isStop && ABBREVIATIONS.has(tokens[index - 1]?.text ?? "")) return;
    if (!enclosed[index] && beginsLabel(tokens, index)) close();
    current.push(token);
    const next = tokens[index + 1];
    // "Tests red? Run `x`." is one thought, and so is an ellipsis.
    const goesOn = token.text === "?" || (next?.start === token.end && next.text === ".");
    if (isStop && !goesOn && !enclosed[index]) close();
  });
  close();
  return sentences;
}

/** Whether a bold label such as `**Inputs:**` begins here. Authors stack these without a full stop between. */
function beginsLabel(tokens: Token[], index: number): boolean {
  const [previous, token] = [tokens[index - 1], tokens[index]!];
  if (!token.opensBold || token.reference || (previous?.kind === "mark" && previous.text !== ")")) return false;
  const rest = tokens.slice(index, index + LONGEST_LABEL);
  const end = rest.findIndex((other) => other.kind !== "word");
  return end > 0 && rest[end]!.text === ":";
}

function insideParentheses(tokens: Token[]): boolean[] {
  const steps = new Int32Array(tokens.length);
  const open: number[] = [];
  tokens.forEach((token, index) => {
    if (token.text === "(") open.push(index);
    else if (token.text === ")" && open.length > 0) {
      steps[open.pop()!] = 1;
      steps[index] = -1;
    }
  });
  let depth = 0;
  return Array.from(steps, (step) => (depth += step) > 0);
}

function widen(text: string, passage: Span, tokens: Token[]): Span {
  let [start, end] = [tokens[0]!.start, tokens.at(-1)!.end];
  while (start > passage.start && `*_~"'[`.includes(text[start - 1]!)) start--;
  while (end < passage.end && `*_~"']`.includes(text[end]!)) end++;
  return { start, end };
}
