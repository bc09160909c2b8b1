import type { Markdown } from "../markdown/markdown.ts";
import type { Passage } from "../markdown/passages.ts";
import { remember } from "../values.ts";
import { assessmentOf, inputsOf } from "./assessment.ts";
import { decide, type Reading } from "./decide.ts";
import { nameFeatures } from "./features/name_features.ts";
import { placeFeatures } from "./features/place_features.ts";
import type { Scores } from "./features/reading_features.ts";
import { sequencesOf } from "./features/sequences.ts";
import type { LibraryContext } from "./library_context.ts";
import { mentionsOf, type Place } from "./mentions.ts";
import { MODEL } from "./model/model.ts";
import { softmax } from "./model/probability.ts";
import { candidatesOf, passagesHolding, passesScreen } from "./screen.ts";

/** The skill references of a file, in order. `passages` is for tests of the parsing shortcut. */
export function read(markdown: Markdown, library: LibraryContext, passages?: Passage[]): Reading[] {
  const screened = candidatesOf(markdown, library).map((each) => ({
    ...each,
    score: MODEL.screen().logits(nameFeatures(each.candidate, each.language))[0]!,
  }));
  const kept = screened.filter((each) => passesScreen(each, library)).map(({ candidate }) => candidate);
  if (kept.length === 0) return [];
  const mentions = mentionsOf(markdown.text, passages ?? passagesHolding(markdown, kept), kept, library.ownNames);
  const scores = new Map<Place, Scores>();
  const scoresAt = (place: Place): Scores => remember(scores, place, () => scoresOf(place));
  const inputs = inputsOf(markdown, screened, mentions, scoresAt, library);
  const assessments = mentions.map((mention) => {
    const values = inputs(mention, library.knows(mention.candidate.name));
    return assessmentOf(mention, scoresAt(mention.place), MODEL.invokes().logit(values), MODEL.skill().logit(values));
  });
  return decide(assessments, library, markdown.text);
}

function scoresOf(place: Place): Scores {
  return {
    linear: softmax(MODEL.linear().logits(placeFeatures(place))),
    network: softmax(MODEL.network().logits(sequencesOf(place))),
  };
}
