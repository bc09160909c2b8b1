import { endsInColon, type Passage } from "../markdown/passages.ts";
import { announcementOf } from "./announcements.ts";
import { Binder, type Binding, type Discourse } from "./binder.ts";
import type { Cues, Mention } from "./mention.ts";
import type { Context } from "./mentions.ts";
import type { Topic } from "./phrases.ts";
import { type Sentence, splitSentences } from "./sentences.ts";
import { type Setting, withTopics } from "./setting.ts";
import { tag, type Term } from "./terms.ts";
import { tokenize } from "./tokens.ts";

/** Topics that a label lends to the later sentences of its paragraph. */
const LASTING: readonly Topic[] = ["redirect", "related", "caller", "example", "handoff", "usage"];
const TERMS_THAT_ANNOUNCE = 40;

/** How to read one passage. */
export interface ProseOptions {
  /** False for a passage that is read only for what it announces or refers back to. */
  namesCount: boolean;
  /** What a pronoun at its start would mean. */
  antecedent?: Mention[];
}

/** The mentions in a paragraph, heading, cell or description, and what it announces to the passages under it. */
export function readProse(
  passage: Passage,
  inherited: Setting,
  { text, surroundings }: Context,
  { namesCount, antecedent = [] }: ProseOptions,
): { mentions: Mention[]; announcement: Setting } {
  const isListItem = passage.item !== undefined;
  const discourse: Discourse = { ownNames: surroundings.ownNames, it: "other", followsBan: false, isListItem };
  const isLed = isListItem || passage.kind === "cell" || passage.leadIn !== undefined;
  const isShown = isShownQuote(text, passage, inherited);
  const mentions: Mention[] = [];
  const firstTerms: Term[] = [];
  let setting: Setting = isLed ? inherited : { ...inherited, governor: undefined, noun: undefined };
  let ending = setting;

  splitSentences(text, passage, tokenize(text, passage, passage.inlines)).forEach((sentence, index) => {
    const terms = tag(sentence.tokens, surroundings);
    const opensBold = sentence.tokens[0]!.opensBold;
    const binder = new Binder(opensBold ? { ...setting, topics: inherited.topics } : setting, discourse);
    const next = binder.read(terms);
    // "Run these skills. Order matters:" still announces the objects of "run".
    ending = {
      ...next,
      governor: next.governor ?? (ending.governor?.seriesNoun === "skill" ? ending.governor : undefined),
    };
    for (const binding of binder.bindings) {
      const cues = { ...binding.cues, ...placeCues(passage, binding.cues, isShown) };
      if (!Array.isArray(binding.names)) {
        for (const mention of takenUp(binding.names, cues, antecedent)) mentions.push(mention);
      } else if (namesCount) {
        const named = mentionsOf(binding, cues, sentence, passage);
        for (const mention of named) mentions.push(mention);
        antecedent = !cues.noun || cues.noun === "skill" ? named : [];
      }
    }
    const isLabelled = terms.slice(0, 6).some((term) => term.text === ":") || (index === 0 && opensBold);
    setting = {
      stance: inherited.stance,
      topics: withTopics(
        inherited.topics,
        isLabelled ? [...next.topics].filter((topic) => LASTING.includes(topic)) : [],
      ),
      isInBranch: next.isInBranch,
      isAboutOther: next.isAboutOther,
      // An item's title may be a sentence of its own.
      governor: index === 0 && binder.bindings.length === 0 ? setting.governor : undefined,
    };
    firstTerms.push(...terms.slice(0, TERMS_THAT_ANNOUNCE - firstTerms.length));
  });
  const isBoldLine = /^\*\*[^*]{1,80}\*\*:?$/.test(
    text.slice(passage.start, Math.min(passage.end, passage.start + 90)),
  );
  return { mentions, announcement: announcementOf({ passage, terms: firstTerms, isBoldLine, inherited, ending }) };
}

/** A block quote is a callout to the agent, unless it is announced as something to show. */
function isShownQuote(text: string, { isInQuote, leadIn }: Passage, { topics, governor, noun }: Setting): boolean {
  if (!isInQuote || governor || noun === "helper" || topics.has("prerequisite") || topics.has("mandatory")) {
    return false;
  }
  const isAnnounced = leadIn !== undefined && !leadIn.isInQuote && endsInColon(text, leadIn);
  return isAnnounced || topics.has("output") || topics.has("handoff");
}

function placeCues(
  { kind, isInNumberedList, isInQuote }: Passage,
  { topics, isAdvice }: Cues,
  isShown: boolean,
): Partial<Cues> {
  return {
    isNumbered: isInNumberedList,
    isStep: isInNumberedList || topics.has("workflow"),
    isInDescription: kind === "description",
    isInQuote,
    isAdvice: isAdvice || isShown,
  };
}

function mentionsOf({ names, leads }: Binding, cues: Cues, { start, end }: Sentence, passage: Passage): Mention[] {
  if (!Array.isArray(names)) return [];
  // "Use `x` for this" is as much an entry of its list as "`x`" is.
  const isEntry = leads ||
    (passage.item && start - passage.start < 4 && cues.relation === "object" && !cues.isInherited);
  const series = isEntry && (passage.item || passage.kind === "cell") ? passage.series : undefined;
  const sentence = { start, end };
  return names.map((reference) => ({ ...reference, ...cues, sentence, list: names, series }));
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
