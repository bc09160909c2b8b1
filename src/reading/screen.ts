import { type Markdown, passagesOf } from "../markdown/markdown.ts";
import type { Passage } from "../markdown/passages.ts";
import { spanAt } from "../markdown/source.ts";
import { countUpTo } from "../values.ts";
import { type Candidate, candidatesIn } from "./candidates.ts";
import { describeName } from "./features/name_features.ts";
import type { LibraryContext } from "./library_context.ts";
import { MODEL } from "./model/model.ts";
import { isPipeline, stagesOf } from "./pipelines.ts";

/** A candidate, with what can be known of it without parsing. */
export interface Screened {
  candidate: Candidate;
  /** That of the fence which holds it. */
  language?: string;
  /** The log-odds that it names a skill. */
  score: number;
}

/** The log-odds below which a name is not worth parsing and reading for. At -1.5, 3 in 100 deletions are lost. */
const LEAST_SCORE = -3;

/** A file's candidates, in order. */
export function candidatesOf({ text, fences }: Markdown, library: LibraryContext): Omit<Screened, "score">[] {
  const pipelines = new Set(fences.filter((fence) => isPipeline(text, fence)));
  const found = candidatesIn(text, library.knows).flatMap((candidate) => {
    const fence = spanAt(fences, candidate.start);
    if (!fence) return [{ candidate }];
    return pipelines.has(fence) ? [] : [{ candidate, language: fence.language }];
  });
  if (pipelines.size === 0) return found;
  const stages = [...pipelines].flatMap((fence) =>
    stagesOf(text, fence).map((candidate) => ({ candidate, language: fence.language }))
  );
  return [...found, ...stages].sort((a, b) => a.candidate.start - b.candidate.start);
}

/** The log-odds that a candidate names a skill. `language` is that of the fence which holds it. */
export function screenScore(candidate: Candidate, language?: string): number {
  return MODEL.screen().logitsOf((add) => describeName(candidate, language, add))[0]!;
}

/** Whether a candidate is read. Its score is asked for only where it decides. */
export function passesScreen(screened: Screened, library: LibraryContext): boolean {
  const { name, plugin, sign, wrap, isOrdinaryWord, isBesideSkill, followsCallVerb } = screened.candidate;
  if (sign === "call" || sign === "file" || sign === "stage") return true;
  if (library.knows(name)) return !isOrdinaryWord || screened.score >= LEAST_SCORE;
  if ((isBesideSkill && wrap !== "none") || followsCallVerb) return true;
  // A quarter of all candidates are one word of a fence, in a string, a list or a command, and next to none is a name.
  const isOfCode = screened.language !== undefined && /^(?:quote|link|command)$/.test(wrap) && sign === "none" &&
    !name.includes("-") && !plugin;
  return !isOfCode && screened.score >= LEAST_SCORE;
}

/** The passages that hold some candidates, with those that give them their context. */
export function passagesHolding(markdown: Markdown, candidates: Candidate[]): Passage[] {
  const starts = candidates.map(({ start }) => start);
  return passagesOf(markdown, ({ start, end }) => countUpTo(starts, end - 1) > countUpTo(starts, start - 1));
}
