import type { Noun, Relation } from "./mention.ts";
import { nounOf } from "./nouns.ts";
import type { Verb } from "./phrases.ts";
import { type Predicate, type Stance, stanceOf } from "./predicates.ts";
import { is, isAdverb, isPreposition, type Term } from "./terms.ts";

/** A verb whose objects are yet to come, after a colon or in a list: "Never run:". */
export interface Governor {
  verbs: readonly Verb[];
  stance: Stance;
  relation: Relation;
  noun?: Noun;
}

const TAKES_SKILL: readonly Verb[] = [
  "invoke",
  "run",
  "start",
  "use",
  "load",
  "read",
  "hand",
  "need",
  "finish",
  "absorb",
];
const LONGEST_MODIFIER = 3;

/** Follows the words after a verb, to tell which names the verb governs. */
export class Frame {
  /** The relation of the last name that the verb governed. */
  governed?: Relation;
  hasManner = false;
  #preposition?: Term;
  /** The noun that the preposition hangs on. */
  #anchor?: Term;
  #words: Term[] = [];
  #noun?: Noun;
  #isAboutSelf = false;

  constructor(readonly predicate: Predicate) {}

  pass(term: Term): void {
    if (isPreposition(term)) {
      [this.#preposition, this.#anchor, this.#words] = [term, this.#words.at(-1), []];
    } else if (is(term, "manner")) this.hasManner = true;
    else if (!is(term, "determiner", "none") && !isAdverb(term)) {
      this.#words.push(term);
      if (!this.#preposition || is(this.#preposition, "to", "via")) this.#noun = nounOf(term) ?? this.#noun;
      this.#isAboutSelf ||= !this.#preposition && is(term, "self");
    }
  }

  /** Goes on after a comma or conjunction, where the verb is understood. */
  resume(): void {
    this.#words = [];
    if (this.governed === "object") this.#preposition = undefined;
  }

  /** The relation of a name that stands at the point reached. */
  relation(): Relation {
    const { verbs, head } = this.predicate;
    const preposition = this.#preposition;
    if (this.#words.length > LONGEST_MODIFIER || this.#words.some((word) => is(word, "pronoun", "user", "be"))) {
      return "oblique";
    }
    if (!preposition) {
      return is(head.verb, "via") ? "instrument" : this.#words.some((w) => w.names) ? "oblique" : "object";
    }
    if (is(preposition, "to")) return verbs.includes("hand") ? "recipient" : "oblique";
    if (is(preposition, "via")) return "instrument";
    if (is(preposition, "with")) {
      if (is(this.#anchor, "skillTool")) return "object";
      const takesArguments = this.governed !== undefined ||
        verbs.some((verb) => ["see", "use", "absorb"].includes(verb));
      return takesArguments ? "oblique" : "instrument";
    }
    // "Follow the steps in `x`"
    const isGuidance = is(preposition, "within") && is(this.#anchor, "workNoun") && this.governed === undefined;
    return isGuidance && verbs.some((verb) => ["load", "run", "use"].includes(verb)) ? "object" : "oblique";
  }

  /** The verb as a governor of what is announced next, unless it already has its skill. */
  governor(): Governor | undefined {
    const { verbs, head } = this.predicate;
    const endsOpen = this.#words.length === 0 && is(this.#preposition, "via", "with");
    if (this.governed || this.#isAboutSelf || !(endsOpen || verbs.some((verb) => TAKES_SKILL.includes(verb)))) {
      return undefined;
    }
    if (is(head.verb, "via") && head.verbAt > 0) return undefined;
    const relation = endsOpen ? "instrument" : verbs.includes("hand") ? "recipient" : "object";
    return { verbs, stance: stanceOf(this.predicate), relation, noun: this.#noun };
  }
}
