import { type Head, headOf } from "./clause_head.ts";
import type { Clause } from "./clauses.ts";
import { inheritedStance } from "./inheritance.ts";
import { VERBS } from "./lexicon.ts";
import { isHanding, type Role, type Verb } from "./phrases.ts";
import type { Setting } from "./setting.ts";
import { announcedStance, isBareNegation, type Predicate, speaksOfHelper, type Stance } from "./stance.ts";
import { complementOfBe, is, isPreposition, type Term } from "./terms.ts";

/** Who the pronouns and the verbs without a subject stand for. */
interface Speakers {
  ownNames: readonly string[];
  it: Stance["actor"];
  /** Whether "runs `x`" speaks of another skill and not of this one. */
  isAboutOther?: boolean;
}

/** The predicate of each clause. A clause without a verb has none, and goes on with the one before. */
export function predicatesOf(
  clauses: Clause[],
  outset: Setting,
  { ownNames, it }: Speakers,
): (Predicate | undefined)[] {
  const endsInOr = listsEndingInOr(clauses);
  let previous: Predicate | undefined;
  let main: Predicate | undefined;
  let { stance: base, isAboutOther } = outset;
  /** The negation in "do not, for any reason, run `x`", on its way to its verb. */
  let isNegationPending = false;
  return clauses.map((clause, index) => {
    const last = clauses[index - 1];
    if (last && ["fresh", "label", "arrow"].includes(clause.tie)) {
      if (clause.tie === "fresh") base = { ...base, isNegated: outset.stance.isNegated };
      else if (clause.opener?.text === ":" || isBareNegation(last)) base = announcedStance(last, main, base);
      previous = main = undefined;
      isNegationPending = false;
    }
    const head = headOf(clause, main === undefined);
    if (!head.verb && !["subordinate", "relative", "infinitive"].includes(clause.tie)) {
      isNegationPending ||= isBareNegation(clause);
      isAboutOther ||= !main && (clause.terms[0]?.names !== undefined || clauses[index + 1]?.tie === "comma");
      return undefined;
    }
    if (isGapped(clause, head, previous)) return undefined;

    const inherited = inheritedStance(clause, head, { previous, main, base, endsInOr: endsInOr[index]! });
    const stance = ownStance(head, inherited, { ownNames, it, isAboutOther: isAboutOther && !main });
    const predicate: Predicate = Object.assign(stance, { verbs: verbsOf(head.verb), head, clause, previous });
    readGerundSubject(predicate);
    if (is(head.verb, "avoid")) predicate.isNegated = !predicate.isNegated;
    if (is(clause.terms[head.verbAt + 1], "none") || (isNegationPending && !stance.isSubordinate)) {
      predicate.isNegated = true;
    }
    // "Nobody may" is no option.
    if (predicate.isNegated && head.helpers.some((term) => is(term, "permission"))) predicate.isHedged = false;
    if (head.subject && !is(head.subject, "stand-in")) it = is(head.subject, "agent") ? "other" : predicate.actor;
    if (speaksOfHelper(predicate)) it = "agent";
    if (!predicate.isSubordinate && clause.tie !== "relative") [main, isNegationPending] = [predicate, false];
    return previous = predicate;
  });
}

/** In "hand docs to `a`, and tests to `b`", "tests" is no verb. */
function isGapped({ tie, terms }: Clause, { verb, verbAt }: Head, previous: Predicate | undefined): boolean {
  return (tie === "and" || tie === "comma") && isHanding(previous?.verbs ?? []) && !isHanding(verbsOf(verb)) &&
    is(terms[verbAt + 1], "to") && terms[verbAt + 2]?.names !== undefined;
}

/** "Calling `x` is forbidden" bans; "running `x` takes long" commands nothing. */
function readGerundSubject(predicate: Predicate): void {
  const { clause, head, previous } = predicate;
  if (head.subject || !head.verb?.forms.includes("gerund") || is(head.verb, "via")) return;
  if (["gerund", "subordinate"].includes(clause.tie) || previous?.head.verb?.forms.includes("gerund")) return;
  const says = (role: Role): boolean => complementOfBe(clause.terms).some((term) => is(term, role));
  if (says("banned")) predicate.isNegated = true;
  else if (says("required") && !says("negation")) predicate.verbs = ["need"];
  else predicate.isSubordinate = true;
}

function verbsOf(verb: Term | undefined): Verb[] {
  return (verb?.roles ?? []).filter((role): role is Verb => role in VERBS);
}

function ownStance(head: Head, inherited: Stance, speakers: Speakers): Stance {
  const { subject, verb, helpers } = head;
  const has = (role: Role): boolean => helpers.some((term) => is(term, role));
  const isThird = verb?.forms.includes("third") === true || helpers.some((term) => term.text.startsWith("does"));
  const isLoneParticiple = verb?.forms.length === 1 && verb.forms[0] === "participle" && !has("have");
  const impliedActor = isLoneParticiple || (isThird && speakers.isAboutOther) ? "other" : inherited.actor;
  return {
    isAdvice: inherited.isAdvice,
    isSubordinate: inherited.isSubordinate,
    actor: subject ? actorOf(subject, helpers, speakers) : impliedActor,
    isNegated: inherited.isNegated || has("negation"),
    isHedged: inherited.isHedged || has("hedge"),
    isObliged: inherited.isObliged || has("obligation"),
    isStatement: isThird || (inherited.isStatement && !subject),
  };
}

function actorOf(subject: Term, helpers: Term[], { ownNames, it }: Speakers): Stance["actor"] {
  if (subject.names) return subject.names.every(({ name }) => ownNames.includes(name)) ? "agent" : "other";
  if (is(subject, "stand-in")) return it;
  if (is(subject, "user")) return "user";
  // In "your job is to run `x`" the subject is no actor.
  return is(subject, "self", "agent", "helper", "whole") || helpers.some(({ text }) => text === "is to")
    ? "agent"
    : "other";
}

function listsEndingInOr(clauses: Clause[]): boolean[] {
  const result = clauses.map(() => false);
  for (let index = clauses.length - 2; index >= 0; index--) {
    const next = clauses[index + 1]!;
    result[index] = next.tie === "or" || (next.tie === "comma" && result[index + 1]! && !isPreposition(next.terms[0]));
  }
  return result;
}
