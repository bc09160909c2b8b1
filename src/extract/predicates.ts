import { type Head, headOf } from "./clause_head.ts";
import type { Clause } from "./clauses.ts";
import { VERBS } from "./lexicon.ts";
import { isHanding, type Verb } from "./phrases.ts";
import { complementOfBe, is, isContentWord, isPreposition, type Term } from "./terms.ts";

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

/** What a sentence's reading starts from. */
export interface Outset {
  stance: Stance;
  ownNames: readonly string[];
  /** Who "it" is. */
  it: Stance["actor"];
}

/** The predicate of each clause. A clause without a verb has none, and goes on with the one before. */
export function predicatesOf(clauses: Clause[], outset: Outset): (Predicate | undefined)[] {
  const endsInOr = listsEndingInOr(clauses);
  let previous: Predicate | undefined;
  let main: Predicate | undefined;
  let { stance: base, it } = outset;
  return clauses.map((clause, index) => {
    if (["fresh", "label", "arrow"].includes(clause.tie) && index > 0) {
      if (clause.tie === "label" && main && clause.opener?.text === ":") base = announced(main, base);
      else if (clause.tie === "label" && isBareNegation(clauses[index - 1]!)) base = { ...base, isNegated: true };
      else if (clause.tie === "fresh") base = { ...base, isNegated: outset.stance.isNegated };
      previous = main = undefined;
    }
    const head = headOf(clause, main === undefined);
    if (isGapped(clause, head, previous)) return undefined;
    const isDependent = ["subordinate", "relative", "infinitive"].includes(clause.tie);
    if (!head.verb && !isDependent && !assumeCommand(clause, head, main)) return undefined;

    const inherited = inheritedStance(clause, head, { previous, main, base, endsInOr: endsInOr[index]! });
    const predicate: Predicate = {
      ...ownStance(head, inherited, { ...outset, it }),
      verbs: verbsOf(head),
      head,
      clause,
      previous,
    };
    readGerundSubject(predicate);
    if (is(head.verb, "avoid")) predicate.isNegated = !predicate.isNegated;
    if (is(clause.terms[head.verbAt + 1], "none")) predicate.isNegated = true;
    if (head.subject && !isPronoun(head.subject)) it = is(head.subject, "agent") ? "other" : predicate.actor;
    if (speaksOfHelper(predicate)) it = "agent";
    if (!predicate.isSubordinate && clause.tie !== "relative") main = predicate;
    return previous = predicate;
  });
}

/** The stance of what a colon announces: "Tell the user:", "Never:", "`x` will:". */
export function announced(predicate: Predicate, base: Stance): Stance {
  const { head, clause, verbs } = predicate;
  const speaksToHelper = clause.terms.some((term) => is(term, "helper"));
  if ((verbs.includes("advise") && !speaksToHelper && !predicate.isNegated) || predicate.isAdvice) {
    return { ...base, isAdvice: true };
  }
  const isUnfinished = head.verbAt === clause.terms.length - 1 &&
    (verbs.includes("avoid") || is(head.verb, "banned", "to"));
  return isUnfinished && verbs.includes("avoid") ? { ...base, isNegated: true } : base;
}

/** Whether the clause is no more than "Never" or "You must not". */
export function isBareNegation({ terms }: Clause): boolean {
  return is(terms.at(-1), "negation") &&
    terms.every((term) => is(term, "negation", "modal", "obligation", "agent", "self"));
}

/** In "hand docs to `a`, and tests to `b`", "tests" is no verb. */
function isGapped({ tie, terms }: Clause, { verb, verbAt }: Head, previous: Predicate | undefined): boolean {
  return (tie === "and" || tie === "comma") && isHanding(previous?.verbs ?? []) && !isHanding(verbsOf({ verb })) &&
    is(terms[verbAt + 1], "to") && terms[verbAt + 2]?.names !== undefined;
}

