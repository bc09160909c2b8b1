import type { Clause } from "./clauses.ts";
import type { Frame } from "./frame.ts";
import { labelNoun, labelTopics, type Setting, withTopics } from "./setting.ts";
import { announcedStance, isBareNegation, isCommand, type Predicate } from "./stance.ts";
import { is, type Term } from "./terms.ts";

/** The part of a sentence up to a colon, dash, arrow or semicolon. */
export interface Segment {
  terms: Term[];
  last: Clause;
  main?: Predicate;
  frame?: Frame;
  /** Whether the sentence has named anything so far. */
  followsNames: boolean;
}

/** What a segment passes on to the clause after it, or to the list that it introduces. */
export function settingAfter(segment: Segment, { tie, opener }: Clause, setting: Setting): Setting {
  const { terms, last, main, frame, followsNames } = segment;
  const isColon = tie === "label" && (opener?.text ?? ":") === ":";
  const own = frame?.governor();
  // A ban reaches the names that open an item, and not those in its explanation.
  const inherited = followsNames || (setting.governor?.isNegated && terms.length > 0 && !main)
    ? undefined
    : setting.governor;
  const isOrder = main !== undefined && isCommand(main) && !main.isStatement;
  const isLabel = tie === "label" && (isColon || !frame);
  const isCall = (own !== undefined && isCommand(own) && !own.isStatement) || terms.some((term) => term.names);
  const topics = isLabel ? withTopics(setting.topics, labelTopics(terms, isCall)) : setting.topics;
  // A label with no topic names the case that the rest is about.
  const isCase = isColon && main?.actor !== "agent" && !own && topics === setting.topics && !isBareNegation(last) &&
    !terms.some((term) => is(term, "emphasis"));
  return {
    stance: isColon ? announcedStance(last, main, setting.stance) : setting.stance,
    governor: tie === "fresh" && opener?.text !== ";" ? undefined : own ?? inherited,
    topics,
    noun: isLabel ? (followsNames ? undefined : labelNoun(terms) ?? setting.noun) : setting.noun,
    isInBranch: setting.isInBranch || isCase,
    isAboutOther: setting.isAboutOther || (followsNames && !main && terms[0]?.names !== undefined),
    isOrder,
  };
}
