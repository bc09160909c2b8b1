import { lazy } from "../values.ts";
import { VERBS } from "./lexicon.ts";
import { isOrdinaryModifier, NOT_PLUGINS, ORDINARY_COMPOUND, PLACEHOLDER } from "./outside_names.ts";
import { phrasesOf, rolesOfWord } from "./phrases.ts";
import type { Surroundings } from "./surroundings.ts";

/** A path to a skill, or a call of the tool that loads one. */
const PATH_OR_CALL =
  /[a-z0-9][/\\]SKILL\.md|(?:skills|\.\.)\/[a-z0-9-]+\/?(?![\w./-])|(?:[sS]kill|_view|Command)\(|\b[sS]kills?(?: tool)?["']? ?[:=]/;
/** A word that is hyphenated, prefixed, set off by a mark or next to "skill". */
const NOTABLE =
  /([`*"'[@/$_]?)\b([a-z0-9]+(?:[-:][a-z0-9]+)+|(?<=[`*"'[@/$])[a-z][a-z0-9]*|[a-z]+(?=[\s>]+(?:sub-?)?skill\b))/g;

/** A plain word after a call verb. */
const called = lazy(() => {
  const verbs = phrasesOf(`${VERBS.invoke}, ${VERBS.run}, use, load, via, skill`);
  const spellings = verbs.map((verb) => `[${verb[0]}${verb[0]!.toUpperCase()}]${verb.slice(1)}`);
  return new RegExp(`(?:${spellings.join("|")})s?[\\s>]+(?=([a-z]+))`, "g");
});

const callStems = lazy(() => phrasesOf(`${VERBS.invoke}, ${VERBS.run}`).map((verb) => verb.slice(0, 5)));

/** A block is still to be parsed, so more of those are passed over than of the passages in them. */
export type Scope = "block" | "passage";

/** A skill's own name matters only after a call verb, in a fence, or among numbered steps or table rows. */
function mayMatterOfItself(block: string): boolean {
  const lower = block.toLowerCase();
  return [...callStems(), "```", "~~~", "skill(", "|"].some((sign) => lower.includes(sign)) || /\d[.)]\s/.test(block);
}

/** A fence of data is a sample, unless it is a pipeline or holds a call. */
function isDataSample(text: string): boolean {
  return ["```yaml\n", "```yml\n", "```json\n"].some((opening) => text.startsWith(opening)) &&
    !["pipeline:", "Skill", "Task", "Agent", "("].some((sign) => text.includes(sign));
}

/**
 * A cheap test of whether text can hold a skill reference. Only such text is parsed and read, so this also
 * defines what is too faint to count: an unknown name with no mark, no verb before it and no "skill" beside it.
 */
export function mayHoldReference(text: string, scope: Scope, surroundings: Surroundings): boolean {
  if (text[0] === "`" && !surroundings.wantsAll && isDataSample(text)) return false;
  if (PATH_OR_CALL.test(text)) return true;
  let ownNameMatters: boolean | undefined = scope === "passage" || surroundings.wantsAll || undefined;
  NOTABLE.lastIndex = 0;
  for (let match; (match = NOTABLE.exec(text));) {
    if (surroundings.ownNames.includes(match[2]!) && !(ownNameMatters ??= mayMatterOfItself(text))) {
      continue;
    }
    if (isCandidate(text, match[1]!, match[2]!, match.index, surroundings)) return true;
  }
  const pattern = called();
  pattern.lastIndex = 0;
  for (let match; (match = pattern.exec(text));) if (surroundings.knows(match[1]!)) return true;
  return false;
}

function isCandidate(text: string, mark: string, word: string, start: number, surroundings: Surroundings): boolean {
  const end = start + mark.length + word.length;
  const next = text.charAt(end);
  const isSign = mark === "/" || mark === "$";
  const isInPath = (isSign && /[\w.}>)\]/]/.test(text.charAt(start - 1))) ||
    (next === "/" && /\w/.test(text.charAt(end + 1)));
  if (isInPath || next === "_" || (next === "." && /\w/.test(text.charAt(end + 1)))) return false;
  const colon = word.lastIndexOf(":");
  const name = word.slice(colon + 1);
  if (isSign || surroundings.knows(name) || surroundings.ownNames.includes(name)) return true;
  const isHyphenated = name.includes("-");
  const isSetOff = mark !== "" && "`*\"']_".includes(next || " ");
  if (colon >= 0) return /[a-z]/.test(word) && !NOT_PLUGINS.has(word.slice(0, colon));
  if (isSetOff && isHyphenated) return true;
  const precedesSkill = /^[`*"']*[\s>]+(?:sub-?)?skills?\b/.test(text.slice(end, end + 48));
  if (!isSetOff && !precedesSkill && (!isHyphenated || ORDINARY_COMPOUND.test(word))) return false;

  const before = /\b([A-Za-z]+)[\s>*]+$/.exec(text.slice(Math.max(0, start - 48), start))?.[1]?.toLowerCase();
  const roles = before === undefined ? [] : rolesOfWord(before);
  if (precedesSkill) {
    return isSetOff || ((isHyphenated ? !roles.includes("indefinite") : before === "the") && !isOrdinaryModifier(word));
  }
  if (before === "skill" || before === "named") return true;
  if (PLACEHOLDER.test(word)) return false;
  if (!isHyphenated) return roles.includes("invoke") || roles.includes("run") || roles.includes("use");
  return roles.some((role) => ["invoke", "run", "use", "load", "need", "finish", "to", "via"].includes(role));
}
