import type { Governor } from "./frame.ts";
import type { Noun } from "./mention.ts";
import { nounOf } from "./nouns.ts";
import { type Topic, topicsIn } from "./phrases.ts";
import { COMMAND, type Stance } from "./stance.ts";
import { is, type Term } from "./terms.ts";

/** What a sentence inherits from the headings, lead-in, column header and labels before it. */
export interface Setting {
  stance: Stance;
  governor?: Governor;
  topics: ReadonlySet<Topic>;
  noun?: Noun;
  isInBranch: boolean;
  /** Another skill was named as the subject of what follows. */
  isAboutOther?: boolean;
  /** The lead-in tells the agent to do something. */
  isOrder?: boolean;
}

/** The setting at the top of a file. */
export const BLANK: Setting = { stance: COMMAND, topics: new Set(), isInBranch: false };

const LONGEST_LABEL = 6;

/** The lowercase words of some terms; a name is an empty word. */
export function wordsOf(terms: Term[]): string[] {
  return terms.flatMap((term) => term.names ? [""] : term.isMark && term.text !== ":" ? [] : term.text.split(" "));
}

/** The terms with the content of their parentheses among them. */
export function withAsides(terms: Term[]): Term[] {
  return terms.flatMap((term) => term.asides ? [term, ...term.asides.flat()] : term);
}

/** The topics of the words before a colon. A call, a condition or a long lead-in says little of what follows. */
export function labelTopics(terms: Term[], isCall: boolean): Topic[] {
  const words = wordsOf(terms.slice(-2 * LONGEST_LABEL));
  const isCase = is(terms[0], "condition") && terms[1]?.text !== "to" && terms[1]?.text !== "not";
  const isLabel = words.length <= LONGEST_LABEL && !isCase;
  const found = topicsIn(words.slice(-LONGEST_LABEL), isLabel);
  if (isLabel && !isCall) return found;
  const isAboutUse = words[0] === "use" && (words[1] === "when" || words[1] === "this");
  return found.filter((topic) =>
    ["example", "prerequisite", "optional"].includes(topic) || (isAboutUse && topic === "overview")
  );
}

/** The topics of a sentence that begins "Not for ..." and needs no colon. */
export function openingTopics(terms: Term[]): Topic[] {
  if (!is(terms[0], "negation", "modal")) return [];
  return topicsIn(wordsOf(terms.slice(0, 4)), false).filter((topic) => topic === "redirect");
}

/** The topics of a heading. In "Step 3: Write examples", the words after the number say what the step does. */
export function headingTopics(terms: Term[]): Topic[] {
  const words = wordsOf(withAsides(terms));
  const topics = topicsIn(words, true);
  const isNamedStep = topicsIn(words.slice(0, 1), true).includes("workflow") && /^(?:\d|[a-z]$)/.test(words[1] ?? "");
  if (!isNamedStep && !/^\d/.test(words[0] ?? "")) return topics;
  const title = terms.slice(isNamedStep ? 2 : 1).filter((term) => !term.isMark);
  const isTask = title[0]?.forms.includes("base") === true && !is(title[0], "ensure", "see");
  if (!isNamedStep && !isTask && topics.length > 0) return topics;
  const kept: Topic[] = isTask ? ["dispatch", "handoff"] : ["dispatch", "handoff", "prerequisite", "optional"];
  return [
    "step",
    "workflow",
    ...is(title[0], "show") ? ["output" as const] : [],
    ...topics.filter((topic) => kept.includes(topic)),
  ];
}

/** The noun of a label such as "Related skills" or "Tools". */
export function labelNoun(terms: Term[]): Noun | undefined {
  const nouns = terms.slice(0, LONGEST_LABEL * 2).map(nounOf);
  return nouns.includes("skill") ? "skill" : nouns.findLast((noun) => noun === "tool" || noun === "helper");
}

/** The topics of `outer` and `inner` together. Of two that contradict, the inner holds. */
export function withTopics(outer: ReadonlySet<Topic>, inner: readonly Topic[]): ReadonlySet<Topic> {
  if (inner.length === 0) return outer;
  const topics = new Set(outer);
  if (inner.some((topic) => ["prerequisite", "dispatch", "ban"].includes(topic))) {
    for (const topic of ["related", "overview", "optional"] as const) topics.delete(topic);
  }
  if (inner.some((topic) => ["related", "optional", "redirect", "handoff", "caller"].includes(topic))) {
    for (const topic of ["prerequisite", "dispatch", "ban"] as const) topics.delete(topic);
  }
  if (inner.includes("step")) { for (const topic of ["output", "usage", "overview"] as const) topics.delete(topic); }
  for (const topic of inner) topics.add(topic);
  return topics;
}
