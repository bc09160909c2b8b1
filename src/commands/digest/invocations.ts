import { countUpTo, uniqueBy } from "../../values.ts";
import { SECTIONS } from "./cues.ts";
import type { Page } from "./statements.ts";

/** A call of a skill, as one of its own files shows it. */
interface Invocation {
  text: string;
  /** It is a line of a fence, and no code span in a sentence. */
  isInFence: boolean;
}

const MOST_CALLS = 200;
const MOST_EXAMPLES = 3;
const PLACEHOLDER = /[<[{…|]|\.\.\.|\$[A-Z]/;

/** The calls that start the skill of these names, less those shown as wrong. A `prefix` is one that it may have. */
export function invocationsIn(
  { markdown, sections }: Page,
  names: string[],
  prefixes: readonly string[],
): Invocation[] {
  const { text, fences } = markdown;
  const choice = (words: readonly string[]): string => words.map((word) => word.replace(/[^\w-]/g, "\\$&")).join("|");
  const prefix = prefixes.length > 0 ? choice(prefixes) : "[a-z0-9-]+";
  const call = `[/$](?:(?:${prefix}):)?(?:${choice(names)})`;
  const calls = new RegExp(
    `\`(${call}(?: [^\`\\n]{1,200})?)\`|^[ \\t>]{0,12}(?:(?:User|You): "?)?(${call}(?: .{1,200})?)$`,
    "gm",
  );
  const starts = fences.map(({ start }) => start);
  return [...text.matchAll(calls)].slice(0, MOST_CALLS).flatMap(({ 0: whole, 1: inCode, 2: onLine, index }) => {
    const fence = fences[countUpTo(starts, index) - 1];
    const isInFence = fence !== undefined && index < fence.end;
    const leadIn = text.slice(Math.max(0, (isInFence ? fence.start : index) - 80), isInFence ? fence.start : index);
    const lineAbove = isInFence
      ? text.slice(Math.max(fence.start, index - 80), index).trimEnd().split("\n").at(-1)
      : "";
    const title = sections.findLast(({ start, level }) => level > 1 && start <= index)?.title;
    const isWrong = SECTIONS.bad.test([title, leadIn.trimEnd().split(/\n|\. /).at(-1), lineAbove].join(" "));
    // What follows a call on its line may be a remark on it.
    const written = (inCode ?? onLine!).split(/ {2,}| (?:#|→|->|—|–) /)[0]!.trim();
    const isCut = written.endsWith("\\") || (written.split('"').length % 2 === 0 && !/^\W*\w+: "/.test(whole));
    // A skill may begin its report with its own call.
    const isReport = /^\S+(?: \S+)?: [A-Z]/.test(written);
    if (isWrong || isCut || isReport || (onLine && !isInFence && written.includes(" "))) return [];
    return [{ text: /^\W*\w+: "/.test(whole) ? written.replace(/"$/, "") : written, isInFence: isInFence && !!onLine }];
  });
}

/** The shortest of some calls. */
export function shortestOf(calls: Invocation[]): string | undefined {
  return calls.map(({ text }) => text).sort((a, b) => a.length - b.length)[0];
}

/** Up to three calls to try. Those with real arguments are best, and a bare name in a sentence is no example. */
export function examplesOf(calls: Invocation[]): string | undefined {
  const hasArguments = ({ text }: Invocation): boolean => text.includes(" ");
  const real = calls.filter(({ text }) => !PLACEHOLDER.test(text.slice(1)));
  const choices = [real.filter(({ isInFence }) => isInFence), real, calls].map((some) => some.filter(hasArguments));
  const best = [...choices, calls.filter(({ isInFence }) => isInFence)].find(({ length }) => length > 0);
  return best && uniqueBy(best, ({ text }) => text).slice(0, MOST_EXAMPLES).map(({ text }) => text).join("\n");
}
