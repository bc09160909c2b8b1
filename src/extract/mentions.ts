import type { Passage } from "../markdown/passages.ts";
import type { Span } from "../markdown/source.ts";
import { Binder, type Binding, type Discourse } from "./binder.ts";
import { allowsBareCalls, linesOfFence, useOfFence } from "./fences.ts";
import { keyedCallsIn } from "./keyed_calls.ts";
import type { Cues, Mention } from "./mention.ts";
import { type Topic, topicsIn } from "./phrases.ts";
import { COMMAND } from "./predicates.ts";
import { splitSentences } from "./sentences.ts";
import { BLANK, headingTopics, labelNoun, type Setting, withTopics, wordsOf } from "./setting.ts";
import type { Surroundings } from "./surroundings.ts";
import { tag, type Term } from "./terms.ts";
import { tokenize } from "./tokens.ts";

/** Topics that a label lends to the later sentences of its paragraph. */
const LASTING: readonly Topic[] = ["redirect", "related", "caller", "example", "handoff", "usage"];

/** Reads passages in order, and hands each what its heading, lead-in and column header announce. */
export class MentionReader {
  readonly mentions: Mention[] = [];
  readonly #announced = new Map<Passage, Setting>();
  readonly #leaders = new Map<object, Mention[]>();

  constructor(
    private readonly text: string,
    private readonly surroundings: Surroundings,
    private readonly isWanted: (span: Span) => boolean,
  ) {}

