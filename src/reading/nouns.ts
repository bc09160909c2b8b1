import type { Noun } from "./mention.ts";
import { rolesOfWord } from "./phrases.ts";
import { is, isContentWord, type Term } from "./terms.ts";

/** The kind of noun that a term is, if the lexicon says. */
export function nounOf(term: Term | undefined): Noun | undefined {
  if (is(term, "skillNoun")) return "skill";
  if (is(term, "helper") && !is(term, "agent")) return "helper";
  if (is(term, "toolNoun")) return "tool";
  if (is(term, "workNoun")) return "work";
  return is(term, "artifactNoun") ? "artifact" : undefined;
}

/** The noun that the names at `terms[at]` stand with, and the index of the first term after both. */
export function nounBeside(terms: Term[], at: number, isSubject: boolean): { noun?: Noun; next: number } {
  const { names } = terms[at]!;
  const [before, after, afterThat] = [terms[at - 1], terms[at + 1], terms[at + 2]];
  const isBare = names!.every(({ mark, plugin }) => mark === "plain" && !plugin);
  if (is(after, "within") && (is(afterThat, "toolHome") || is(terms[at + 3], "toolHome"))) {
    return { noun: "tool", next: at + 1 };
  }
  // In "the `kit` `x` skill" the first name only says whose.
  if (after?.names && is(before, "determiner")) return { noun: "tool", next: at + 1 };
  if (after?.text === "s") return { noun: nounOf(afterThat) === "work" ? "work" : "artifact", next: at + 3 };
  if (is(after, "skillNoun")) {
    const isLoose = isBare || names![0]!.mark === "bold" ||
      (names![0]!.mark === "code" && ["a", "an"].includes(before?.text ?? ""));
    if (isLoose && describesSkill(terms, at)) return { noun: "kind", next: at + 2 };

    return { noun: "skill", next: at + 2 };
  }
  if (after?.text.endsWith("'s") && rolesOfWord(after.text.slice(0, -2)).includes("toolNoun")) {
    return { noun: "tool", next: at + 2 };
  }
  if (after?.text === "skill's") return { noun: nounOf(afterThat) === "work" ? "skill" : "artifact", next: at + 3 };
  const namer = ["named", "called"].includes(before?.text ?? "") ? terms[at - 2] : before;
  const nounBefore = namer?.forms.length && at <= 1 ? undefined : nounOf(namer);
  // In "the `a` skill `b`", the noun is taken.
  const isTaken = terms[at - 2]?.names !== undefined || (isSubject && names![0]!.mark !== "code");
  if (nounBefore === "skill" && !isTaken && !(isBare && (isContentWord(after) || namer!.text.endsWith("s")))) {
    return { noun: "skill", next: at + 1 };
  }
  if (isContentWord(after) && after!.text !== "") {
    // The last noun of a compound decides: "the `x` MCP tool", "an `x` review report".
    const compound = isContentWord(afterThat) && !isSubject ? nounOf(afterThat) : undefined;
    const noun = compound ?? nounOf(after);
    if (noun) return { noun, next: at + (compound ? 3 : 2) };
    if (!isSubject && (after!.forms.length === 0 || is(before, "determiner"))) return { noun: "other", next: at + 2 };
  }
  return { noun: nounBefore === "tool" || nounBefore === "helper" ? nounBefore : undefined, next: at + 1 };
}

/** "A review skill", "testing skills" and "the main skill file" are ordinary English. */
function describesSkill(terms: Term[], at: number): boolean {
  const names = terms[at]!.names!;

  const isIndefinite = is(terms[at - 1], "indefinite") ||
    (is(terms[at - 2], "indefinite") && isContentWord(terms[at - 1]));
  const isPlural = terms[at + 1]!.text.endsWith("s") && (names.length === 1 || terms[at - 1]?.text !== "the");
  const isCompound = nounOf(terms[at + 2]) !== undefined && !terms[at + 2]!.isCapitalised &&
    !terms[at + 2]!.forms.includes("third");
  return isIndefinite || isPlural || isCompound;
}
