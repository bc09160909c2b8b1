import type { Markdown } from "../markdown/markdown.ts";
import type { Passage } from "../markdown/passages.ts";
import { assessmentOf, evidenceOf } from "./assessment.ts";
import type { Candidate } from "./candidates.ts";
import { decide, type Reading } from "./decide.ts";
import type { LibraryContext } from "./library_context.ts";
import { mentionsOf } from "./mentions.ts";
import { MODEL } from "./model/model.ts";
import { scorePlaces } from "./scores.ts";
import { candidatesOf, passagesHolding, passesScreen, type Screened, screenScore } from "./screen.ts";

/** A candidate that is scored when its score is first asked for. */
class Scored implements Screened {
  #score: number | undefined;

  constructor(readonly candidate: Candidate, readonly language?: string) {}

  get score(): number {
    return this.#score ??= screenScore(this.candidate, this.language);
  }
}

/** The skill references of a file, in order. `passages` is for tests of the parsing shortcut. */
export function read(markdown: Markdown, library: LibraryContext, passages?: Passage[]): Reading[] {
  const screened = candidatesOf(markdown, library).map(({ candidate, language }) => new Scored(candidate, language));
  const kept = screened.filter((each) => passesScreen(each, library)).map(({ candidate }) => candidate);
  if (kept.length === 0) return [];
  const mentions = mentionsOf(markdown.text, passages ?? passagesHolding(markdown, kept), kept, library.ownNames);
  const scoresAt = scorePlaces(mentions);
  const evidence = evidenceOf(markdown, screened, mentions, scoresAt, library);
  const assessments = mentions.map((mention) => {
    const values: number[] = [];
    const collect = (value: number): number => values.push(Math.fround(value));
    evidence.reading(mention, collect);
    return assessmentOf(mention, scoresAt(mention.place), MODEL.invokes().logit(values), () => {
      evidence.skill(mention, collect);
      collect(Number(library.knows(mention.candidate.name)));
      return MODEL.skill().logit(values);
    });
  });
  return decide(assessments, library, markdown.text);
}
