// Names in sentences, as the reader takes them.
import type { Markdown } from "../../markdown/markdown.ts";
import type { Candidate } from "../../reading/candidates.ts";
import { cuesOf } from "../../reading/cues.ts";
import { isForOneCase } from "../../reading/decide.ts";
import type { LibraryContext } from "../../reading/library_context.ts";
import { read } from "../../reading/read.ts";
import type { FoundName, Mark } from "../reference.ts";

/** What stands before the name of a larger skill, as in "Part of the `x` skill". */
const PART_OF = /\b(?:(?:part|sub-?skill|phase|stage|step) of|parent(?: skill)?:?)[\s*`/[]*(?:the[\s*`/[]+)?$/i;
const IF_INSTALLED = /\b(?:is|are) (?:installed|available|enabled)\b/;

/** Reads a document. With `explain`, each reading has its cues. Throws `Blocked`. */
export function findInProse(markdown: Markdown, library: LibraryContext, explain?: boolean): FoundName[] {
  return read(markdown, library).map((reading) => {
    const { name, plugin, start, end, edges, reason, isInDoubt, confidence, likelihood } = reading;
    const { mention, mention: { place: { sentence } } } = reading.assessment;
    return {
      syntax: "prose",
      means: "skill",
      written: { name, plugin },
      start,
      end,
      sentence,
      edges,
      reason,
      isInDoubt,
      mark: markOf(reading),
      reading: {
        likelihood,
        confidence,
        isPlain: reading.isPlain,
        isForOneCase: edges.includes("forbids") && isForOneCase(mention),
        isOptional: IF_INSTALLED.test(markdown.source.slice(sentence)) && isForOneCase(mention),
        isParent: PART_OF.test(markdown.text.slice(Math.max(sentence.start, start - 60), start)),
        cues: explain ? cuesOf(reading) : undefined,
      },
    };
  });
}

/** The strongest of the marks that a candidate has. */
export function markOf({ sign, wrap, plugin, isBesideSkill }: Candidate): Mark {
  if (sign === "call") return "tool-call";
  if (sign === "file") return "skill-file";
  if (isBesideSkill) return "skill-word";
  if (sign === "slash" || sign === "dollar" || plugin) return "call-sign";
  return sign === "none" && wrap === "none" ? "bare" : "wrapped";
}
