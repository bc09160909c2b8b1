import { type Clause, splitClauses, type Tie } from "./clauses.ts";
import { Frame, type Governor } from "./frame.ts";
import type { Cues } from "./mention.ts";
import { joinNameLists } from "./name_lists.ts";
import { nounBeside } from "./nouns.ts";
import { announced, isBareNegation, type Predicate, predicatesOf, type Stance, stanceOf } from "./predicates.ts";
import { isHanding } from "./phrases.ts";
import { hasCallMark, type Reference } from "./references.ts";
import { labelNoun, labelTopics, type Setting, withTopics } from "./setting.ts";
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
  /** Whether something was forbidden, so that "instead" offers the right way and not another skill. */
  followsBan: boolean;
}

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

  readonly #isBanInherited: boolean;

  constructor(private setting: Setting, private readonly discourse: Discourse) {
    this.#isBanInherited = setting.governor?.stance.isNegated ?? false;
  }

  /** Reads a sentence, and returns the setting of what it would announce with a final colon. */
  read(terms: Term[], firstTie: Tie = "fresh"): Setting {
    const clauses = splitClauses(joinNameLists(terms), firstTie);
    const predicates = predicatesOf(clauses, { ...this.discourse, stance: this.setting.stance });
    clauses.forEach((clause, index) => {
      if (index > 0 && ["fresh", "label", "arrow"].includes(clause.tie)) this.#endSegment(clause, clauses[index - 1]!);
      else if (clause.opener) this.#segment.push(clause.opener);
      this.#enter(clause, predicates[index]);
      this.#readClause(clause, predicates[index], clauses.slice(index + 1, index + 4), predicates[index + 1]);
    });
    if (this.#segment.length > 0) this.#endSegment({ tie: "label", terms: [] }, clauses.at(-1)!);
    return { ...this.setting, isInBranch: this.setting.isInBranch || this.#isConditional };
  }

  #endSegment({ tie, opener }: Clause, last: Clause): void {
    // A ban reaches the names that open an item, and not those in its explanation.
    const governor = this.#frame?.governor() ??
      (this.#isBanInherited && this.#segment.length > 0 ? undefined : this.setting.governor);
    const isColon = tie === "label" && (opener?.text ?? ":") === ":";
    let { stance, topics, noun } = this.setting;
    if (tie === "label" && (isColon || !this.#frame)) {
      const isCommand = this.#frame?.governor()?.stance.actor === "agent" &&
        this.#frame.predicate.head.verb?.forms[0] === "base";
      const found = labelTopics(this.#segment).filter((topic) => !(isCommand && ["handoff", "usage"].includes(topic)));
      topics = withTopics(
        topics,
        this.#segment.some((term) => term.names) ? found.filter((t) => t === "example") : found,
      );
      noun = this.#hasNames ? undefined : labelNoun(this.#segment) ?? noun;
    }
    if (isColon && this.#main) stance = announced(this.#main, stance);
    if (isColon && isBareNegation(last)) stance = { ...stance, isNegated: true };
    if (isColon && last.terms[0]?.names && is(last.terms.at(-1), "modal", "hedge")) {
      stance = { ...stance, actor: "other" };
    }
    this.#isConditional ||= tie === "arrow";
    // A label with no topic names the case that the rest is about.
    const isInBranch = this.setting.isInBranch ||
      (isColon && !this.#main && topics === this.setting.topics && !isBareNegation(last) &&
        !this.#segment.some((term) => is(term, "emphasis")));
    const goesOn = (tie !== "fresh" || opener?.text === ";") &&
      (!this.#hasNames || this.#frame?.governor() !== undefined);
    this.setting = { isInBranch, stance, topics, noun, governor: goesOn ? governor : undefined };
    this.#frame = this.#main = undefined;
    this.#segment = [];
  }

  #enter(clause: Clause, predicate: Predicate | undefined): void {
    const [first] = clause.terms;
    if (!this.#main) {
      this.#isConditional ||= clause.tie === "subordinate" ||
        (isPreposition(first) && !is(clause.terms[1], "always", "self"));
      this.#isForCase ||= first?.text === "for" || clause.tie === "infinitive";
    }
    this.#isInstead ||= is(first, "instead") || (!this.#main && is(clause.terms.at(-1), "instead"));
    if (!predicate) return this.#frame?.resume();

    // "Load these to do the work: ..." announces the objects of its first verb.
    const governor = this.#frame?.governor();
    if (governor && !governor.stance.isSubordinate && (governor.noun === "skill" || !this.setting.governor)) {
      if (predicate.isSubordinate || ["infinitive", "relative"].includes(clause.tie)) {
        this.setting = { ...this.setting, governor };
      }
    }
    this.#frame = new Frame(predicate);
    if (predicate.isSubordinate || clause.tie === "relative") return;
    this.#main = predicate;
    if (predicate.head.subject) {
      this.discourse.it = is(predicate.head.subject, "self", "pronoun") ? predicate.actor : "other";
    }
    if (clause.terms.some((term) => is(term, "helper"))) this.discourse.it = "agent";
    const isAboutSelf = clause.terms.some((term) => is(term, "self"));
    this.discourse.followsBan ||= predicate.isNegated && !predicate.isStatement && predicate.actor === "agent" &&
      !isAboutSelf;
  }

  #readClause(
    clause: Clause,
    predicate: Predicate | undefined,
    following: Clause[],
    next: Predicate | undefined,
  ): void {
    const verbAt = predicate?.head.verbAt ?? -1;
    if (clause.opener?.asides) this.#readAsides(clause.opener);
    let isLeading = true;
    clause.terms.forEach((term, at) => {
      const names = term.names ?? (at > verbAt && this.#frame ? pronounOf(term, clause.terms[at + 1]) : undefined);
      if (names) {
        const isSubject = at < verbAt || (verbAt < 0 && predicate !== undefined);
        const beside = term.names ? nounBeside(clause.terms, at, isSubject) : { next: at + 1 };
        const cues = this.#cues(
          isSubject
            ? this.#subject(term, predicate!, isLeading, next)
            : this.#object(isLeading && !isCase(term, following[0]), clause),
        );
        const restAt = isSubject && verbAt >= 0 ? verbAt + 1 : beside.next;
        const trailing = trailingCues(clause.terms.slice(restAt, restAt + 16), following, this.discourse.ownNames);
        this.bindings.push({
          names,
          leads: isLeading && !this.#hasNames && ["fresh", "label", "arrow"].includes(clause.tie),
          cues: this.#merge(cues, trailing, term, beside),
        });
        if (term.names && this.#frame && !isSubject && cues.relation !== "oblique") {
          this.#frame.governed = cues.relation;
        }
        this.#hasNames ||= term.names !== undefined;
      }
      isLeading &&= is(term, "determiner", "skillNoun") || isAdverb(term) || term.text === "";
      isLeading &&= !term.names;
      if (at > verbAt) this.#frame?.pass(term);
      this.#segment.push(term);
      if (term.asides) {
        this.#readAsides(
          term,
          at < verbAt || clause.terms.slice(0, 2).some((other) => is(other, "negation")),
        );
      }
    });
  }

  #subject(term: Term, predicate: Predicate, isLeading: boolean, next: Predicate | undefined): Partial<Cues> {
    const { clause, head, previous } = predicate;
    const stance = stanceOf(predicate);
    if (head.subject !== term) return { ...stance, relation: "oblique" };
    const { opener } = clause;
    const main = this.#main === predicate ? previous : this.#main;
    const waits = main !== undefined && (main.isNegated || main.verbs.includes("stop")) && !this.#hasNames;
    const holdsUpWork = (is(opener, "gate") && !this.#hasNames) || (is(opener, "barrier") && waits) ||
      clause.tie === "complement" || (is(opener, "condition") && predicate.isNegated && !!next?.verbs.includes("stop"));
    const said = subjectCues(predicate);
    // An item such as "`x` checks the style" still belongs to its lead-in.
    const leads = isLeading && !this.#hasNames && ["fresh", "label"].includes(clause.tie) && !said.state &&
      !said.relation;
    if (leads && this.setting.governor && head.helpers.length === 0) return this.#alone();
    return { ...stance, relation: "subject", holdsUpWork, ...(holdsUpWork && !head.verb ? { state: "done" } : said) };
  }

  #object(isLeading: boolean, clause: Clause): Partial<Cues> {
    const frame = this.#frame;
    if (!frame) {
      const isListed = !this.#hasNames || ["and", "comma", "or", "then", "arrow"].includes(clause.tie);
      return isLeading && isListed ? this.#alone() : {};
    }
    const { predicate } = frame;
    const { helpers, verb } = predicate.head;
    const main = this.#main;
    const isBarred = is(predicate.clause.opener, "barrier") && main?.isNegated === true && !this.#hasNames;
    return {
      ...stanceOf(predicate),
      relation: frame.relation(),
      verbs: predicate.verbs,
      isLimited: frame.hasManner ||
        (frame.relation() !== "object" && (frame.hasOwnObject || !isHanding(predicate.verbs))) ||
        helpers.some((term) => is(term, "manner")),
      comesFirst: helpers.some((term) => is(term, "earlier")),
      isThis: this.#segment.at(-1)?.text === "this",
      isAgain: is(verb, "again") || /^re-?(?:run|invoke)/.test(verb?.text ?? ""),
      holdsUpWork: isBarred || (is(predicate.clause.opener, "gate") && !this.#hasNames) || this.#opensWithOutset(),
    };
  }

  /** "Before anything else, run `x`." */
  #opensWithOutset(): boolean {
    return is(this.#segment[0], "before") && this.#segment.slice(1, 4).some((term) => is(term, "outset", "self"));
  }

  #alone(): Partial<Cues> {
    const { governor } = this.setting;
    if (!governor) return { relation: "alone" };
    const { stance, verbs, relation, noun } = governor;
    return { ...stance, verbs, relation, isInherited: true, seriesNoun: noun ?? this.setting.noun };
  }

  #cues(own: Partial<Cues>): Cues {
    const { stance, topics, noun, isInBranch } = this.setting;
    const seriesNoun = own.relation === "alone" ? noun : undefined;
    return {
      ...stance,
      relation: "oblique",
      verbs: [],
      topics,
      seriesNoun,
      isInBranch,
      isConditional: this.#isConditional,
      ...own,
    };
  }

  #merge(cues: Cues, trailing: Partial<Cues>, term: Term, { noun }: Pick<Cues, "noun">): Cues {
    const isOptional = term.asides?.some(([word]) => is(word, "hedge")) ?? false;
    return {
      ...cues,
      ...trailing,
      noun,
      isSample: term.isQuoted,
      isHedged: cues.isHedged || isOptional,
      isLimited: cues.isLimited || trailing.isLimited,
      comesFirst: cues.comesFirst || trailing.comesFirst,
      holdsUpWork: cues.holdsUpWork || trailing.holdsUpWork,
      isAgain: cues.isAgain || trailing.isAgain,
      isForCase: this.#isForCase || trailing.isForCase,
      isInstead: (this.#isInstead || trailing.isInstead) && !this.discourse.followsBan,
    };
  }

  /** A parenthesis has its own scope. A name alone in one stands for the noun before it. */
  #readAsides(host: Term, isDescribed = false): void {
    const frame = this.#frame;
    const stance = frame ? stanceOf(frame.predicate) : this.setting.stance;
    const isApposition = frame !== undefined && !frame.governed && frame.relation() !== "oblique";
    const governor: Governor | undefined = isApposition
      ? frame.governor()
      : frame || this.#hasNames
      ? undefined
      : this.setting.governor;
    const isPlain = stance.actor === "agent" && !stance.isNegated && !stance.isSubordinate;
    const setting: Setting = {
      stance: {
        ...this.setting.stance,
        isAdvice: stance.isAdvice,
        actor: host.names && !frame ? "other" : this.setting.stance.actor,
      },
      governor: governor?.stance.isNegated ? undefined : governor,
      topics: isPlain ? this.setting.topics : withTopics(this.setting.topics, ["redirect"]),
      isInBranch: true,
    };
    for (const aside of host.asides!) {
      const binder = new Binder(setting, { ...this.discourse, it: "other" });
      binder.read(aside, "aside");
      for (const binding of binder.bindings) {
        // "`x` (runs `y`)" describes the name before it.
        if (host.names && binding.cues.isStatement) binding.cues.actor = "other";
        if (binding.cues.relation === "alone" && (host.names || this.#hasNames || isDescribed)) {
          binding.cues.relation = "oblique";
        }
        this.bindings.push(binding);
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