/** "Calling `x` is forbidden" bans; "running `x` takes long" commands nothing. */
function readGerundSubject(predicate: Predicate): void {
  const { clause, head } = predicate;
  if (head.subject || !head.verb?.forms.includes("gerund") || is(head.verb, "via")) return;
  if (["gerund", "subordinate"].includes(clause.tie) || predicate.previous?.head.verb?.forms.includes("gerund")) return;
  const said = complementOfBe(clause.terms);
  if (said.some((term) => is(term, "banned"))) predicate.isNegated = true;
  else if (said.some((term) => is(term, "required")) && !said.some((term) => is(term, "negation"))) {
    predicate.verbs = ["need"];
  } else predicate.isSubordinate = true;
}

function isPronoun(term: Term): boolean {
  return ["it", "one", "other", "each", "another"].includes(term.text);
}

/** Takes an unknown first word for a verb where an instrument follows: "Stress-test it via `x`". */
function assumeCommand(clause: Clause, head: Head, main: Predicate | undefined): boolean {
  const at = head.helpers.length;
  const word = clause.terms[at];
  if (!isContentWord(word) || word!.roles.length > 0 || !/^[a-z-]+$/.test(word!.text)) return false;
  if (/(?:[^s]s|ed|ing|ion|ment|ity|nce)$/.test(word!.text)) return false;
  const hasObject = is(clause.terms[at + 1], "determiner", "pronoun", "pronouns", "via");
  if (!hasObject && !(main === undefined && head.helpers.some((term) => is(term, "negation")))) return false;
  Object.assign(head, { subject: undefined, verb: { ...word, roles: ["act"], forms: ["base"] }, verbAt: at });
  return true;
}

function verbsOf({ verb }: Pick<Head, "verb">): Verb[] {
  return (verb?.roles ?? []).filter((role): role is Verb => role in VERBS);
}

interface Neighbours {
  previous?: Predicate;
  main?: Predicate;
  base: Stance;
  endsInOr: boolean;
}

function inheritedStance(clause: Clause, head: Head, { previous, main, base, endsInOr }: Neighbours): Stance {
  if (head.hasOpeningPhrase) return base;
  switch (clause.tie) {
    case "subordinate":
      // "Pass the log when invoking `x`" tells how to call it.
      return isHowToCall(clause, head) ? { ...(main ?? base), isNegated: false } : {
        ...base,
        isAdvice: (main ?? base).isAdvice,
        isSubordinate: true,
        isNegated: false,
      };
    case "relative":
      return previous && speaksOfHelper(previous) ? stanceOf(previous) : { ...base, actor: "other", isNegated: false };
    case "infinitive":
    case "gerund":
    case "complement":
      return previous ? dependentStance(previous, clause) : { ...base, isSubordinate: clause.tie === "infinitive" };
    case "comma":
    case "and":
    case "or":
    case "then":
      return coordinatedStance(clause, head, { previous, main, base, endsInOr });
    default:
      return base;
  }
}

function isHowToCall({ opener }: Clause, { verb, subject }: Head): boolean {
  return opener?.text === "when" && !subject && is(verb, "invoke", "run") && verb!.forms.includes("gerund");
}

function speaksOfHelper({ clause, head }: Predicate): boolean {
  return clause.terms.slice(head.verbAt + 1).some((term) => is(term, "helper"));
}

function dependentStance(governor: Predicate, clause: Clause): Stance {
  const { verbs, clause: { terms }, head } = governor;
  const stance = stanceOf(governor);
  if (verbs.includes("skip") || verbs.includes("stop")) {
    // "Do not forget to run" commands; "skip running" does not.
    return { ...stance, isNegated: false, isHedged: !(governor.isNegated && verbs.includes("skip")) };
  }
  if (is(head.verb, "banned")) return { ...stance, actor: "agent", isNegated: true };
  if (speaksOfHelper(governor)) return stance;
  const isToUser = clause.tie === "infinitive" && is(terms.at(-1), "user") && head.verbAt < terms.length - 1;
  if (verbs.includes("advise") || isToUser) return { ...stance, isAdvice: true };
  if (verbs.includes("avoid") || terms.some((term) => is(term, "skillTool"))) return stance;

  // A ban on one act is none on its purpose.
  return governor.isNegated ? { ...stance, isSubordinate: true, isNegated: false } : stance;
}

