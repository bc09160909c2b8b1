import type { Noun } from "./mention.ts";
import { ADJECTIVE_ENDING, ORDINARY_MODIFIERS } from "./outside_names.ts";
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
  if (after?.text === "s") return { noun: nounOf(afterThat) === "work" ? "work" : "artifact", next: at + 3 };
  if (is(after, "skillNoun")) {
    if (isBare && describesSkill(terms, at)) return { noun: "kind", next: at + 2 };

    return { noun: "skill", next: at + 2 };
  }
  if (after?.text === "skill's") return { noun: nounOf(afterThat) === "work" ? "skill" : "artifact", next: at + 3 };
  const namer = ["named", "called"].includes(before?.text ?? "") ? terms[at - 2] : before;
  const nounBefore = namer?.forms.length && at <= 1 ? undefined : nounOf(namer);
  if (nounBefore === "skill" && !(isBare && (isContentWord(after) || namer!.text.endsWith("s")))) {
    return { noun: "skill", next: at + 1 };
  }
  if (isContentWord(after) && after!.text !== "") {
    // The last noun of a compound decides: "the `x` MCP tool", "an `x` review report".
    const compound = isContentWord(afterThat) && !isSubject ? nounOf(afterThat) : undefined;
    const noun = compound ?? nounOf(after);
    if (noun) return { noun, next: at + (compound ? 3 : 2) };
    if (!isSubject && after!.forms.length === 0) return { noun: "other", next: at + 2 };
  }
  return { noun: nounBefore === "tool" || nounBefore === "helper" ? nounBefore : undefined, next: at + 1 };
}

/** "the matching skill" and "a domain-specific skill" are ordinary English. */
function describesSkill(terms: Term[], at: number): boolean {
  const names = terms[at]!.names!;
  const { name } = names.at(-1)!;
  const isIndefinite = is(terms[at - 1], "indefinite") ||
    (is(terms[at - 2], "indefinite") && isContentWord(terms[at - 1]));
  const isPlural = terms[at + 1]!.text.endsWith("s") && (names.length === 1 || terms[at - 1]?.text !== "the");
  const isCompound = isContentWord(terms[at + 2]) && terms[at + 2]!.forms.length === 0 &&
    !/s$|^$/.test(terms[at + 2]!.text);
  return isIndefinite || isPlural || isCompound || ORDINARY_MODIFIERS.has(name) || ADJECTIVE_ENDING.test(name);
}
