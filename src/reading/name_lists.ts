import { is, isContentWord, type Term } from "./terms.ts";

/** Joins "`a`, the `b` skill and `c`" into one term, so that what is said of the list is said of each name. */
export function joinNameLists(terms: Term[]): Term[] {
  const joined: Term[] = [];
  let list: Term | undefined;
  let listAt = 0;
  terms.forEach((term, index) => {
    const between = list && joined.length - listAt <= 5 ? joined.slice(listAt + 1) : undefined;
    // In "`red` → `/x`" the first name is a condition.
    const isCase = between?.[0]?.text === "→" && term.names?.[0]?.mark !== list!.names![0]!.mark;
    if (term.names && between && !isCase && continuesList(between, terms[index + 1], joined[listAt - 1])) {
      if (is(between[0], "skillNoun") && !is(joined[listAt - 1], "indefinite")) {
        list!.names!.at(-1)!.isCalledSkill = true;
      }
      list!.names!.push(...term.names);
      for (const part of [...between, term]) if (part.asides) (list!.asides ??= []).push(...part.asides);

      joined.length = listAt + 1;

      return;
    }
    if (term.names) [list, listAt] = [term, joined.length];
    joined.push(term);
  });
  return joined;
}

function continuesList(between: Term[], next: Term | undefined, beforeList: Term | undefined): boolean {
  const isLink = (term: Term): boolean => is(term, "and", "or", "then") || [",", "/", "→"].includes(term.text);
  const firstLink = between.findIndex(isLink);
  if (firstLink < 0 || !between.slice(0, firstLink).every((term) => is(term, "skillNoun"))) return false;
  if (!between.slice(firstLink).every((term) => isLink(term) || is(term, "determiner") || term.text === "finally")) {
    return false;
  }
  // In "run `a`, and `b` will follow", the second name is the subject of a new clause.
  const isVerb = is(next, "be", "have", "modal", "obligation") ||
    (isContentWord(next) && /[^s]s$/.test(next!.text) &&
      !is(next, "skillNoun", "workNoun", "artifactNoun", "toolNoun"));
  return !(isVerb && beforeList !== undefined && !beforeList.isMark && between[firstLink]!.text === ",");
}
