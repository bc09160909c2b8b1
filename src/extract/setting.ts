import type { Governor } from "./frame.ts";
import type { Noun } from "./mention.ts";
import { nounOf } from "./nouns.ts";
import { type Topic, topicsIn } from "./phrases.ts";
import { COMMAND, type Stance } from "./predicates.ts";
import { is, type Term } from "./terms.ts";

/** What a sentence inherits from the headings, lead-in, column header and labels before it. */
export interface Setting {
  stance: Stance;
  governor?: Governor;
  topics: ReadonlySet<Topic>;
  noun?: Noun;
  isInBranch: boolean;
}

/** The setting at the top of a file. */
export const BLANK: Setting = { stance: COMMAND, topics: new Set(), isInBranch: false };

const LONGEST_LABEL = 6;

/** The lowercase words of some terms; a name is an empty word. */
export function wordsOf(terms: Term[]): string[] {
  return terms.flatMap((term) => term.names ? [""] : term.isMark && term.text !== ":" ? [] : term.text.split(" "));
}

/** The topics of the words before a colon. A long lead-in can announce an example and no more. */
export function labelTopics(terms: Term[]): Topic[] {
  const words = wordsOf(terms);
  const isCase = is(terms[0], "condition") && terms[1]?.text !== "to" && terms[1]?.text !== "not";
  if (words.length <= LONGEST_LABEL && !isCase) return topicsIn(words, true);
  return topicsIn(words.slice(-LONGEST_LABEL), false).filter((topic) =>
    topic === "example" || topic === "prerequisite"
  );
}

/** The topics of a heading. In "Step 3: Write examples", the rest says what the step does. */
export function headingTopics(terms: Term[]): Topic[] {
  const words = wordsOf(terms);
  const topics = topicsIn(words, true);
  const isStep = topicsIn(words.slice(0, 1), true).includes("workflow") && /^(?:\d|[a-z]$)/.test(words[1] ?? "");
  if (isStep) {
    return [
      "step",
      ...topics.filter((topic) => ["workflow", "prerequisite", "handoff", "dispatch"].includes(topic)),
    ];
  }
  return /^\d/.test(words[0] ?? "") && topics.length === 0 ? ["step", "workflow"] : topics;
}

/** The noun of a label such as "Related skills" or "Tools". */
export function labelNoun(terms: Term[]): Noun | undefined {
  const nouns = terms.slice(0, LONGEST_LABEL * 2).map(nounOf);
  return nouns.includes("skill") ? "skill" : nouns.findLast((noun) => noun === "tool" || noun === "helper");
}

/** The topics of `outer` and `inner` together. A call for action outweighs a section that only lists. */
export function withTopics(outer: ReadonlySet<Topic>, inner: readonly Topic[]): ReadonlySet<Topic> {
  if (inner.length === 0) return outer;
  const topics = new Set(outer);
  if (inner.some((topic) => ["prerequisite", "dispatch", "ban"].includes(topic))) {
    for (const topic of ["related", "overview", "optional"] as const) topics.delete(topic);
  }
  if (inner.some((topic) => ["related", "optional", "redirect", "handoff", "caller"].includes(topic))) {
    for (const topic of ["prerequisite", "dispatch", "ban"] as const) topics.delete(topic);
  }
  for (const topic of inner) topics.add(topic);
  return topics;
}
