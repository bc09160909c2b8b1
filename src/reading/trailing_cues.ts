import type { Clause } from "./clauses.ts";
import type { Cues } from "./mention.ts";
import { is, isAdverb, isPreposition, type Term } from "./terms.ts";

const LOOKAHEAD = 12;

/** What the words after a name add: `rest` is the remainder of its clause. */
export function trailingCues(rest: Term[], following: Clause[], ownNames: readonly string[]): Partial<Cues> {
  const near = rest.slice(0, LOOKAHEAD);
  const before = following.slice(0, 3).find(({ opener }) => is(opener, "before"));
  return {
    isLimited: limitsBan(near, following, ownNames),
    comesFirst: before !== undefined || near.some((term) => is(term, "earlier")),
    holdsUpWork: before !== undefined &&
      (is(before.terms[0], "outset", "self") || before.terms.some((t) => is(t, "self"))),
    hasPurpose: near[0]?.text === "for" || (near.length === 0 && is(following[0]?.opener, "condition")),
    isInstead: near.some((term) => is(term, "instead")),
    isAgain: near.some((term) => is(term, "again")),
    hasParameters: is(near[0], "with") &&
      ((near.length === 1 && following[0]?.opener?.text === ":") || near.some((term) => /^param/.test(term.text))),
  };
}

/** Whether the words leave some way of using the skill open. "Here" and "from this skill" do not. */
function limitsBan(rest: Term[], following: Clause[], ownNames: readonly string[]): boolean {
  const isWhole = (term: Term | undefined): boolean =>
    is(term, "always", "self") || (term?.names?.some(({ name }) => ownNames.includes(name)) ?? false);
  for (const [at, term] of rest.entries()) {
    if (isWhole(term)) continue;
    if (isPreposition(term)) {
      const isPlace = ["from", "inside", "within"].includes(term.text);
      if (!isPlace && !rest.slice(at + 1, at + 4).some(isWhole)) return true;
    } else if (is(term, "limit") || (isAdverb(term) && term.text.endsWith("ly")) || term.text.startsWith("-")) {
      return true;
    }
  }
  const next = following[0]?.tie === "comma" && following[0].terms.length === 0 ? following[1] : following[0];
  if (next?.tie === "infinitive") return true;
  const givesReason = is(next?.opener, "concession");
  return next?.tie === "subordinate" && !givesReason && !next.terms.slice(0, 3).some(isWhole);
}
