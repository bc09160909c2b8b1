import type { Hit } from "./ranking.ts";
import { stemsOf } from "./words.ts";

const MOST_PRIMARY = 4;

/** The best fit, and each further skill that answers a part of the task which those before it leave open. */
export function primaryHits(task: string, hits: Hit[]): Hit[] {
  const parts = task.split(/[,;]|\b(?:and|then|plus)\b/i).map(stemsOf);
  const chosen: Hit[] = [];
  const covered = new Set<string>();
  const isNew = (stem: string): boolean => !covered.has(stem);
  for (const hit of hits[0]?.fits ? hits.filter(({ fits }) => fits) : []) {
    const share = hit.score / (chosen[0]?.score ?? hit.score);
    const newPhrases = hit.phrases.map(stemsOf).filter((stems) => stems.some(isNew));
    // One word in a part that another skill answers is that part's subject, and no task of its own.
    const standsApart = newPhrases.some((stems) =>
      stems.length > 1 || parts.some((part) => part.includes(stems[0]!) && part.every(isNew))
    );
    const leastShare = standsApart ? 0.02 : newPhrases.length > 0 ? 0.3 : 0.6;
    const answersMore = newPhrases.length > 0 ||
      parts.some((part) =>
        part.every(isNew) && part.filter((stem) => hit.stems.has(stem)).length >= Math.min(2, part.length || 1)
      );
    if (chosen.length > 0 && (share < leastShare || !answersMore || chosen.length === MOST_PRIMARY)) continue;
    chosen.push(hit);
    for (const stem of hit.phrases.length > 0 ? hit.phrases.flatMap(stemsOf) : hit.stems) covered.add(stem);
  }
  return chosen;
}
