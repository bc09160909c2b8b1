import type { Span } from "../markdown/source.ts";
import { isName, splitPrefix, type WrittenName } from "../names.ts";

/** What stands directly at a name: a host's sign, a tool call, a `skill:` key, or the rest of a path. A `stage` is a pipeline's. */
export type Sign = "none" | "slash" | "dollar" | "at" | "call" | "key" | "file" | "folder" | "stage";

/** What sets a name off. `command` is code that goes on after it, and `inside` is code that began before it. */
export type Wrap = "none" | "code" | "command" | "inside" | "bold" | "italic" | "quote" | "link";

/** A word that could be a skill's name. Its span covers the plugin prefix too. */
export interface Candidate extends WrittenName, Span {
  sign: Sign;
  wrap: Wrap;
  /** The word "skill" stands directly before or after it. */
  isBesideSkill: boolean;
  /** A bare word, and a candidate only because the library has a skill of that name. */
  isOrdinaryWord: boolean;
  /** It is marked and hyphenated, and it or its list stands directly after a verb such as "run". */
  followsCallVerb?: boolean;
  /** The nearest words or marks on each side, nearest first, in lower case. */
  before: string[];
  after: string[];
}

export const LETTER = "A-Za-z0-9\\u00c0-\\u024f\\u0370-\\u052f";
const WORD = new RegExp(`[${LETTER}]+(?:[-_:][${LETTER}]+){0,40}`, "g");
const SKILL_WORD = "(?:sub-?)?skills?\\b|技能|スキル|스킬|навык";
const SKILL_BEFORE = new RegExp(`(?:${SKILL_WORD})$`);
const SKILL_AFTER = new RegExp(`^(?:${SKILL_WORD})`);
/** What must stand near a word that has not the shape of a name, for it to be called a skill. */
const SKILL_NEAR = /skill|SlashCommand|技能|スキル|스킬|навык/i;
/** What follows a file's stem, a function, a pattern or a mail address. */
const GOES_ON = /^(?:\.\w|\.\*(?!\*)|\(|[-_][*{<[]|\\(?!SKILL\.md(?!\.\w))|@\w)/;
const TOOL_CALL =
  /(?:\b(?:Skill|SlashCommand|skill|skill_view|(?:use|load|invoke|run|activate|call|read)_?[sS]kill)\( ?(?:\{ ?)?(?:["']?(?:skill|name|skill_name|command)["']? ?[:=] ?)?)["'`]?\/?$/;
const SKILL_KEY = /\bskill["']? ?[:=] ?["']?\/?$/;
const NEIGHBOUR = new RegExp(`[${LETTER}]+(?:['-][${LETTER}]+)*|[\\u3040-\\ud7ff]{1,3}|¶|->|[-.,;:!?()|=#→—+]`, "g");
const WRAPS: Record<string, Wrap> = { "*": "italic", _: "italic", '"': "quote", "'": "quote", "[": "link" };
const SIGNS: Record<string, Sign> = { "/": "slash", $: "dollar", "@": "at" };
const JOINER = /^`?,?\s+(?:(?:and|or|then)\s+){0,2}[`/]{1,2}$/;
const WINDOW = 56;
export const CALL_VERB = /^(?:run|invoke|call|require)s?$/;

/**
 * Every word of a text that is marked, hyphenated, beside "skill", or known. Nothing here judges: the models do.
 * `knows` is asked of every word, so it must be cheap.
 */
export function candidatesIn(text: string, knows: (name: string) => boolean): Candidate[] {
  const candidates: Candidate[] = [];
  const next = candidateReader(text, knows);
  let previous = "";
  WORD.lastIndex = 0;
  for (let match; (match = WORD.exec(text));) {
    const word = match[0], start = match.index, end = WORD.lastIndex;
    const isPlain = (start === 0 || " \n(".includes(text[start - 1]!)) && !/[-_:]/.test(word) && text[end] !== "/";
    const followsSkill = previous === "skill" && text[start - 2] === ":";
    previous = word;
    if (isPlain && !followsSkill && !knows(word) && !precedesSkill(text, end)) {
      continue;
    }
    const candidate = next(start, end);
    if (candidate) candidates.push(candidate);
  }
  return candidates;
}

/** A function that gives the candidate which a word is, if it is one. The words must come in order. */
export function candidateReader(
  text: string,
  knows: (name: string) => boolean,
): (start: number, end: number) => Candidate | undefined {
  const code = new CodeTracker(text);
  let last: Candidate | undefined;
  return (start, end) => {
    const candidate = candidateAt(text, start, end, code, knows);
    if (!candidate) return undefined;
    candidate.followsCallVerb = isMarkedCompound(candidate) &&
      (CALL_VERB.test(candidate.before[0] ?? "") ||
        (!!last?.followsCallVerb && JOINER.test(text.slice(last.end, start))));
    return last = candidate;
  };
}

const SKILL_NEXT = /[ \n>]{1,9}(?:sub-?)?skill\b/y;

function precedesSkill(text: string, end: number): boolean {
  SKILL_NEXT.lastIndex = end;
  return SKILL_NEXT.test(text);
}

function candidateAt(
  text: string,
  start: number,
  end: number,
  code: CodeTracker,
  knows: (name: string) => boolean,
): Candidate | undefined {
  const { name, plugin } = splitPrefix(text.slice(start, end));
  const isValid = isName(name) && /[a-z]/.test(name) && (plugin === undefined || /^[\w:-]*[a-z][\w:-]*$/.test(plugin));
  // One capitalised word is a title, and a word all in capitals a placeholder.
  const isOdd = !isValid && name.length <= 64 && name !== name.toUpperCase() && /[^A-Za-z0-9]/.test(name);
  const rawLeft = text.slice(Math.max(0, start - 2 * WINDOW), start), rawRight = text.slice(end, end + 2 * WINDOW);
  // Most words of code end here, before their surroundings cost anything.
  if (GOES_ON.test(rawRight)) return undefined;
  if (!isValid && !knows(name) && !(isOdd && (SKILL_NEAR.test(rawLeft) || SKILL_NEAR.test(rawRight)))) return undefined;
  const [left, right] = [flattened(rawLeft).slice(-WINDOW), flattened(rawRight).slice(0, WINDOW)];
  const sign = signOf(left, right, (other) => name.includes("-") && knows(name) && knows(other));
  // `@agent-NAME` is how a host lets a user pick an agent.
  if (!sign || (sign === "at" && text.startsWith("agent-", start))) return undefined;
  const outside = sign === "none"
    ? left
    : left.replace(sign === "file" || sign === "folder" ? /[^\s`[("']*$/ : /[/$@]$/, "");
  const rest = sign === "file" || sign === "folder" ? right.replace(/^[^\s`)\]"']*/, "") : right;
  const wrap = wrapOf(outside, rest, code.holds(start));
  const before = (outside.toLowerCase().match(NEIGHBOUR) ?? []).slice(-3).reverse();
  const after = (rest.toLowerCase().match(NEIGHBOUR) ?? []).slice(0, 2);
  const isBeforeSkill = SKILL_AFTER.test(after[0] ?? "") && !/^\W*Skill\(/.test(rest);
  const isBesideSkill = isBeforeSkill || SKILL_BEFORE.test(before[0] ?? "");
  const isMarked = sign !== "none" || plugin !== undefined || (wrap !== "none" && wrap !== "inside");
  const isCalledSkill = sign === "call" || sign === "file" || (isMarked && wrap !== "command" && isBesideSkill);
  if (!isValid && !isCalledSkill && !knows(name)) return undefined;
  const isOrdinaryWord = !isMarked && !name.includes("-") && !SKILL_AFTER.test(after[0] ?? "");
  if (isOrdinaryWord && !knows(name)) return undefined;
  return { name, plugin, start, end, sign, wrap, isBesideSkill, isOrdinaryWord, before, after };
}

/** Whether it is a hyphenated name, alone in code marks or after a slash. */
export function isMarkedCompound({ name, sign, wrap }: Candidate): boolean {
  return name.includes("-") && (wrap === "code" || sign === "slash");
}

/** Whether no mark at all sets the name off from the words around it. */
export function isBare({ sign, wrap, plugin }: Candidate): boolean {
  return sign === "none" && wrap === "none" && !plugin;
}

/** Line ends play no part, so wrapping changes nothing. */
function flattened(text: string): string {
  if (!/[^\S ]| {2}|</.test(text)) return text;
  const flat = text.replace(/\n[ \t>]*\n[\s>]*/g, " ¶ ").replace(/\n[ \t>]*|[^\S ]/g, " ").replace(/  +/g, " ");
  return flat.includes("<") ? flat.replace(/<\/?(code|b|strong|i|em)>/g, markOfTag) : flat;
}

function markOfTag(_: string, tag: string): string {
  return tag === "code" ? "`" : tag === "b" || tag === "strong" ? "**" : "*";
}

/** `undefined` where the word is only part of a longer thing: a path, a file name, a flag, an address. */
function signOf(left: string, right: string, pairsWith: (other: string) => boolean): Sign | undefined {
  if (/^[/\\]SKILL\.md(?!\.\w)/.test(right)) return /:\/\/\S*$|[*>}]-$|\bpath\/$/.test(left) ? undefined : "file";
  if (/(?::\/\/\S*|@[\w.-]+\/)$/.test(left)) return undefined;
  if (TOOL_CALL.test(left)) return right[0] === ":" || right[0] === "=" ? undefined : "call";
  if (SKILL_KEY.test(left)) return "key";
  // An argument of a call, and the prefix of a call whose name is left open.
  if (/\w\((?:["'][^"']*["'], ?["']|["']?)$/.test(left) || (left.endsWith("/") && /^:[<{[`*]/.test(right))) {
    return undefined;
  }
  const isAmongSkills = /(?:(?<![\w-])skills|\.\.)\/$/.test(left) && !/(?:~|HOME\}?)\/\S*$/.test(left);
  if (isAmongSkills && /^\/?(?![\w.*<{/])|^\/?\.(?![\w.])/.test(right)) return "folder";
  // "fix-ci/run-tests" is a pair of names, and "src/fix-ci" a path.
  const isInPath = /^\/[\w.*<{]/.test(right) || (left.endsWith("/") && /^\/(?![`/$])/.test(right)) ||
    /(?:[\w.}>)\]~/*]|--)\/$/.test(left.replace(/\*\*\/$/, " /"));
  if (isInPath) {
    const other = /([\w-]+)\/$/.exec(left)?.[1] ?? /^\/([\w-]+)/.exec(right)?.[1] ?? "";
    return pairsWith(other) && !/\/\S*\/$|\.\S*\/$/.test(left) && !/^\/\S*[./]\w/.test(right) ? "none" : undefined;
  }
  if (/(?:\w\.|[\s`]\.|[-\\#%&=]|[\w<][$@]|<\/)$/.test(left)) return undefined;
  // In "`a`/`b`" and "`a`/b" the slash only parts two things.
  return /\w`\/$/.test(left) ? "none" : SIGNS[left.at(-1) ?? ""] ?? "none";
}

function wrapOf(left: string, right: string, isInCode: boolean): Wrap {
  if (/`$/.test(left) || (isInCode && /` $/.test(left))) return /^ ?`/.test(right) ? "code" : "command";
  if (isInCode) return "inside";
  if (/(?:\*\*|__)$/.test(left) && /^:?(?:\*\*|__)/.test(right)) return "bold";
  if (/\bhref=["']$/.test(left)) return "link";
  const opener = left.at(-1) ?? "";
  return right[0] === (opener === "[" ? "]" : opener) ? WRAPS[opener] ?? "none" : "none";
}

/** Tells whether offsets, which must come in order, lie in a code span. */
class CodeTracker {
  readonly #marks = /`+|\n[ \t>]*(?:\n|[-*+|] |\d+[.)] )/g;
  #next: RegExpExecArray | null;
  #open = "";

  constructor(private readonly text: string) {
    this.#next = this.#marks.exec(text);
  }

  holds(offset: number): boolean {
    for (; this.#next && this.#next.index < offset; this.#next = this.#marks.exec(this.text)) {
      const mark = this.#next[0];
      if (mark[0] === "\n" || mark === this.#open) this.#open = "";
      else if (mark.length < 3) this.#open ||= mark;
    }
    return this.#open !== "";
  }
}
