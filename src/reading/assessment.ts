import type { Markdown } from "../markdown/markdown.ts";
import type { Assessment } from "./decide.ts";
import { blend, edgeOdds, type Features, readingFeatures, type Scores } from "./features/reading_features.ts";
import { skillFeatures } from "./features/skill_features.ts";
import { classOf } from "./features/word_classes.ts";
import type { LibraryContext } from "./library_context.ts";
import type { Mention, Place } from "./mentions.ts";
import { sigmoid } from "./model/probability.ts";
import type { Screened } from "./screen.ts";

/** The features of the trees: those for what is said of a name, then those for whether it is a skill's. */
export function evidenceOf(
  markdown: Markdown,
  screened: Screened[],
  mentions: Mention[],
  scoresAt: (place: Place) => Scores,
  library: LibraryContext,
): (mention: Mention) => [Features, Features] {
  const [reading, skill] = [readingFeatures(mentions, scoresAt), skillFeatures(markdown, screened, mentions, library)];
  return (mention) => [reading(mention), skill(mention)];
}

/** The same as the trees take it. The last input is whether the catalog has the name. */
export function inputsOf(...args: Parameters<typeof evidenceOf>): (mention: Mention, isKnown: boolean) => Float32Array {
  const evidence = evidenceOf(...args);
  return (mention, isKnown) => new Float32Array([...evidence(mention).flatMap(Object.values), Number(isKnown)]);
}

/** Puts the models' outputs together. Bans and prerequisites are too rare for trees, so the blend decides those. */
export function assessmentOf(mention: Mention, scores: Scores, invokes: number, skill: number): Assessment {
  const classes = blend(scores);
  const words = [...mention.place.left, ...mention.place.right].filter((word) =>
    word === "<foreign>" || /^[a-z\u00c0-\u052f]/.test(word)
  );
  const isEnglish = (word: string): boolean =>
    /^(?:to|of|in|for|on|it|as|by|from)$/.test(word) || classOf(word) !== undefined;
  return {
    mention,
    skill: sigmoid(skill),
    edges: { ...edgeOdds(classes), invokes: sigmoid(invokes) },
    classes,
    isForeign: words.includes("<foreign>") || (words.length >= 3 && words.filter(isEnglish).length < words.length / 12),
  };
}
