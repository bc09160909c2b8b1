import type { Mention } from "../mention.ts";
import { hasVerb, isCalled, isObjectOf, isOtherThing } from "../mention_traits.ts";
import { isBuiltIn, isProgramLike, PATHS, PROGRAMS } from "../outside_names.ts";
import { hasCallMark } from "../references.ts";
import type { Inquiry, Standing, Test } from "./inquiry.ts";

const isListedAsOtherThing: Test = (m, { company }) =>
  m.seriesNoun === "tool" || m.seriesNoun === "helper" || company.isDenied(m);

const TO_ANY_NAME: Test[] = [
  isOtherThing,
  (m, { library }) => library.hasAgent(m.name),
  (m) => !m.plugin && isBuiltIn(m.name, m.mark === "dollar"),
  (m) => !m.plugin && m.mark === "slash" && PATHS.has(m.name),
  (m, { uses }) => m.mark === "dollar" && uses.variables().has(m.name),
  // Subagents have plugin prefixes too.
  (m, inquiry) => m.plugin && m.mark !== "slash" && isListedAsOtherThing(m, inquiry),
];

const TO_UNMARKED_NAMES: Test[] = [
  (m) => m.hasParameters || m.arguments || m.mark === "at",
  isListedAsOtherThing,
  (m, { company }) => PROGRAMS.has(m.name) || company.isAmongPrograms(m),
  (m, { company }) => isProgramLike(m.name) && !(company.hasPeers(m) && isCalled(m)),
  (m, { company, library }) => company.isAmongValues(m) && hasVerb(m, "use") && !library.isIndexed,
  (m, { library, uses }) => library.hasPlugin(m.name) || uses.programs().has(m.name) || library.ownsFile(m.name),
];

/** Whether something shows an unknown name to be no skill. Faint signs count only against a faint `standing`. */
export function hasObjection(mention: Mention, standing: Standing, inquiry: Inquiry): boolean {
  const { company, uses } = inquiry;
  const applies = (test: Test): unknown => test(mention, inquiry);
  if (TO_ANY_NAME.some(applies)) return true;
  if (hasCallMark(mention) || company.isDeclared(mention)) return false;
  if (TO_UNMARKED_NAMES.some(applies) || (standing === "doubt" && company.isAmongValues(mention))) return true;
  const isFirm = standing === "skill" && (isObjectOf(mention, "invoke", "run") || company.hasPeers(mention));
  return !isFirm && uses.identifiers().has(mention.name);
}
