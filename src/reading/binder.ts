import { type Clause, splitClauses, type Tie } from "./clauses.ts";
import { Frame } from "./frame.ts";
import { settingAfter } from "./labels.ts";
import { blankCues, type Cues } from "./mention.ts";
import { joinNameLists } from "./name_lists.ts";
import { nounBeside, nounOf } from "./nouns.ts";
import { objectCues } from "./object_cues.ts";
import { predicatesOf } from "./predicates.ts";
import { hasCallMark, type Reference } from "./references.ts";
import { openingTopics, type Setting, withTopics } from "./setting.ts";
import { isCommand, type Predicate, type Stance, stanceOf } from "./stance.ts";
import { subjectCues } from "./subject_cues.ts";
import { is, isAdverb, isPreposition, type Term } from "./terms.ts";
import { trailingCues } from "./trailing_cues.ts";

/** Names, or a pronoun that stands for some, with the cues that govern them. */
export interface Binding {
  names: Reference[] | "it" | "them";
  /** Whether it opens its sentence, or the part after a label. */
  leads: boolean;
  cues: Cues;
}

/** What a passage's sentences pass on to one another. */
export interface Discourse {
  ownNames: readonly string[];
  it: Stance["actor"];
  isListItem: boolean;
  /** Whether something was forbidden, so that "instead" offers the right way and not another skill. */
  followsBan: boolean;
  /** Whether the agent was told to run a name. */
  followsCall: boolean;
  /** Whether this skill was said not to apply, so that "use `x`" sends the reader elsewhere. */
  followsDisclaimer: boolean;
}

/** Where a term stands. */
interface Position {
  clause: Clause;
  at: number;
  /** Whether only determiners and adverbs come before it in its clause. */
  isLeading: boolean;
  predicate?: Predicate;
  /** The next few clauses, and the predicate of the first of them. */
  following: Clause[];
  next?: Predicate;
}

const OPENS_SEGMENT: readonly Tie[] = ["fresh", "label", "arrow"];

/** Ties each name of one sentence to the verb that governs it. */
export class Binder {
  readonly bindings: Binding[] = [];
  #frame: Frame | undefined;
  /** The terms since the last colon, dash or semicolon. */
  #segment: Term[] = [];
  #main: Predicate | undefined;
  #isConditional = false;
  #isForCase = false;
  #isInstead = false;
  #hasNames = false;
  #speaksOfSelf = false;

  constructor(private setting: Setting, private readonly discourse: Discourse) {}

