import { type Document, passagesOf } from "../markdown/document.ts";
import type { Passage } from "../markdown/passages.ts";
import type { Span } from "../markdown/source.ts";
import { countUpTo, groupBy } from "../values.ts";
import { mayHoldReference } from "./candidates.ts";
import { classify, type EdgeKind, type Reason } from "./classify.ts";
import { Evidence } from "./evidence.ts";
import type { Mention } from "./mention.ts";
import { MentionReader } from "./mentions.ts";
import type { Surroundings } from "./surroundings.ts";

/** A reference to a skill, and what it says of that skill. */
export interface Reading {
  mention: Mention;
  edges: readonly EdgeKind[];
  /** Why there are no edges. */
  reason?: Reason;
  /** The name may be a program's or a tool's; its edges are only what they would be. */
  isInDoubt: boolean;
}

/** The skill references of a document, in file order. `passages` is for tests of the parsing shortcut. */
export function extract(document: Document, surroundings: Surroundings, passages?: Passage[]): Reading[] {
  const { text, definitions } = document;
  const linksToSkills = [...definitions.values()].some(({ start, end }) =>
    /SKILL\.md|^\.\.\//.test(text.slice(start, end))
  );
  const isWanted = (part: string): boolean =>
    (linksToSkills && part.includes("]")) || mayHoldReference(part, surroundings);
  const reader = new MentionReader(text, surroundings, ({ start, end }) => isWanted(text.slice(start, end)));
  const mentions = reader.read(passages ?? passagesOf(document, isWanted)).sort((a, b) => a.offset - b.offset);
  markTaggedExamples(text, mentions);

  const namesakes = groupBy(mentions, ({ name }) => name);
  const outcomeOf = (mention: Mention, found: ReadonlySet<string>): Pick<Reading, "edges" | "reason"> => {
    const { name } = mention;
    const outcome = classify(mention, {
      isOwnName: surroundings.ownNames.includes(name),
      mentionCount: namesakes.get(name)!.length,
      isInvokedElsewhere: found.has(`invokes ${name}`),
      isForbiddenElsewhere: found.has(`forbids ${name}`),
    });
    return typeof outcome === "string" ? { edges: [], reason: outcome } : { edges: outcome };
  };
  // A first pass finds each name's edges, since some sentences read otherwise beside their opposite.
  const none = new Set<string>();
  const found = new Set(mentions.flatMap((m) => outcomeOf(m, none).edges.map((kind) => `${kind} ${m.name}`)));
  const evidence = new Evidence(mentions, document, surroundings);
  const readings: Reading[] = [];
  for (const mention of mentions) {
    const outcome = outcomeOf(mention, found);
    const standing = evidence.standing(mention, outcome.edges.length > 0);
    if (standing === "no") continue;
    // A name that a pronoun takes up is read twice, and the reading with an edge is the one to keep.
    if (readings.at(-1)?.mention.offset === mention.offset && !readings.at(-1)!.edges.length) readings.pop();
    if (readings.at(-1)?.mention.offset === mention.offset && !outcome.edges.length) continue;
    readings.push({ mention, ...outcome, isInDoubt: standing === "doubt" });
  }
  return readings;
}

/** Text between `<example>` tags is a sample, across any number of blocks. */
function markTaggedExamples(text: string, mentions: Mention[]): void {
  const spans: Span[] = [];
  let start: number | undefined;
  for (const tag of text.matchAll(/(?<!`)<(\/?)(?:[a-z]{1,12}[-_])?(?:examples?|sample|template|good|bad)>/gi)) {
    if (!tag[1]) start ??= tag.index;
    else if (start !== undefined) [start] = [undefined, spans.push({ start, end: tag.index })];
  }
  const starts = spans.map((span) => span.start);
  for (const mention of mentions) {
    if (mention.offset < (spans[countUpTo(starts, mention.offset) - 1]?.end ?? 0)) mention.isSample = true;
  }
}
