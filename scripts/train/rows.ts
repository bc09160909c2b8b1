// The rows that the fitting scripts read. Every feature in them comes from the product's own code.
import { codeSpansIn } from "../../src/markdown/inlines.ts";
import { evidenceOf } from "../../src/reading/assessment.ts";
import { isBare } from "../../src/reading/candidates.ts";
import { nameFeatures } from "../../src/reading/features/name_features.ts";
import { placeFeatures } from "../../src/reading/features/place_features.ts";
import { type Scores, scoresFrom } from "../../src/reading/features/reading_features.ts";
import { sequencesOf } from "../../src/reading/features/sequences.ts";
import { classOf } from "../../src/reading/features/word_classes.ts";
import { type Mention, mentionsOf, type Place } from "../../src/reading/mentions.ts";
import { softmax } from "../../src/reading/model/probability.ts";
import { passagesHolding, passesScreen, type Screened } from "../../src/reading/screen.ts";
import { splitSentences, tokenize } from "../../src/reading/tokens.ts";
import type { Sample } from "./samples.ts";

/** A sample with the candidates that passed the screen or are labelled as references, in their places. */
export interface ReadSample extends Sample {
  screened: Screened[];
  mentions: Mention[];
}

/** A row as the trainer gets it, with any further fields. */
export interface Row {
  group: string;
  /** The names of its features, which are written as their keys. */
  features?: string[];
  [field: string]: unknown;
}

/** One row for each candidate. Without a label, a catalog name is most likely a skill's, and any other name not. */
export function* screenRows(samples: Sample[]): Generator<Row> {
  for (const { group, fold, candidates, codes, library } of samples) {
    for (const { candidate, language } of candidates) {
      const code = codes.get(candidate)?.[0] ?? "n";
      const isKnown = library.knows(candidate.name) && !candidate.isOrdinaryWord;
      const isFaint = !candidate.name.includes("-") && candidate.sign === "none" && !candidate.plugin;
      yield {
        group,
        fold,
        features: nameFeatures(candidate, language),
        label: Number(code === "n" ? isKnown : code !== "x"),
        weight: code !== "n" ? 1 : isKnown && isFaint ? 0 : 0.2,
      };
    }
  }
}

/** `scores` has the screen's output for each candidate. */
export function withMentions(samples: Sample[], scores: number[][]): ReadSample[] {
  let row = 0;
  return samples.map((sample) => {
    const { markdown, candidates, library, codes } = sample;
    const screened = candidates.map((each) => ({ ...each, score: scores[row++]![0]! }));
    const kept = screened.filter((each) =>
      passesScreen(each, library) || codes.get(each.candidate)?.some((code) => !"nx".includes(code))
    )
      .map(({ candidate }) => candidate);
    return {
      ...sample,
      screened,
      mentions: mentionsOf(markdown.text, passagesHolding(markdown, kept), kept, library.ownNames),
    };
  });
}

/** One row for each mention. */
export function* placeRows(samples: ReadSample[]): Generator<Row> {
  for (const { group, fold, mentions, codes: codesOf } of samples) {
    for (const { candidate, place } of mentions) {
      const codes = codesOf.get(candidate) ?? [];
      yield { group, fold, codes, weight: codes.length, features: placeFeatures(place), ...sequencesOf(place) };
    }
  }
}

/** One row for each file: all its prose, from which the network first learns words and grammar. */
export function* proseRows(samples: Sample[]): Generator<Row> {
  for (const { group, markdown: { text, leaves }, library } of samples) {
    const tokens = leaves.flatMap(({ contentStart: start, end, kind, item }) => {
      const span = { start, end };
      const block = kind === "row" ? "cell" : item === "checkbox" ? "bullet" : item ?? kind;
      return splitSentences(text, span, tokenize(text, span, codeSpansIn(text, span), library.ownNames))
        .flatMap(({ tokens }, index) => [`<${index === 0 ? block : "sentence"}>`, ...tokens.map(({ text }) => text)]);
    });
    yield { group, tokens, classes: Object.fromEntries(tokens.map((token) => [token, classOf(token)])) };
  }
}

/** The scores of each place, from the two models' outputs for each mention. */
export function scoresOf(samples: ReadSample[], linear: number[][], network: number[][]): (place: Place) => Scores {
  const places = samples.flatMap(({ mentions }) => mentions.map(({ place }) => place));
  const scores = new Map(
    places.map((place, row) => [place, scoresFrom(softmax(linear[row]!), () => softmax(network[row]!))]),
  );
  return (place) => scores.get(place)!;
}

/** One row for each mention. The first also has the names of the features. */
export function* evidenceRows(samples: ReadSample[], scoresAt: (place: Place) => Scores): Generator<Row> {
  let isFirst = true;
  for (const { group, fold, markdown, screened, mentions, library, codes } of samples) {
    const evidence = evidenceOf(markdown, screened, mentions, scoresAt, library);
    for (const mention of mentions) {
      const { candidate } = mention;
      const values: number[] = [];
      const names = [evidence.reading, evidence.skill].map((features) => {
        const own: string[] = [];
        features(mention, (value, name, qualifier = "") => {
          values.push(Math.fround(value));
          if (isFirst) own.push(`${name} ${qualifier}`.trim());
        });
        return own;
      });
      const isKnown = library.knows(candidate.name);
      yield {
        group,
        fold,
        codes: codes.get(candidate) ?? [],
        isKnown,
        isBare: isBare(candidate),
        isLikely: isKnown && !candidate.isOrdinaryWord,
        names: isFirst ? names : undefined,
        values,
      };
      isFirst = false;
    }
  }
}
