import MiniSearch from "minisearch";
import { compareText } from "../../names.ts";
import { meaningfulWords, stemsOf } from "./words.ts";

/** A skill as the search sees it. */
export interface Candidate {
  id: string;
  name: string;
  description: string;
  phrases: string[];
}

/** A skill that shares words with the task. */
export interface Hit {
  id: string;
  score: number;
  /** The stems of the task that it accounts for. */
  stems: Set<string>;
  /** The task's own words that its name or description has. */
  words: string[];
  /** Its recognition phrases that the task holds whole. */
  phrases: string[];
  /** Whether the match is more than chance. */
  fits: boolean;
}

const BOOST = { name: 1.2, description: 1, phrases: 2 };
/** Of a task's meaningful words, the share that a skill must have if no phrase speaks for it. */
const LEAST_SHARE = 0.3;

/** Ranks skills for a task, best first. A phrase is indexed as one term, so one word of a longer phrase is no match. */
export function rank(task: string, candidates: Candidate[]): Hit[] {
  const words = meaningfulWords(task);
  const stems = new Set(words.map(({ stem }) => stem));
  const termOf = (phrase: string): string => `"${stemsOf(phrase).join("+")}`;
  const isHeld = (phrase: string): boolean =>
    stemsOf(phrase).length > 0 && stemsOf(phrase).every((stem) => stems.has(stem));
  const search = new MiniSearch({
    fields: Object.keys(BOOST),
    tokenize: (text) => text.split(" "),
    processTerm: (term) => term,
  });
  search.addAll(candidates.map(({ name, description, phrases }, id) => ({
    id,
    name: stemsOf(name).join(" "),
    description: stemsOf(description).join(" "),
    phrases: [...new Set(phrases.map(termOf))].join(" "),
  })));

  const heldTerms = new Set(candidates.flatMap(({ phrases }) => phrases.filter(isHeld).map(termOf)));
  const results = search.search([...stems, ...heldTerms].join(" "), {
    boost: BOOST,
    prefix: (term) => term.length >= 5 && !term.startsWith('"'),
    boostTerm: (term) => term.split("+").length,
  });
  return results.map(({ id, score, queryTerms, match }): Hit => {
    const candidate = candidates[id]!;
    const phrases = [...new Set(candidate.phrases.filter(isHeld))];
    const shared = words.filter(({ stem }) => queryTerms.includes(stem));
    const count = new Set(shared.map(({ stem }) => stem)).size;
    const inName = Object.values(match).filter((fields) => fields.includes("name")).length;
    const isNamed = inName > 0 && inName >= stemsOf(candidate.name).length;
    // A word of the name counts twice, unless an agent has said by which phrases the skill is known.
    const weight = count + (candidate.phrases.length > 0 ? 0 : inName);
    return {
      id: candidate.id,
      score,
      stems: new Set([...shared.map(({ stem }) => stem), ...phrases.flatMap(stemsOf)]),
      words: [...new Set(shared.map(({ word }) => word))],
      phrases,
      fits: phrases.length > 0 || isNamed || count >= 3 ||
        (weight >= Math.min(2, stems.size) && weight / stems.size >= LEAST_SHARE),
    };
  }).sort((a, b) => b.score - a.score || compareText(a.id, b.id));
}

const MOST_PRIMARY = 4;

/** The best fit, and each further skill that answers a part of the task which those before it leave open. */
export function primaryHits(task: string, hits: Hit[]): Hit[] {
  const parts = task.split(/[,;]|\b(?:and|then|plus)\b/i).map(stemsOf);
  const chosen: Hit[] = [];
  const covered = new Set<string>();
  const isNew = (stem: string): boolean => !covered.has(stem);
  for (const hit of hits.filter(({ fits }) => fits)) {
    const share = hit.score / (chosen[0]?.score ?? hit.score);
    const newPhrases = hit.phrases.map(stemsOf).filter((stems) => stems.some(isNew));
    // One word in a part that another skill answers is that part's subject, and no task of its own.
    const standsApart = newPhrases.some((stems) =>
      stems.length > 1 || parts.some((part) => part.includes(stems[0]!) && part.every(isNew))
    );
    const leastShare = standsApart ? 0.02 : newPhrases.length > 0 ? 0.3 : 0.6;
    if (share < leastShare || ![...hit.stems].some(isNew) || chosen.length === MOST_PRIMARY) continue;
    chosen.push(hit);
    for (const stem of hit.phrases.length > 0 ? hit.phrases.flatMap(stemsOf) : hit.stems) covered.add(stem);
  }
  return chosen;
}
