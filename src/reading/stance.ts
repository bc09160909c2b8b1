import { type Head, headOf } from "./clause_head.ts";
import type { Clause } from "./clauses.ts";
import type { Verb } from "./phrases.ts";
import { is } from "./terms.ts";

/** Who acts and in what spirit. It lasts for a clause, and passes to the clauses that depend on it. */
export interface Stance {
  actor: "agent" | "user" | "other";
  isNegated: boolean;
  isHedged: boolean;
  isObliged: boolean;
  /** Something that the agent is to say, and not to do. */
  isAdvice: boolean;
  /** In an "if" or "before" clause, which commands nothing. */
  isSubordinate: boolean;
  /** In the third person: "calls `x`". */
  isStatement: boolean;
}

/** A clause's verb with its stance. */
export interface Predicate extends Stance {
  verbs: Verb[];
  head: Head;
  clause: Clause;
  /** The predicate that this one depends on or follows. */
  previous?: Predicate;
}

/** A plain command. */
export const COMMAND: Stance = {
  actor: "agent",
  isNegated: false,
  isHedged: false,
  isObliged: false,
  isAdvice: false,
  isSubordinate: false,
  isStatement: false,
};

/** A stance without the rest of its predicate. */
export function stanceOf(
  { actor, isNegated, isHedged, isObliged, isAdvice, isSubordinate, isStatement }: Stance,
): Stance {
  return { actor, isNegated, isHedged, isObliged, isAdvice, isSubordinate, isStatement };
}

/** Whether this agent is to do the thing. */
export function isCommand({ actor, isNegated, isSubordinate, isAdvice }: Stance): boolean {
  return actor === "agent" && !isNegated && !isSubordinate && !isAdvice;
}

/** Whether the clause is no more than "Never" or "You must not". */
export function isBareNegation({ terms }: Clause): boolean {
  return terms.some((term) => is(term, "negation")) &&
    terms.every((term) => is(term, "negation", "modal", "obligation", "agent", "self", "filler"));
}

/** Whether the clause names a subagent, whose work counts as this agent's. */
export function speaksOfHelper({ clause }: Predicate): boolean {
  return clause.terms.some((term) => is(term, "helper"));
}

/** The stance of what a colon after `last` announces: "Tell the user:", "Never:", "The user can:". */
export function announcedStance(last: Clause, main: Predicate | undefined, base: Stance): Stance {
  if (isBareNegation(last)) return { ...base, isNegated: true };
  const { subject, verb, helpers } = headOf(last, false);
  if (
    subject && !verb && last.terms.at(-1) !== subject &&
    helpers.some((term) => is(term, "modal", "hedge", "obligation"))
  ) {
    const actor = is(subject, "user") ? "user" : is(subject, "self", "agent", "helper", "whole") ? "agent" : "other";
    return { ...base, actor, isHedged: helpers.some((term) => is(term, "hedge")) };
  }
  if (!main) return base;
  const says = (main.verbs.includes("advise") || main.verbs.includes("show")) && !speaksOfHelper(main) &&
    !main.isNegated;
  if (says || main.isAdvice) return { ...base, isAdvice: true };
  return main.verbs.includes("avoid") && main.head.verbAt === main.clause.terms.length - 1
    ? { ...base, isNegated: true }
    : base;
}
