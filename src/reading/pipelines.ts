import { type Fence, insideOf } from "../markdown/fences.ts";
import { linesOf } from "../markdown/source.ts";
import { NAME, splitPrefix } from "../names.ts";
import type { Candidate } from "./candidates.ts";

const KEY = /^(?:[^#]{0,200}?[{,] ?|[\s>]*(?:- +)?)["']?skills?["']? ?: */;
const VALUE = new RegExp(`(?<=^|[\\s,"'[/$])(?:${NAME}:)*${NAME}(?=$|[\\s,"'])`, "g");

/** Whether a fence is a YAML `pipeline:` block, whose stages invoke their skills. */
export function isPipeline(text: string, fence: Fence): boolean {
  return /^(?:ya?ml|text)?$/.test(fence.language) && /^[ \t>]*pipeline:\s/m.test(text.slice(fence.start, fence.end));
}

/** The values of the `skill` and `skills` keys in a pipeline. */
export function stagesOf(text: string, fence: Fence): Candidate[] {
  let isInList = false;
  return linesOf(text, insideOf(text, fence)).flatMap(({ start, end }) => {
    const line = text.slice(start, end).replace(/\s#.*/, "").trimEnd();
    const key = KEY.exec(line)?.[0];
    isInList = key ? key.length === line.length : isInList && !/:(?:\s|$)/.test(line);
    const at = key?.length ?? (isInList ? /^[\s>]*(?:- +)?/.exec(line)![0].length : line.length);
    const value = /^\[[^\]]*|^["']?[^\s,}]*/.exec(line.slice(at))![0];
    return [...value.matchAll(VALUE)].filter(([word]) => word !== "none" && word !== "null").map((
      match,
    ): Candidate => ({
      ...splitPrefix(match[0]),
      start: start + at + match.index,
      end: start + at + match.index + match[0].length,
      sign: "stage",
      wrap: "none",
      isBesideSkill: true,
      isOrdinaryWord: false,
      before: [],
      after: [],
    }));
  });
}