  read(passages: Passage[]): Mention[] {
    const wanted = new Set(passages.filter((passage) => this.isWanted(passage)));
    const needed = new Set<Passage | undefined>(wanted);
    for (const passage of passages.toReversed()) {
      if (needed.has(passage)) needed.add(passage.heading).add(passage.leadIn).add(passage.header);
    }
    for (const passage of passages) {
      if (!needed.has(passage) && !(passage.seriesAbove && this.#leaders.has(passage.seriesAbove))) continue;
      const setting = this.#settingOf(passage);
      if (passage.kind === "fence") this.#readFence(passage, setting);
      else this.#readProse(passage, setting, wanted.has(passage));
    }
    return this.mentions;
  }

  #settingOf({ kind, heading, leadIn, header }: Passage): Setting {
    const announced = (passage: Passage | undefined): Setting | undefined => passage && this.#announced.get(passage);
    if (kind === "heading") return { ...BLANK, topics: (announced(heading) ?? BLANK).topics };
    return announced(header) ?? announced(leadIn) ?? announced(heading) ?? BLANK;
  }

  #readProse(passage: Passage, inherited: Setting, isWanted: boolean, overrides: Partial<Cues> = {}): void {
    const discourse: Discourse = { ownNames: this.surroundings.ownNames, it: "other", followsBan: false };
    const leads = passage.item !== undefined || passage.kind === "cell" || passage.leadIn !== undefined;
    let setting: Setting = leads ? inherited : { ...inherited, governor: undefined, noun: undefined };
    let announced = setting;
    let antecedent: Mention[] = (passage.seriesAbove && this.#leaders.get(passage.seriesAbove)) ?? [];
    const allTerms: Term[] = [];
    const tokens = tokenize(this.text, passage, passage.inlines);
    for (const [index, { start, end, tokens: words }] of splitSentences(this.text, passage, tokens).entries()) {
      const terms = tag(words, this.surroundings);
      const binder = new Binder(
        words[0]!.opensBold && index > 0 ? { ...setting, topics: inherited.topics } : setting,
        discourse,
      );
      const next = binder.read(terms);
      // "Run each of these. Order matters:" still announces the objects of "run".
      announced = {
        ...next,
        governor: next.governor ?? (announced.governor?.noun === "skill" ? announced.governor : undefined),
      };
      for (const binding of binder.bindings) {
        if (Array.isArray(binding.names) && !isWanted) continue;
        const added = this.#add(binding, { start, end }, passage, antecedent, overrides);
        if (Array.isArray(binding.names)) antecedent = canBeReferredTo(binding.cues) ? added : [];
      }
      const isLabelled = terms.slice(0, 6).some((term) => term.text === ":") || (index === 0 && words[0]!.opensBold);
      const lasting = isLabelled ? [...next.topics].filter((topic) => LASTING.includes(topic)) : [];
      const isTitle = index === 0 && binder.bindings.length === 0;
      setting = {
        stance: inherited.stance,
        topics: withTopics(inherited.topics, lasting),
        isInBranch: next.isInBranch,
        governor: isTitle ? setting.governor : undefined,
      };
      if (allTerms.length < 40) allTerms.push(...terms.slice(0, 40));
    }
    this.#announced.set(passage, announcement(passage, allTerms, inherited, announced));
  }

  #add(
    { names, cues, leads }: Binding,
    sentence: Span,
    passage: Passage,
    antecedent: Mention[],
    overrides: Partial<Cues>,
  ): Mention[] {
    const isNumbered = passage.isInNumberedList;
    const place: Partial<Cues> = {
      isNumbered,
      isStep: isNumbered || cues.topics.has("workflow") ||
        (passage.kind === "heading" && /^\w+ \d/.test(this.text.slice(passage.start, passage.start + 12))),
      isInDescription: passage.kind === "description",
      ...overrides,
    };
    if (!Array.isArray(names)) {
      const isCalled = cues.relation === "object" &&
        cues.verbs.some((verb) => ["invoke", "run", "use", "load"].includes(verb));
      if (!isCalled || (names === "it" && antecedent.length > 1)) return [];
      // Each name is taken up once, so many pronouns after a long list stay cheap.
      for (const mention of antecedent.splice(0)) {
        this.mentions.push({ ...mention, ...cues, ...place, noun: mention.noun, isInherited: true });
      }
      return [];
    }
    // "Use `x` for this" is as much an entry of its list as "`x`" is.
    const isEntry = leads ||
      (passage.item && sentence.start === passage.start && cues.relation === "object" && !cues.isInherited);
    const series = isEntry && (passage.item || passage.kind === "cell") ? passage.series : undefined;
    const added = names.map((reference): Mention => ({
      ...reference,
      ...cues,
      ...place,
      sentence,
      list: names,
      series,
    }));
    for (const mention of added) {
      this.mentions.push(mention);
      if (!series || cues.relation !== "alone") continue;
      if (!this.#leaders.has(series)) this.#leaders.set(series, []);
      this.#leaders.get(series)!.push(mention);
    }
    return [...added];
  }

  #readFence(fence: Passage, setting: Setting): void {
    const use = useOfFence(this.text, fence, setting);
    const isOrdered = setting.governor?.verbs.some((verb) => verb === "invoke" || verb === "run");
    const call: Cues = {
      ...(setting.governor?.stance ?? setting.stance),
      relation: isOrdered ? "object" : "alone",
      verbs: isOrdered ? setting.governor!.verbs : [],
      isInherited: isOrdered,
      topics: setting.topics,
      isNumbered: fence.isInNumberedList || setting.governor?.stance.actor === "agent",
      isStep: fence.isInNumberedList || setting.topics.has("workflow") || setting.governor !== undefined,
    };
    const callsTool = /\bSkill\b/.test(this.text.slice(fence.start, fence.end)) || setting.governor?.noun === "skill";
    const keyed = use === "pipeline" || (use === "step" && callsTool) ? keyedCallsIn(this.text, fence) : [];
    const cues = use === "pipeline" ? { ...call, ...COMMAND, topics: BLANK.topics } : call;
    for (const { reference, line } of keyed) this.mentions.push({ ...reference, ...cues, sentence: line });
    const taken = new Set(keyed.map(({ line }) => line.start));

    for (const line of linesOfFence(this.text, fence)) {
      if (taken.has(line.start) || !this.isWanted(line)) continue;
      const first = this.mentions.length;
      this.#readProse(line, { ...BLANK, topics: setting.topics }, true, { isSample: use !== "prompt" });
      if (use !== "step" || /^(?:#|\/\/)/.test(this.text.slice(line.start, line.start + 2))) continue;
      for (const mention of this.mentions.slice(first)) {
        const isBareCall = ["slash", "dollar"].includes(mention.mark) && mention.offset <= line.start + 2 &&
          allowsBareCalls(fence);
        // A name with a gloss after it is an entry in a list of commands.
        const isGlossed = /^\S+\s+(?:-|—|→|->)\s/.test(this.text.slice(line.start, line.end));
        if ((isBareCall && !isGlossed) || mention.mark === "call") {
          Object.assign(mention, call, { isSample: false, noun: undefined, series: fence });
        }
      }
    }
  }
}

/** "It" takes up a name that was a title or was being looked for, and not one that was said to make something. */
function canBeReferredTo({ relation, verbs, noun, state, isSubordinate }: Cues): boolean {
  if (noun && noun !== "skill") return false;
  return relation === "alone" || state !== undefined ||
    (relation === "subject" && isSubordinate === false && verbs.length === 0) ||
    verbs.includes("read");
}

/** What a passage passes on to the passages under it. */
function announcement(passage: Passage, terms: Term[], inherited: Setting, read: Setting): Setting {
  if (passage.kind === "heading") {
    // A title's words name the skill, and say nothing about its sections.
    if (passage.level === 1 && terms.length > 0 && !topicsIn(wordsOf(terms), true).some(isSectionTopic)) return BLANK;
    const isCall = read.governor?.noun === "skill" || read.governor?.stance.isNegated;
    const topics = withTopics(inherited.topics, headingTopics(terms));
    const stance = read.stance.isNegated ? read.stance : COMMAND;
    return { ...BLANK, stance, topics, noun: labelNoun(terms), governor: isCall ? read.governor : undefined };
  }
  if (passage.kind === "cell") {
    const words = wordsOf(terms.flatMap((term) => [term, ...term.asides?.flat() ?? []]));
    const topics = withTopics(inherited.topics, topicsIn(words, true).filter((topic) => topic !== "workflow"));
    const isOverruled = topics.has("dispatch") && read.governor?.stance.actor === "other";
    return { ...read, topics, noun: labelNoun(terms), governor: isOverruled ? undefined : read.governor };
  }
  const introducesOutput = topicsIn(wordsOf(terms), true).includes("output") && !read.governor;
  return introducesOutput ? { ...read, topics: withTopics(read.topics, ["output"]) } : read;
}

function isSectionTopic(topic: Topic): boolean {
  return ["prerequisite", "related", "redirect"].includes(topic);
}
