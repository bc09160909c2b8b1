import type { Role } from "./phrases.ts";
import { is, isAdverb, isPreposition, type Term } from "./terms.ts";

/** How a clause is tied to what stands before it. */
export type Tie =
  | "fresh"
  | "label"
  | "arrow"
  | "aside"
  | "comma"
  | "and"
  | "or"
  | "then"
  | "subordinate"
  | "relative"
  | "infinitive"
  | "gerund"
  | "complement";

/** A stretch of a sentence with at most one verb that governs it. */
export interface Clause {
  tie: Tie;
  /** The word or mark that ties it. */
  opener?: Term;
  terms: Term[];
}

const MARK_TIES: Record<string, Tie> = {
  ":": "label",
  "—": "label",
  "=": "label",
  "→": "arrow",
  "?": "arrow",
  ",": "comma",
};

const TYING_ROLES: Role[] = ["then", "and", "or", "but", "condition", "subordinator", "relative", "to", "modal"];

/** Cuts a sentence at its punctuation, conjunctions and dependent verbs. */
export function splitClauses(terms: Term[], firstTie: Tie): Clause[] {
  const clauses: Clause[] = [{ tie: firstTie, terms: [] }];
  terms.forEach((term, index) => {
    const current = clauses.at(-1)!;
    // "`x` - must run first" has its subject before the dash.
    if (
      index === 1 && term.isMark && terms[0]!.names && is(terms[2], "obligation", "required") &&
      !terms.slice(3, 7).some((t) => t.names)
    ) return;
    const before = tieBefore(term, current);
    const tie = before ?? tieAt(term, terms, index, current);
    if (!tie) return current.terms.push(term);
    // ", and" is one tie, and so is ": then".
    const isEmpty = current.terms.length === 0 && !current.opener?.asides;
    if (isEmpty && ["and", "or", "then"].includes(tie) && !["comma", "and"].includes(current.tie)) return;
    if (isEmpty && clauses.length > 1 && ["comma", "and"].includes(current.tie) && tie !== "subordinate") clauses.pop();
    clauses.push(before ? { tie, terms: [term] } : { tie, opener: term, terms: [] });
  });
  return clauses;
}

/** A tie for which the term is the first word of the new clause. */
function tieBefore(term: Term, current: Clause): Tie | undefined {
  const previous = current.terms.at(-1);
  if (!previous || (previous.roles.length === 0 && !term.isCapitalised)) return undefined;
  if (is(previous, "ensure") && current.terms.length <= 3 && !isPreposition(term) && !term.isMark) {
    return is(term, "and", "or", "then", "condition", "subordinator") ? undefined : "complement";
  }
  if (is(previous, "by", "avoid", "advise", "skip", "stop") && term.forms.includes("gerund") && !is(term, "via")) {
    return "gerund";
  }
  // A capital in mid-sentence follows a label or a line that had no full stop.
  const beginsCommand = term.forms.includes("base") || is(term, "negation", "condition");
  const isLed = is(previous, "negation", "modal", "obligation", "determiner", "agent") || isAdverb(previous);
  return term.isCapitalised && beginsCommand && !isLed && !isPreposition(previous) && !is(term, "act")
    ? "label"
    : undefined;
}

/** A tie that the term itself makes. */
function tieAt(term: Term, terms: Term[], index: number, current: Clause): Tie | undefined {
  if (term.isMark) return term.text === "/" ? "or" : MARK_TIES[term.text] ?? "fresh";
  if (!is(term, ...TYING_ROLES)) return undefined;
  const previous = terms[index - 1];
  const next = terms[index + 1];
  // In "you can then run" and "the user then runs", it is only an adverb.
  const awaitsVerb = current.terms.length > 0 && next?.forms.length &&
    !current.terms.slice(-6).some((other) => other.forms.length > 0 || is(other, "be"));
  if (is(term, "then")) return awaitsVerb && current.tie !== "subordinate" && !previous?.names ? undefined : "then";
  if (is(term, "and")) return "and";
  if (is(term, "or")) return "or";
  if (is(term, "but")) return is(previous, "hedge", "modal", "be") ? undefined : "fresh";
  if (term.text === "once" && previous?.names) return undefined;
  if (term.text === "in order to") return "infinitive";
  if (is(term, "condition", "subordinator") || (index === 0 && term.text === "should")) return "subordinate";
  if (is(term, "relative")) {
    return term.text !== "that" || (current.terms.length > 0 && isFinite(next)) ? "relative" : undefined;
  }
  if (term.text !== "to") return undefined;
  const verb = next && (isAdverb(next) || is(next, "negation", "have", "be")) ? terms[index + 2] : next;
  return verb?.forms.includes("base") || is(next, "be", "have") || (is(previous, "user") && !next?.names)
    ? "infinitive"
    : undefined;
}

function isFinite(term: Term | undefined): boolean {
  return term !== undefined && (term.forms.includes("third") || is(term, "be", "have", "modal", "hedge", "obligation"));
}
