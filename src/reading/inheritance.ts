import type { Head } from "./clause_head.ts";
import type { Clause } from "./clauses.ts";
import { type Predicate, speaksOfHelper, type Stance, stanceOf } from "./stance.ts";
import { is } from "./terms.ts";

/** What stands before a clause. */
export interface Neighbours {
  previous?: Predicate;
  /** The last predicate that was not subordinate. */
  main?: Predicate;
  /** The stance of a clause that owes nothing to another. */
  base: Stance;
  /** Whether the clause is in a series that "or" closes: a negation reaches over such commas only. */
  endsInOr: boolean;
}

/** The stance that a clause takes over from the one it is tied to. */
export function inheritedStance(clause: Clause, head: Head, neighbours: Neighbours): Stance {
  const { previous, main, base } = neighbours;
  if (head.hasOpeningPhrase) return base;
  switch (clause.tie) {
    case "subordinate":
      if (isHowToCall(clause, head)) return { ...stanceOf(main ?? base), isNegated: false };
      return { ...base, isAdvice: (main ?? base).isAdvice, isSubordinate: true, isNegated: false };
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
      return coordinatedStance(clause, head, neighbours);
    default:
      return base;
  }
}

/** "Pass the log when invoking `x`" tells how to call it. */
function isHowToCall({ opener }: Clause, { verb, subject }: Head): boolean {
  return opener?.text === "when" && !subject && is(verb, "invoke", "run") && verb!.forms.includes("gerund");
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

function coordinatedStance({ tie }: Clause, head: Head, { previous, main, base, endsInOr }: Neighbours): Stance {
  const forms = head.verb?.forms ?? [];
  const sharesForm = ({ head: { verb } }: Predicate): boolean =>
    verb !== undefined &&
    (verb.forms.length === 0 ? !forms.includes("base") : verb.forms.some((f) => forms.includes(f)));
  const continuesDependent = tie !== "comma" && (tie !== "then" || !previous?.isSubordinate);
  const isInSeries = tie === "comma" && endsInOr && !previous?.isSubordinate;
  let sibling = previous && (continuesDependent || isInSeries) && sharesForm(previous) ? previous : main;
  if (previous?.isAdvice && !previous.head.verb && continuesDependent) sibling = previous;
  // "Never edit files to fix it, or run `x`": the purpose is over, and the ban goes on.
  if (sibling?.isSubordinate && sibling.clause.tie === "infinitive" && main) sibling = main;
  if (previous?.isSubordinate && continuesDependent && head.subject && !main) return stanceOf(previous);
  if (!sibling || head.subject) return { ...base, isAdvice: base.isAdvice || (sibling?.isAdvice ?? false) };
  if (!sharesForm(sibling) && forms.includes("base") && !sibling.isAdvice) return base;
  return { ...stanceOf(sibling), isNegated: tie === "or" || isInSeries ? sibling.isNegated : base.isNegated };
}
