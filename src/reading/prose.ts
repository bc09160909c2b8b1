import { endsInColon, type Passage } from "../markdown/passages.ts";
import { announcementOf } from "./announcements.ts";
import { Binder, type Binding, type Discourse } from "./binder.ts";
import type { Cues, Mention } from "./mention.ts";
import type { Context } from "./mentions.ts";
import { rolesOfWord, type Topic } from "./phrases.ts";
import type { Reference } from "./references.ts";
import { type Sentence, splitSentences } from "./sentences.ts";
import { headingTopics, type Setting, withTopics } from "./setting.ts";
import { tag } from "./tagger.ts";
import { is, type Term } from "./terms.ts";
import { tokenize } from "./tokens.ts";

/** Topics that a label lends to the later sentences of its paragraph. */
const LASTING: readonly Topic[] = ["redirect", "related", "caller", "example", "handoff", "usage"];
const TERMS_THAT_ANNOUNCE = 40;

/** How to read one passage. */
export interface ProseOptions {
  /** False for a passage that is read only for what it announces or refers back to. */
  namesCount: boolean;
  /** Whether it is the lead-in or column header of another passage. */
  announces?: boolean;
  /** What a pronoun at its start would mean. */
  antecedent?: Mention[];
}

/** The mentions in a paragraph, heading, cell or description, and what it announces to the passages under it. */
export function readProse(
  passage: Passage,
  inherited: Setting,
  context: Context,
  options: ProseOptions,
): { mentions: Mention[]; announcement: Setting } {
  const { text, surroundings } = context;
  const isListItem = passage.item !== undefined;
  const discourse: Discourse = {
    ownNames: surroundings.ownNames,
    it: "other",
    followsBan: false,
    followsCall: false,
    followsDisclaimer: false,
    isListItem,
  };
  const isLed = isListItem || passage.kind === "cell" || passage.leadIn !== undefined;
  const isShown = isShownQuote(text, passage, inherited);
  const mentions: Mention[] = [];
  let antecedent = options.antecedent ?? [];
  let firstTerms: Term[] = [];
  let setting = isLed || !(inherited.governor || inherited.noun)
    ? inherited
    : { ...inherited, governor: undefined, noun: undefined };
  let ending = setting;

  for (const [index, sentence] of sentencesToRead(passage, context, options).entries()) {
    const terms = tag(sentence.tokens, surroundings);
    if (firstTerms.length < TERMS_THAT_ANNOUNCE) firstTerms = firstTerms.concat(terms).slice(0, TERMS_THAT_ANNOUNCE);
    if (passage.kind === "heading" && !terms.some(makesHeadingSpeak)) continue;
    const { opensBold } = sentence.tokens[0]!;
    if (passage.kind === "heading" && headingTopics(terms).includes("step")) {
      setting = { ...setting, topics: withTopics(setting.topics, ["step"]) };
    }
    const binder = new Binder(opensBold && index > 0 ? { ...setting, topics: inherited.topics } : setting, discourse);
    const next = binder.read(terms);
    // "Run these skills. Order matters:" still announces the objects of "run".
    ending = !next.governor && ending.governor?.seriesNoun === "skill" ? { ...next, governor: ending.governor } : next;
    for (const binding of binder.bindings) {
      const { names, cues } = binding;
      addPlaceCues(cues, passage, isShown);
      if (!Array.isArray(names)) {
        for (const mention of takenUp(names, cues, antecedent)) mentions.push(mention);
      } else if (options.namesCount) {
        const named = mentionsOf(names, binding, sentence, passage);
        for (const mention of named) mentions.push(mention);
        antecedent = !cues.noun || cues.noun === "skill" ? named : [];
      }
    }
    const isLabelled = next.topics !== inherited.topics &&
      (opensBold || terms.slice(0, 6).some((term) => term.text === ":"));
    setting = {
      stance: inherited.stance,
      topics: isLabelled
        ? withTopics(inherited.topics, LASTING.filter((topic) => next.topics.has(topic)))
        : inherited.topics,
      isInBranch: next.isInBranch,
      isAboutOther: next.isAboutOther,
      // An item's title may be a sentence of its own.
      governor: index === 0 && binder.bindings.length === 0 ? setting.governor : undefined,
    };
  }
  if (!options.announces) return { mentions, announcement: ending };
  const isBoldLine = /^\*\*[^*]{1,80}\*\*:?$/.test(
    text.slice(passage.start, Math.min(passage.end, passage.start + 90)),
  );
  return {
    mentions,
    announcement: announcementOf({
      passage,
      terms: firstTerms,
      isBoldLine,
      endsInColon: endsInColon(text, passage),
      inherited,
      ending,
    }),
  };
}

