import type { Cues, Noun, Relation } from "./mention.ts";
import { nounOf } from "./nouns.ts";
import { isHanding, type Verb } from "./phrases.ts";
import { type Predicate, type Stance, stanceOf } from "./stance.ts";
import { subjectCues } from "./subject_cues.ts";
import { is, isAdverb, isPreposition, type Term } from "./terms.ts";

/** A verb whose objects are yet to come, after a colon or in a list: "Never run:". */
export type Governor =
  & Stance
  & Pick<Cues, "verbs" | "relation" | "state" | "seriesNoun" | "comesFirst" | "holdsUpWork">;

const LONGEST_MODIFIER = 3;

/** Follows the words after a verb, to tell which names the verb governs. */
export class Frame {
  /** The relation of the last name that the verb governed. */
  governed?: Relation;
  hasManner = false;
  #preposition?: Term;
  /** The noun that the preposition hangs on. */
  #anchor?: Term;
  /** The words since the verb or the last preposition. */
  #words: Term[] = [];
  /** The last word of the direct object. */
  #object?: Term;
  #noun?: Noun;

  constructor(readonly predicate: Predicate) {}

  /** Whether the verb acts on something in particular, as in "do not send the keys to `x`". */
  get hasOwnObject(): boolean {
    return this.#object !== undefined && !is(this.#object, "anything");
  }

  pass(term: Term): void {
    if (isPreposition(term)) {
      // In "the steps defined in `x`", it hangs on "steps".
      const anchor = this.#words.at(
        /ed$|^out$/.test(this.#words.at(-1)?.text ?? "") && this.#words.length > 1 ? -2 : -1,
      );
      [this.#preposition, this.#anchor, this.#words] = [term, anchor, []];
    } else if (is(term, "manner", "limit") && !this.governed) this.hasManner = true;
    else if (!is(term, "determiner", "none") && !isAdverb(term)) {
      this.#words.push(term);
      if (!this.#preposition) this.#object = term;
      if (!this.#preposition || is(this.#preposition, "to", "via")) {
        this.#noun = this.#noun === "skill" ? "skill" : nounOf(term) ?? this.#noun;
      }
    }
  }

  /** Goes on after a comma or conjunction, where the verb is understood. */
  resume(): void {
    this.#words = [];
    if (this.governed === "object") this.#preposition = undefined;
  }

  /** The relation of a name that stands at the point reached. */
  relation(): Relation {
    const { head } = this.predicate;
    const words = this.#words;
    if (words.length > LONGEST_MODIFIER || words.some((word) => is(word, "pronoun", "user", "be"))) return "oblique";
    if (this.#preposition) return this.#relationAfter(this.#preposition);
    const isPassive = head.helpers.some((term) => is(term, "be")) && head.verb?.forms.includes("participle");
    if (isPassive || words.some((word) => word.names)) return "oblique";
    return is(head.verb, "via") ? "instrument" : "object";
  }

  /** The verb as a governor of what is announced next, unless it already has its object. */
  governor(): Governor | undefined {
    const { verbs, head, clause } = this.predicate;
    // "Required background" is a label, and "the skill that runs it" describes.
    const isLabel = head.verb?.forms.every((form) => form === "participle") && !head.subject;
    if (this.governed || isLabel || clause.tie === "relative" || is(this.#object, "self")) return undefined;
    const stance = stanceOf(this.predicate);
    if (is(head.subject, "skillNoun", "pronouns") && head.helpers.length > 0) {
      // "The following skills must have run:"
      const said = subjectCues(this.predicate);
      if (said.state || said.relation) {
        return { ...stance, verbs: [], relation: "subject", seriesNoun: "skill", ...said };
      }
    }
    const relation = this.#openRelation();
    const noun = this.#noun ?? (relation === "object" && this.hasOwnObject ? "other" : undefined);
    return relation && { ...stance, verbs, relation, seriesNoun: noun };
  }

  #relationAfter(preposition: Term): Relation {
    if (is(preposition, "to")) {
      return isHanding(this.predicate.verbs) && !is(this.#anchor, "request") ? "recipient" : "oblique";
    }
    if (is(preposition, "via")) return "instrument";
    if (is(preposition, "with")) {
      if (is(this.#anchor, "skillTool")) return "object";
      return this.governed || this.#hasVerb("see", "use", "absorb", "keep") ? "oblique" : "instrument";
    }
    // "Follow the steps in `x`"
    const isGuidance = is(preposition, "within") && is(this.#anchor, "workNoun") && !this.governed;
    return isGuidance && this.#hasVerb("load", "run", "use") ? "object" : "oblique";
  }

  #openRelation(): Relation | undefined {
    const isAboutSkills = this.#noun === "skill" || this.#noun === "work" || is(this.#object, "skillTool");
    if (this.#words.length === 0 && is(this.#preposition, "via", "with") && !this.#hasVerb("see")) return "instrument";
    if (isHanding(this.predicate.verbs)) {
      const isOpen = isAboutSkills || !this.hasOwnObject || (this.#words.length === 0 && is(this.#preposition, "to"));
      return isOpen ? "recipient" : undefined;
    }
    if (this.#hasVerb("invoke", "run")) return "object";
    const takesSkills = this.#hasVerb("start", "use", "load", "read", "need", "finish", "absorb");
    return takesSkills && (isAboutSkills || !this.hasOwnObject || this.#noun === "helper") ? "object" : undefined;
  }

  #hasVerb(...verbs: Verb[]): boolean {
    return verbs.some((verb) => this.predicate.verbs.includes(verb));
  }
}
