import type { Span } from "../markdown/source.ts";
import type { Topic, Verb } from "./phrases.ts";
import type { Reference } from "./references.ts";
import { type Stance, stanceOf } from "./stance.ts";

/** The kind of noun that a name stands with. `kind` is "skill" in "the matching skill"; the lexicon lacks `other`. */
export type Noun = "skill" | "kind" | "work" | "tool" | "helper" | "artifact" | "other";

/** A name's part in its clause. It is `alone` where it is a list item, a cell or what a label announces. */
export type Relation = "object" | "recipient" | "instrument" | "subject" | "alone" | "oblique";

/** The grammar around a name. It holds no policy: `classify.ts` turns it into edges. */
export interface Cues extends Stance {
  relation: Relation;
  /** The roles of the verb that governs it. */
  verbs: readonly Verb[];
  /** Whether that verb stands in a lead-in, label or column header. */
  isInherited?: boolean;
  /** What is said of it as a subject: "`x` has run", "`x` is required". */
  state?: "done" | "required" | "present";
  /** The noun beside it. */
  noun?: Noun;
  /** The noun of its lead-in, heading or column. */
  seriesNoun?: Noun;
  /** Followed by a parameter list. */
  hasParameters?: boolean;
  /** With words of manner, time or count. */
  isLimited?: boolean;
  /** After a condition in its sentence. */
  isConditional?: boolean;
  /** After a condition in an earlier sentence or a lead-in. */
  isInBranch?: boolean;
  /** With "first" or "before ...". */
  comesFirst?: boolean;
  /** With "before anything else", or in a clause that the work waits on. */
  holdsUpWork?: boolean;
  /** "For this, use `x`". */
  isForCase?: boolean;
  /** "Use `x` for that", "use `x` when ...". */
  hasPurpose?: boolean;
  /** With "instead", where it is this skill that is put aside. */
  isInstead?: boolean;
  /** With "again", which says more than the "re-run" of `isRepeated`: users are told to re-run things. */
  isAgain?: boolean;
  isRepeated?: boolean;
  /** "This `x` skill", or in a sentence about "this skill". */
  isThis?: boolean;
  /** Quoted wording, or a fence that shows and does not tell. */
  isSample?: boolean;
  /** In a numbered step, or a section of steps. */
  isStep?: boolean;
  isNumbered?: boolean;
  isInDescription?: boolean;
  isInQuote?: boolean;
  isCell?: boolean;
  isInFence?: boolean;
  /** After "with", which leads to a thing as often as to a means. */
  isAfterWith?: boolean;
  topics: ReadonlySet<Topic>;
}

/** The cues of a name of which nothing is said. */
export function blankCues(stance: Stance, topics: ReadonlySet<Topic>): Cues {
  return Object.assign(stanceOf(stance), { relation: "oblique" as const, verbs: [], topics });
}

/** One place where the text may name a skill. */
export interface Mention extends Reference, Cues {
  sentence: Span;
  /** The same object for the names of one list in a sentence. */
  list?: object;
  /** Its numbered list or column holds this skill too, and so describes something larger. */
  isListedWithSelf?: boolean;
  /** The same object for the names that lead the items of one list, or the cells of one column. */
  series?: object;
}