/** The sentences that may hold a name, their neighbours, and those that may be labels or announce something. */
function sentencesToRead(
  passage: Passage,
  { text, isWanted }: Context,
  { announces, antecedent }: ProseOptions,
): Sentence[] {
  const sentences = splitSentences(text, passage, tokenize(text, passage, passage.inlines));
  if (sentences.length < 2) return sentences;
  const wanted = sentences.map((sentence) => isWanted(sentence));
  const lastWanted = wanted.lastIndexOf(true);
  return sentences.filter(({ tokens }, index) => {
    if (wanted[index] || wanted[index + 1] || (announces && index >= sentences.length - 2)) return true;
    if ((index === 0 || tokens[0]!.opensBold) && (announces || index < lastWanted)) return true;
    return (wanted[index - 1] || antecedent) &&
      tokens.some(({ text }) => rolesOfWord(text).some((role) => role.startsWith("pronoun")) || text === "above");
  });
}

/** Most headings only name a topic, and need no grammar. */
function makesHeadingSpeak(term: Term): boolean {
  return term.names !== undefined || term.asides !== undefined || is(term, "negation", "skillNoun", "avoid");
}

/** A block quote is a callout to the agent, unless it is announced as something to show. */
function isShownQuote(text: string, { isInQuote, leadIn }: Passage, { topics, governor, noun }: Setting): boolean {
  if (!isInQuote || governor || noun === "helper" || topics.has("prerequisite") || topics.has("mandatory")) {
    return false;
  }
  const isAnnounced = leadIn !== undefined && !leadIn.isInQuote && endsInColon(text, leadIn);
  return isAnnounced || topics.has("output") || topics.has("handoff");
}

function addPlaceCues(cues: Cues, { kind, isInNumberedList, isInQuote }: Passage, isShown: boolean): void {
  cues.isNumbered = isInNumberedList;
  cues.isStep = isInNumberedList || cues.topics.has("workflow");
  cues.isInDescription = kind === "description";
  cues.isInQuote = isInQuote;
  cues.isCell = kind === "cell";
  cues.isAdvice ||= isShown;
}

function mentionsOf(
  names: Reference[],
  { cues, leads }: Binding,
  { start, end }: Sentence,
  passage: Passage,
): Mention[] {
  // "Use `x` for this" is as much an entry of its list as "`x`" is.
  const isEntry = (leads && (cues.relation !== "subject" || cues.topics.has("related"))) ||
    (passage.item && start - passage.start < 4 && cues.relation === "object" && !cues.isInherited);
  const series = isEntry && (passage.item || passage.kind === "cell") ? passage.series : undefined;
  const sentence = { start, end };
  return names.map((reference) => Object.assign({ ...cues } as Mention, reference, { sentence, list: names, series }));
}

/** The mentions that "run it" or "call none of these" makes. Each name is taken up once, so this stays linear. */
function takenUp(pronoun: "it" | "them", cues: Cues, antecedent: Mention[]): Mention[] {
  const isCalled = cues.relation === "object" &&
    cues.verbs.some((verb) => ["invoke", "run", "use", "load"].includes(verb));
  const fits = isCalled ? antecedent[0] && canBeCalledIt(antecedent[0]) : cues.state === "required";
  if (!fits || (pronoun === "it" && antecedent.length > 1)) return [];
  return antecedent.splice(0).map((mention) => ({
    ...mention,
    state: undefined,
    ...cues,
    noun: mention.noun,
    isInherited: true,
  }));
}

/** "It" takes up a name that was a title or a subject. After "run `x`", it is more likely what `x` made. */
function canBeCalledIt({ relation, verbs, state, isSubordinate }: Cues): boolean {
  return relation === "alone" || state !== undefined || verbs.includes("read") ||
    (relation === "subject" && !isSubordinate);
}
