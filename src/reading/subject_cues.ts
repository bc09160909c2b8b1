import type { Cues } from "./mention.ts";
import type { Predicate } from "./stance.ts";
import { complementOfBe, is } from "./terms.ts";

/** What a clause says of the names that are its subject. A passive is turned into its active. */
export function subjectCues({ head, clause, verbs, isObliged, isNegated }: Predicate): Partial<Cues> {
  const { verb, helpers, verbAt } = head;
  const hasHelper = (role: "be" | "have" | "modal"): boolean => helpers.some((term) => is(term, role));
  const rest = clause.terms.slice(verbAt + 1, verbAt + 8);
  const isRun = is(verb, "invoke", "run", "start", "use", "load", "read", "finish");
  const isParticiple = verb?.forms.includes("participle") ?? false;
  const isEarlier = [...helpers, ...rest].some((term) => is(term, "earlier"));

  if (["let", "have"].includes(clause.terms[0]!.text) && clause.terms.slice(1, 3).includes(head.subject!)) {
    return { relation: "recipient", verbs: ["hand"], actor: "agent" };
  }
  if (is(verb, "banned")) return { relation: "object", verbs: ["run"], actor: "agent", isNegated: true };
  const said = hasHelper("be") ? complementOfBe(clause.terms) : rest.length === 0 && verb ? [verb] : [];
  const isForOthers = is(rest[0], "by") && !is(rest[1], "self");
  if (said.some((term) => is(term, "required")) && !isForOthers) {
    return { state: "required", isHedged: said.some((term) => is(term, "hedge")) };
  }
  if (is(verb, "present") && clause.tie === "subordinate") return { state: "present" };
  if (is(verb, "done") && (hasHelper("be") || hasHelper("have") || isObliged || rest.length === 0)) {
    return { state: "done" };
  }
  if (isRun && isParticiple && (hasHelper("have") || verb!.text === "ran")) return { state: "done" };
  if (is(verb, "run") && !hasHelper("be") && (isObliged || isEarlier) && !rest.some((term) => term.names)) {
    return { state: "done" };
  }
  if (!isParticiple || !hasHelper("be") || !(isRun || is(verb, "absorb"))) return {};

  const byAt = rest.findIndex((term) => is(term, "by"));
  if (byAt >= 0 && !is(rest[byAt + 1], "self", "agent")) return {};
  if (
    clause.tie === "complement" || [...helpers, ...rest].some(({ text }) => text === "already") ||
    helpers.some((term) => /^w(?:as|ere)/.test(term.text))
  ) return { state: "done" };
  const isOrdered = isObliged || hasHelper("modal") || isNegated;
  return isOrdered || is(verb, "invoke", "run")
    ? { relation: "object", verbs, actor: "agent", isStatement: !isOrdered }
    : {};
}
