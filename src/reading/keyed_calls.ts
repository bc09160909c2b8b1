import type { Passage } from "../markdown/passages.ts";
import type { Span } from "../markdown/source.ts";
import { linesOfFence } from "./fences.ts";
import { type Reference, referenceIn } from "./references.ts";

/** A reference with the line that holds it. */
export interface KeyedCall {
  reference: Reference;
  line: Span;
}

const KEY = /^(?:[^#]{0,200}?[{(,] ?)?["']?(?:skills?|Skill(?: tool)?)["']? ?[:=] */;

/** The values of `skill:` and `skills:` keys in a fence, as a pipeline or a tool call spread over lines has them. */
export function keyedCallsIn(text: string, fence: Passage): KeyedCall[] {
  const calls: KeyedCall[] = [];
  let isInList = false;
  for (const line of linesOfFence(text, fence)) {
    const content = text.slice(line.start, line.end).replace(/\s#.*/, "");
    const key = KEY.exec(content)?.[0];
    isInList = key ? key.length === content.length : isInList && !/:(?:\s|$)/.test(content);
    if (!key && !isInList) continue;
    const valueAt = key?.length ?? 0;
    const value = /^\[[^\]]*|^["']?[^\s,})]*/.exec(content.slice(valueAt))![0];
    for (const word of value.matchAll(/[^\s,"'[]+/g)) {
      const reference = referenceIn(word[0], line.start + valueAt + word.index, "code");
      if (reference && !["none", "null"].includes(reference.name)) {
        calls.push({ reference: { ...reference, mark: "call" }, line });
      }
    }
  }
  return calls;
}
