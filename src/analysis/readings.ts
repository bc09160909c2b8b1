import type { Markdown } from "../markdown/markdown.ts";
import { isOutright } from "../reading/candidates.ts";
import { cuesOf } from "../reading/cues.ts";
import type { Reading } from "../reading/decide.ts";
import type { LibraryContext } from "../reading/library_context.ts";
import { keyOf } from "../reading/model/hash.ts";
import { read } from "../reading/read.ts";

/** A reading as plain data, which one thread can hand to another. */
export interface PlainReading extends Omit<Reading, "assessment" | "forms"> {
  isOutright: boolean;
  isToolCall: boolean;
  cues?: string[];
}

/** The questions whose answers an analysis must keep track of. */
const TRACKED = ["hasTraceOf", "kinshipOf", "hasAgent", "ownsFile"] as const;

/** A document's readings from another thread, with what they rest on. */
export interface Recording {
  textKey: number;
  readings: PlainReading[];
  questions: [question: typeof TRACKED[number], name: string][];
}

/** Reads a document, unless a recording of this very text is at hand. Throws `Blocked`. */
export function readingsOf(
  markdown: Markdown,
  library: LibraryContext,
  explain?: boolean,
  recording?: Recording,
): PlainReading[] {
  if (recording && recording.textKey === keyOf(markdown.text)) {
    for (const [question, name] of recording.questions) library[question](name);
    return recording.readings;
  }
  return read(markdown, library).map((reading) => {
    const { name, plugin, start, end, sentence, edges, reason, isInDoubt, confidence, likelihood } = reading;
    const { candidate } = reading.assessment.mention;
    return {
      name,
      plugin,
      start,
      end,
      sentence,
      edges,
      reason,
      isInDoubt,
      confidence,
      likelihood,
      isOutright: isOutright(candidate),
      isToolCall: candidate.sign === "call",
      cues: explain ? cuesOf(reading) : undefined,
    };
  });
}

/** Reads a document for another thread. Throws `Blocked`. */
export function record(markdown: Markdown, library: LibraryContext, explain?: boolean): Recording {
  const questions: Recording["questions"] = [];
  const noting = TRACKED.map((
    question,
  ) => [question, (name: string) => (questions.push([question, name]), library[question](name))]);
  const readings = readingsOf(markdown, { ...library, ...Object.fromEntries(noting) }, explain);
  return { textKey: keyOf(markdown.text), readings, questions };
}