function coordinatedStance(clause: Clause, head: Head, { previous, main, base, endsInOr }: Neighbours): Stance {
  const form = head.verb?.forms ?? [];
  const sharesForm = (other: Predicate): boolean =>
    other.head.verb !== undefined &&
    (other.head.verb.forms.length === 0 ? !form.includes("base") : other.head.verb.forms.some((f) => form.includes(f)));
  const continuesDependent = clause.tie !== "comma" && (clause.tie !== "then" || !previous?.isSubordinate);
  const isInSeries = clause.tie === "comma" && endsInOr && !previous?.isSubordinate;
  let sibling = previous && (continuesDependent || isInSeries) && sharesForm(previous) ? previous : main;
  if (previous?.isAdvice && !previous.head.verb && continuesDependent) sibling = previous;
  // "Never edit files to fix it, or run `x`": the purpose is over, and the ban goes on.
  if (sibling?.isSubordinate && sibling.clause.tie === "infinitive" && main) sibling = main;
  if (previous?.isSubordinate && continuesDependent && head.subject && !main) return stanceOf(previous);
  if (!sibling || head.subject) return { ...base, isAdvice: base.isAdvice || (sibling?.isAdvice ?? false) };
  if (!sharesForm(sibling) && form.includes("base") && !sibling.isAdvice) return base;
  const keepsNegation = clause.tie === "or" || isInSeries;
  return { ...stanceOf(sibling), isNegated: keepsNegation ? sibling.isNegated : base.isNegated };
}

function ownStance(head: Head, inherited: Stance, { ownNames, it }: Outset): Stance {
  const { subject, verb, helpers } = head;
  const has = (role: "negation" | "hedge" | "obligation"): boolean => helpers.some((term) => is(term, role));
  const isThird = verb?.forms.includes("third") === true || helpers.some((term) => term.text.startsWith("does"));
  const isLoneParticiple = !subject && verb?.forms.every((form) => form === "participle") === true &&
    verb.forms.length > 0;
  return {
    ...inherited,
    // In "your job is to run `x`" the subject is no actor.
    actor: subject && !subject.names && helpers.some(({ text }) => text === "is to") && !is(subject, "user")
      ? "agent"
      : subject
      ? actorOf(subject, ownNames, it)
      : isLoneParticiple
      ? "other"
      : inherited.actor,
    isNegated: inherited.isNegated || has("negation"),
    isHedged: inherited.isHedged || has("hedge"),
    isObliged: inherited.isObliged || has("obligation"),
    isStatement: isThird || (inherited.isStatement && !subject),
  };
}

function actorOf(subject: Term, ownNames: readonly string[], it: Stance["actor"]): Stance["actor"] {
  if (subject.names) return subject.names.every(({ name }) => ownNames.includes(name)) ? "agent" : "other";
  if (isPronoun(subject)) return it;
  if (is(subject, "self", "agent", "helper", "whole")) return "agent";
  return is(subject, "user") ? "user" : "other";
}

/** A stance without the rest of its predicate. */
export function stanceOf(
  { actor, isNegated, isHedged, isObliged, isAdvice, isSubordinate, isStatement }: Stance,
): Stance {
  return { actor, isNegated, isHedged, isObliged, isAdvice, isSubordinate, isStatement };
}

/** For each clause, whether it is in a series that "or" closes: a negation reaches over such commas only. */
function listsEndingInOr(clauses: Clause[]): boolean[] {
  const result = clauses.map(() => false);
  for (let index = clauses.length - 2; index >= 0; index--) {
    const next = clauses[index + 1]!;
    result[index] = next.tie === "or" || (next.tie === "comma" && result[index + 1]! && !isPreposition(next.terms[0]));
  }
  return result;
}
