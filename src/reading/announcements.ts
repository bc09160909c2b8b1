import type { Passage } from "../markdown/passages.ts";
import { topicsIn } from "./phrases.ts";
import { BLANK, headingTopics, labelNoun, type Setting, withAsides, withTopics, wordsOf } from "./setting.ts";
import { COMMAND } from "./stance.ts";
import type { Term } from "./terms.ts";

/** A passage that has been read. */
export interface ReadPassage {
  passage: Passage;
  /** Its first terms. */
  terms: Term[];
  /** Whether all of it is bold, so that it serves as a heading. */
  isBoldLine: boolean;
  endsInColon: boolean;
  inherited: Setting;
  /** What its last sentence announces. */
  ending: Setting;
}

/** What a passage passes on to the passages under it. */
export function announcementOf(read: ReadPassage): Setting {
  if (read.passage.kind === "heading") return ofHeading(read);
  return read.passage.kind === "cell" ? ofColumnHeader(read) : ofLeadIn(read);
}

function ofHeading({ passage, terms, inherited, ending }: ReadPassage): Setting {
  const found = headingTopics(terms);
  // A title's words name the skill, and say nothing about its sections.
  if (passage.level === 1 && !found.some((topic) => ["prerequisite", "related", "redirect", "step"].includes(topic))) {
    return BLANK;
  }
  const { governor, stance } = ending;
  return {
    ...BLANK,
    stance: stance.isNegated || found.includes("ban") ? { ...COMMAND, isNegated: true } : COMMAND,
    topics: withTopics(inherited.topics, found),
    noun: labelNoun(terms),
    governor: governor?.seriesNoun === "skill" || governor?.isNegated ? governor : undefined,
  };
}

function ofColumnHeader({ terms, inherited, ending }: ReadPassage): Setting {
  const words = wordsOf(withAsides(terms));
  const found = topicsIn(words, true).filter((topic) => topic !== "workflow");
  const topics = withTopics(inherited.topics, found);
  const isOverruled = found.includes("dispatch") &&
    (ending.governor?.actor === "other" || ending.governor?.isSubordinate);
  return {
    ...ending,
    topics,
    noun: labelNoun(terms),
    governor: isOverruled ? undefined : ending.governor,
    isAboutOther: !topics.has("dispatch") && !topics.has("workflow"),
  };
}

function ofLeadIn({ terms, isBoldLine, endsInColon, inherited, ending }: ReadPassage): Setting {
  // A label speaks of its own sentence, and not of a list that merely comes next.
  if (!endsInColon && !isBoldLine && terms.some(({ text }) => text === ".")) {
    const topics = ending.topics.has("example") ? ending.topics : inherited.topics;
    return { ...ending, topics, stance: inherited.stance };
  }
  if (isBoldLine && !ending.governor) return { ...ending, topics: withTopics(ending.topics, headingTopics(terms)) };
  const introducesOutput = !ending.governor && topicsIn(wordsOf(terms), true).includes("output");
  return introducesOutput ? { ...ending, topics: withTopics(ending.topics, ["output"]) } : ending;
}