  /** Reads a sentence, and returns the setting of what it would announce with a final colon. */
  read(terms: Term[], firstTie: Tie = "fresh"): Setting {
    const topics = withTopics(this.setting.topics, openingTopics(terms));
    if (topics !== this.setting.topics) this.setting = { ...this.setting, topics };
    this.#speaksOfSelf = terms.some(({ text }) => text === "this skill");
    const clauses = splitClauses(joinNameLists(terms), firstTie);
    const predicates = predicatesOf(clauses, this.setting, this.discourse);
    clauses.forEach((clause, index) => {
      if (index > 0 && OPENS_SEGMENT.includes(clause.tie)) this.#endSegment(clause, clauses[index - 1]!);
      else if (clause.opener) this.#segment.push(clause.opener);
      const [predicate, next] = [predicates[index], predicates[index + 1]];
      this.#noteOpening(clause);
      if (predicate) this.#enter(predicate);
      else this.#frame?.resume();
      this.#readClause({
        clause,
        at: 0,
        isLeading: true,
        predicate,
        next,
        following: clauses.slice(index + 1, index + 4),
      });
    });
    if (this.#segment.length > 0) this.#endSegment({ tie: "label", terms: [] }, clauses.at(-1)!);
    return this.#isConditional ? { ...this.setting, isInBranch: true } : this.setting;
  }

  #endSegment(next: Clause, last: Clause): void {
    const segment = { terms: this.#segment, last, main: this.#main, frame: this.#frame, followsNames: this.#hasNames };
    this.setting = settingAfter(segment, next, this.setting);
    this.#isConditional ||= next.tie === "arrow";
    this.#frame = this.#main = undefined;
    this.#segment = [];
  }

  /** Notes what comes before the main verb: "If it fails, ...", "For this, ...". */
  #noteOpening({ tie, opener, terms }: Clause): void {
    const [first, second] = terms;
    this.#isInstead ||= is(first, "instead") || (!this.#main && is(terms.at(-1), "instead"));
    if (this.#main) return;
    const isEverywhere = is(opener, "concession") || is(first, "always") || is(second, "always", "self");
    this.#isConditional ||= (tie === "subordinate" || isPreposition(first)) && !isEverywhere;
    this.#isForCase ||= (first?.text === "for" && !is(second, "everyOne", "self")) || tie === "infinitive";
  }

  #enter(predicate: Predicate): void {
    const { clause, head, isSubordinate } = predicate;
    // "Load these to do the work: ..." announces the objects of its first verb.
    const governor = this.#frame?.governor();
    const isAside = isSubordinate || clause.tie === "infinitive" || clause.tie === "relative";
    if (
      governor && !governor.isSubordinate && (governor.seriesNoun === "skill" || (isAside && !this.setting.governor))
    ) {
      this.setting = { ...this.setting, governor };
    }
    this.#frame = new Frame(predicate);
    if (isSubordinate || clause.tie === "relative") return;
    this.#main = predicate;
    if (head.subject) this.discourse.it = is(head.subject, "self", "pronoun") ? predicate.actor : "other";
    if (clause.terms.some((term) => is(term, "helper"))) this.discourse.it = "agent";
    const isAboutSelf = clause.terms.some((term) => is(term, "self")) || isPreposition(clause.terms[head.verbAt + 1]);
    this.discourse.followsDisclaimer ||= predicate.isNegated &&
      [head.subject, clause.terms[head.verbAt + 1]].some((term) => term?.text === "this skill");
    this.discourse.followsBan ||= predicate.isNegated && !predicate.isStatement && predicate.actor === "agent" &&
      !isAboutSelf;
  }

  #readClause(position: Position): void {
    const { terms, opener } = position.clause;
    const verbAt = position.predicate?.head.verbAt ?? -1;
    const isDenial = terms.slice(0, 2).some((term) => is(term, "negation"));
    if (opener?.asides) this.#readAsides(opener, false);
    terms.forEach((term, at) => {
      position.at = at;
      const names = term.names ?? (position.predicate || this.#frame ? pronounOf(term, terms[at + 1]) : undefined);
      if (names) this.#bind(names, position);
      position.isLeading &&= !term.names && (is(term, "determiner", "skillNoun") || isAdverb(term));
      if (at > verbAt) this.#frame?.pass(term);
      this.#segment.push(term);
      if (term.asides) this.#readAsides(term, at < verbAt || isDenial);
    });
  }

  #bind(names: Binding["names"], position: Position): void {
    const { clause: { terms, tie }, at, predicate, following } = position;
    const term = terms[at]!;
    const verbAt = predicate?.head.verbAt ?? -1;
    const isSubject = at < verbAt || (verbAt < 0 && predicate !== undefined);
    const { noun, next } = term.names ? nounBeside(terms, at, isSubject) : { noun: undefined, next: at + 1 };
    const own = isSubject ? this.#asSubject(position) : this.#asObject(position);
    const restAt = isSubject && verbAt >= 0 ? verbAt + 1 : next;
    const trailing = trailingCues(terms.slice(restAt, restAt + 16), following, this.discourse.ownNames);
    const { stance, topics, isInBranch } = this.setting;
    const cues: Cues = Object.assign(blankCues(stance, topics), own, trailing);
    cues.noun = noun;
    cues.isInBranch = isInBranch;
    cues.isSample = term.isQuoted;
    cues.isConditional = this.#isConditional;
    cues.isForCase = this.#isForCase;
    cues.isAfterWith = is(terms[at - 1], "with");
    cues.isThis = this.#speaksOfSelf || terms[at - 1]?.text === "this";
    cues.isLimited ||= own.isLimited;
    cues.comesFirst ||= own.comesFirst;
    cues.holdsUpWork ||= own.holdsUpWork;
    cues.isAgain ||= own.isAgain;
    cues.isInstead = ((this.#isInstead || cues.isInstead) && !this.discourse.followsBan) ||
      (this.discourse.followsDisclaimer && cues.verbs.includes("use"));
    cues.isHedged ||= term.asides?.some(([word]) => is(word, "hedge")) ?? false;
    this.bindings.push({ names, cues, leads: position.isLeading && !this.#hasNames && OPENS_SEGMENT.includes(tie) });
    if (!term.names || noun === "kind") return;
    if (this.#frame && !isSubject && cues.relation !== "oblique") this.#frame.governed = cues.relation;
    this.#hasNames = true;
    this.discourse.followsCall ||= cues.relation === "object" && isCommand(cues);
  }

  #asSubject({ clause, at, isLeading, predicate, next }: Position): Partial<Cues> {
    const { head, previous, isNegated } = predicate!;
    const stance = stanceOf(predicate!);
    if (head.subject !== clause.terms[at]) return stance;
    const said = subjectCues(predicate!);
    // An item such as "`x` checks the style" still belongs to its lead-in.
    const opensItem = this.discourse.isListItem && isLeading && !this.#hasNames && OPENS_SEGMENT.includes(clause.tie);
    if (opensItem && this.setting.governor && head.helpers.length === 0 && !said.state) return this.#alone();
    const holdsUpWork = this.#isAwaited(clause, this.#main === predicate ? previous : this.#main) ||
      clause.tie === "complement" || (is(clause.opener, "condition") && isNegated && next?.verbs.includes("stop"));
    return { ...stance, relation: "subject", holdsUpWork, ...holdsUpWork && !head.verb ? { state: "done" } : said };
  }

  #asObject({ clause, at, isLeading, following, predicate }: Position): Partial<Cues> {
    const frame = this.#frame;
    // "Run `a`, never `b`" bans; "use `a`, not `b`" only chooses.
    if (!predicate && at <= 2 && is(clause.terms[0], "negation")) {
      return clause.terms[0]!.text === "never" && this.discourse.followsCall
        ? { relation: "object", verbs: ["run"], isNegated: true }
        : {};
    }
    if (frame) {
      const opensWithOutset = is(this.#segment[0], "before") &&
        this.#segment.slice(1, 4).some((term) => is(term, "outset", "self"));
      const isAssumed = frame.predicate.clause.tie === "complement" &&
        frame.predicate.head.helpers.some((term) => is(term, "have"));
      const holdsUpWork = opensWithOutset || isAssumed || this.#isAwaited(frame.predicate.clause, this.#main);
      return { ...objectCues(frame), holdsUpWork };
    }
    // "(via `x`)" says how its step is done.
    if (clause.tie === "aside" && at === 1 && is(clause.terms[0], "via")) return { relation: "alone" };
    const isListed = !this.#hasNames || ["and", "comma", "or", "then", "arrow"].includes(clause.tie);
    return isLeading && isListed && !isCase(clause.terms[at]!, following[0]) ? this.#alone() : {};
  }

  /** Whether the work waits on this clause: "only after ...", "do not start until ...". */
  #isAwaited({ opener }: Clause, main: Predicate | undefined): boolean {
    if (this.#hasNames) return false;
    const isOnly = opener?.text === "after" &&
      (this.#segment.slice(-8).some(({ text }) => text === "only") ||
        (main?.isObliged === true && is(main.head.subject, "self")));
    const isHalted = main?.isNegated || this.#segment.slice(-8).some((term) => is(term, "stop", "negation"));
    return is(opener, "gate") || isOnly || (is(opener, "barrier") && isHalted);
  }

  #alone(): Partial<Cues> {
    const { governor, noun } = this.setting;
    if (!governor) return { relation: "alone", seriesNoun: noun };
    return { ...governor, isInherited: true, seriesNoun: governor.seriesNoun ?? noun };
  }

  /** A parenthesis has its own scope. A name alone in one stands for the words before it, unless they only describe. */
  #readAsides(host: Term, isDescription: boolean): void {
    const frame = this.#frame;
    const { stance, topics } = this.setting;
    const outer = frame?.predicate ?? stance;
    const isApposition = frame ? frame.relation() !== "oblique" : !this.#hasNames;
    const governor = isApposition ? (frame ? frame.governor() : this.setting.governor) : undefined;
    const setting: Setting = {
      stance: { ...stance, isAdvice: outer.isAdvice },
      governor: governor?.isNegated ? undefined : governor,
      topics: isCommand(outer) ? topics : withTopics(topics, ["redirect"]),
      isInBranch: true,
      noun: nounOf(host) === "tool" || nounOf(host) === "helper" ? nounOf(host) : undefined,
      isAboutOther: host.names !== undefined || this.setting.isAboutOther,
    };
    for (const aside of host.asides!) {
      const binder = new Binder(setting, { ...this.discourse, it: "other" });
      binder.read(aside, "aside");
      for (const { names, cues } of binder.bindings) {
        const isLoose = this.#hasNames || isDescription || (!is(aside[0], "via") && !aside[0]!.names);
        if (cues.relation === "alone" && isLoose) cues.relation = "oblique";
        this.bindings.push({ names, cues, leads: false });
      }
    }
  }
}

/** In "`red` → `/x`" the first name is a condition. */
function isCase({ names }: Term, next: Clause | undefined): boolean {
  return next?.tie === "arrow" && !names?.some(hasCallMark) &&
    next.terms.slice(0, 3).some((term) => term.names || is(term, "invoke", "run"));
}

function pronounOf(term: Term, next: Term | undefined): "it" | "them" | undefined {
  if (is(term, "pronoun")) return "it";
  const standsAlone = next === undefined || isPreposition(next) || is(next, "always", "filler");
  return is(term, "pronouns") && standsAlone ? "them" : undefined;
}
