import type { Clause } from "./clauses.ts";
import { hasCallMark } from "./references.ts";
import { is, isAdverb, isContentWord, isPreposition, type Term } from "./terms.ts";

/** The subject, helping words and verb at the front of a clause. */
export interface Head {
  /** The head word of the subject; none in a command. */
  subject?: Term;
  verb?: Term;
  /** The verb's index among the clause's terms; -1 if there is none. */
  verbAt: number;
  /** The negations, modals and adverbs before the verb. */
  helpers: Term[];
  /** Whether a phrase such as "on failure" comes first, with no comma after it. */
  hasOpeningPhrase: boolean;
}

/** Finds a clause's verb and what stands before it. `opensSentence` says that no main clause came before. */
export function headOf({ tie, terms }: Clause, opensSentence: boolean): Head {
  const head: Head = { subject: undefined, verb: undefined, verbAt: -1, helpers: [], hasOpeningPhrase: false };
  const mayHideCommand = (isPreposition(terms[0]) && !is(terms[0], "via")) || (tie === "subordinate" && opensSentence);
  if (mayHideCommand) {
    const at = commandAfterPhrase(terms);
    if (at > 0) {
      const helpers = terms.slice(Math.max(1, at - 2), at).filter((term) => is(term, "negation", "filler"));
      return { verb: terms[at], verbAt: at, helpers, hasOpeningPhrase: true };
    }
  }
  let isPastSubject = false;
  let isAfterAuxiliary = false;
  for (let at = 0; at < terms.length; at++) {
    const term = terms[at]!;
    const previous = terms[at - 1];
    // "Agent A runs `x`"
    if (term.text.length === 1 && is(previous, "helper")) continue;
    // "Each subagent you spawn must run `x`"
    if (term.text === "you" && is(previous, "helper") && terms[at + 1]?.forms.includes("base")) {
      at++;
      continue;
    }
    const isAuxiliary = is(term, "negation", "hedge", "obligation", "modal", "be", "have") &&
      !isMainDo(term, terms[at + 1]);
    if (is(term, "agent") && !isPastSubject) head.subject = term;
    if (isAuxiliary || (isAdverb(term) && (!is(term, "determiner") || isAfterAuxiliary))) {
      head.helpers.push(term);
      isAfterAuxiliary ||= isAuxiliary && head.subject !== undefined;
    } else if (isAfterAuxiliary || isVerbHere(term, previous, terms[at + 1], head)) {
      head.verb = term;
      head.verbAt = at;
      return head;
    } else if (isPreposition(term)) isPastSubject = true;
    else if (!isPastSubject && !(head.subject?.names && is(term, "skillNoun", "workNoun"))) head.subject = term;
  }
  return unknownCommand(terms, head) ?? head;
}

/** Takes an unknown first word for a verb where an object or an instrument follows: "Stress-test it via `x`". */
function unknownCommand(terms: Term[], head: Head): Head | undefined {
  const verbAt = terms.findIndex((term, at) => term !== head.helpers[at]);
  const word = terms[verbAt];
  if (!isContentWord(word) || word!.roles.length > 0 || !/^[a-z-]+$/.test(word!.text)) return undefined;
  if (/(?:[^s]s|ed|ing|ion|ment|ity|nce|son|ness|ship|ency)$/.test(word!.text)) return undefined;
  const hasInstrument = terms.some((term, at) =>
    is(term, "via") || (is(term, "with") && terms[at + 1]?.names?.some(hasCallMark))
  );
  const isLed = head.helpers.slice(0, verbAt).some(({ text }) => ["do", "don't", "never"].includes(text));
  if (!hasInstrument && !isLed && !is(terms[verbAt + 1], "determiner", "pronoun", "pronouns")) return undefined;
  return {
    ...head,
    subject: undefined,
    helpers: terms.slice(0, verbAt),
    verb: { ...word!, roles: ["act"], forms: ["base"] },
    verbAt,
  };
}

function isMainDo(term: Term, next: Term | undefined): boolean {
  return term.text === "do" && is(next, "determiner");
}

function isVerbHere(term: Term, previous: Term | undefined, next: Term | undefined, { subject }: Head): boolean {
  const isAfterNames = subject?.names !== undefined && (previous === subject || is(previous, "skillNoun"));
  if (isAfterNames && is(term, "skillNoun", "workNoun", "toolNoun", "artifactNoun")) return false;
  if (term.forms.length === 0) {
    return is(term, "banned") || (isAfterNames && is(term, "present")) ||
      (isAfterNames && /^[a-z]+[^s']s$/.test(term.text));
  }
  if (is(term, "via") && previous) return false;
  // "Writes go through `x`"
  if (
    !previous && term.forms.includes("third") && next?.forms.includes("base") && is(next, "leave", "hand") &&
    !is(next, "workNoun")
  ) return false;
  // "Review is required": the first word was a noun.
  if (is(next, "be", "obligation", "modal") && next!.text !== "do") return false;
  return !isPreposition(previous) &&
    !(is(previous, "determiner") && previous!.text !== "this" && !is(subject, "helper"));
}

/** The index of the command in "On failure run `x`" or "If it fails run `x`"; 0 if there is none. */
function commandAfterPhrase(terms: Term[]): number {
  return Math.max(
    0,
    terms.findIndex((term, at) => {
      if (at < 1 || !term.forms.includes("base") || !is(term, "invoke", "run", "use", "load", "hand", "see")) {
        return false;
      }
      const previous = terms[at - 1]!;
      const isGoverned = is(
        previous,
        "agent",
        "user",
        "determiner",
        "be",
        "have",
        "hedge",
        "obligation",
        "modal",
        "negation",
      );
      const hasObject = terms.slice(at + 1, at + 4).some((other) => other.names);
      return hasObject && !isGoverned && !isPreposition(previous) && !is(terms[at - 2], "agent", "user");
    }),
  );
}
