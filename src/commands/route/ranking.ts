import { compareText } from "../../names.ts";
import { meaningfulWords, stemsOf } from "./words.ts";

/** A skill as the search sees it. */
export interface Candidate {
  id: string;
  name: string;
  description: string;
  body: string;
  phrases: string[];
}

/** A skill that shares words with the task. */
export interface Hit {
  id: string;
  score: number;
  /** The stems of the task that its name, description or phrases account for. */
  stems: Set<string>;
  /** The task's own words that its name or description has, and those that only its body has. */
  words: string[];
  bodyWords: string[];
  /** Its recognition phrases that the task holds whole. */
  phrases: string[];
  /** Whether the match is more than chance. */
  fits: boolean;
}

/** How much one occurrence counts in each field. */
const FIELDS: [weight: number, textOf: (candidate: Candidate) => string][] = [
  [6, ({ name }) => name],
  [6, ({ description }) => description],
  [2, ({ body }) => body.slice(0, 1200)],
  [1, ({ body }) => body],
];
/** BM25's k1. It is high because a skill repeats the words of its subject many times, and other words once or twice. */
const SATURATION = 16;
/** BM25's b. */
const LENGTH_SHARE = 0.8;
/** For each word of a recognition phrase. */
const PHRASE_SCORE = 1.5;
/** A skill fits with this much evidence, or in a short task this much for each word. One word gives up to 1. */
const LEAST_EVIDENCE = { inAll: 0.79, perWord: 0.16 };

/** Ranks skills for a task by BM25F, best first. One word of a longer phrase is no match. */
export function rank(task: string, candidates: Candidate[]): Hit[] {
  const words = meaningfulWords(task);
  const stems = [...new Set(words.map(({ stem }) => stem))];
  const counted = candidates.map((candidate) => FIELDS.map(([, textOf]) => countsIn(textOf(candidate), stems)));
  const meanLengths = FIELDS.map((_, field) => {
    const lengths = counted.map((fields) => fields[field]!.length).filter(Boolean);
    return sum(lengths) / lengths.length || 1;
  });
  // In a small library an everyday word is rare by chance, so rarity counts by its root.
  const rarities = stems.map((_, term) => {
    const holders = counted.filter((fields) => fields.some(({ counts }) => counts[term])).length;
    return Math.sqrt(Math.log(1 + (counted.length - holders + 0.5) / (holders + 0.5)));
  });
  const isHeld = (phrase: string): boolean =>
    stemsOf(phrase).length > 0 && stemsOf(phrase).every((stem) => stems.includes(stem));

  return candidates.map((candidate, index): Hit => {
    const fields = counted[index]!;
    const evidence = stems.map((_, term) => {
      const frequency = sum(
        fields.map(({ counts, length }, field) =>
          FIELDS[field]![0] * counts[term]! / (1 - LENGTH_SHARE + LENGTH_SHARE * length / meanLengths[field]!)
        ),
      );
      return frequency / (frequency + SATURATION);
    });
    const phrases = [...new Set(candidate.phrases.filter(isHeld))];
    const phraseStems = new Set(phrases.flatMap(stemsOf));
    const described = stems.filter((_, term) => fields[0]!.counts[term] || fields[1]!.counts[term]);
    const inBody = stems.filter((stem, term) => evidence[term] && !described.includes(stem));
    const spelled = (
      some: string[],
    ): string[] => [...new Set(words.filter(({ stem }) => some.includes(stem)).map(({ word }) => word))];
    return {
      id: candidate.id,
      score: sum(evidence.map((share, term) => share * rarities[term]!)) + PHRASE_SCORE * phraseStems.size,
      stems: new Set([...described, ...phraseStems]),
      words: spelled(described),
      bodyWords: spelled(inBody),
      phrases,
      fits: phrases.length > 0 ||
        sum(evidence) >= Math.min(LEAST_EVIDENCE.inAll, LEAST_EVIDENCE.perWord * stems.length),
    };
  }).filter(({ score }) => score > 0).sort((a, b) => b.score - a.score || compareText(a.id, b.id));
}

/** How often each of some stems stands in a text, and how many it has in all. */
function countsIn(text: string, wanted: string[]): { counts: number[]; length: number } {
  const stems = stemsOf(text);
  const counts = new Map(wanted.map((stem) => [stem, 0]));
  for (const stem of stems) if (counts.has(stem)) counts.set(stem, counts.get(stem)! + 1);
  return { counts: [...counts.values()], length: stems.length };
}

function sum(numbers: number[]): number {
  return numbers.reduce((a, b) => a + b, 0);
}
