import type { Mention } from "../mention.ts";
import {
  hasVerb,
  isCalled,
  isCalledDirectly,
  isOneWord,
  isOtherThing,
  isSaidOutright,
  isUnmarked,
} from "../mention_traits.ts";
import { PROGRAMS } from "../outside_names.ts";
import { hasCallMark } from "../references.ts";
import { decide, type Inquiry, type Standing, type Table } from "./inquiry.ts";

const ANY_NAME: Table = [
  // "a review skill"
  [(m) => m.noun === "kind" && isOneWord(m), "no"],
  [(m) => m.noun === "kind" || isSaidOutright(m), "skill"],
  [(m, { library }) => m.noun === "helper" || (m.seriesNoun === "helper" && library.hasAgent(m.name)), "no"],
  [(m) => hasCallMark(m) || m.mark === "folder", "skill"],
  [(m, { library }) => library.wasRemoved(m.name) && !(isUnmarked(m) && isOneWord(m)), "skill"],
  [(m) => isOtherThing(m) || PROGRAMS.has(m.name) || (m.arguments && isOneWord(m)), "no"],
  // `fix` among the values of a setting, in a file that writes its skills as `/fix`
  [(m, { company }) => isOneWord(m) && !isCalledDirectly(m) && company.isOutOfHabit(m), "no"],
  [(m, { company }) => hasVerb(m, "invoke") || (company.isDeclared(m) && !(isUnmarked(m) && m.noun)), "skill"],
  [(m, { library }) => library.hasAgent(m.name) && (m.mark === "at" || hasVerb(m, "start")), "no"],
];

const HYPHENATED: Table = [
  [(m, { uses }) => m.arguments === "flags" && uses.programs().has(m.name), "no"],
];

const ONE_WORD: Table = [
  [(m, { company }) => company.hasPeers(m), "skill"],
  [(m) => isUnmarked(m) || (m.mark === "bold" && !isCalled(m)), "no"],
  [(m, { uses }) => m.seriesNoun === "tool" || uses.programs().has(m.name), "no"],
];

/** A catalog name is a skill's unless the text plainly means its namesake: a word, a program, an agent. */
export function standingOfKnown(mention: Mention, inquiry: Inquiry): Standing {
  return decide(ANY_NAME, mention, inquiry) ?? decide(isOneWord(mention) ? ONE_WORD : HYPHENATED, mention, inquiry) ??
    "skill";
}
