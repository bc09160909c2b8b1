import { type Markdown, passagesOf } from "../markdown/markdown.ts";
import type { Passage } from "../markdown/passages.ts";
import type { Span } from "../markdown/source.ts";
import { countUpTo, lazy } from "../values.ts";
import { mayHoldReference, type Scope } from "./candidates.ts";
import { classify, type EdgeKind, type Reason } from "./classify.ts";
import { weighEvidence } from "./evidence/evidence.ts";
import type { Mention } from "./mention.ts";
import { mentionsIn } from "./mentions.ts";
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
export function extract(document: Markdown, surroundings: Surroundings, passages?: Passage[]): Reading[] {
  const { text, definitions } = document;
  const linksToSkills = [...definitions.values()].some(({ start, end }) =>
    /SKILL\.md|^\.\.\//.test(text.slice(start, end))
  );
  const holds = (part: string, scope: Scope): boolean =>
    (linksToSkills && part.includes("]")) || mayHoldReference(part, scope, surroundings);
  const context = {
    text,
    surroundings,
    isWanted: ({ start, end }: Span): boolean => holds(text.slice(start, end), "passage"),
  };
  const mentions = mentionsIn(passages ?? passagesOf(document, (block) => holds(block, "block")), context);
  markTaggedExamples(text, mentions);
  markListsWithSelf(mentions, surroundings.ownNames);

  const ownNameCount = lazy(() => text.split(surroundings.ownNames[0]!).length - 1);
  const found = { invokes: new Set<string>(), forbids: new Set<string>() };
  const outcomeOf = (mention: Mention): Pick<Reading, "edges" | "reason"> => {
    const isOwnName = surroundings.ownNames.includes(mention.name);
    const outcome = classify(mention, {
      isOwnName,
      mentionCount: isOwnName ? ownNameCount() : 0,
      isInvokedElsewhere: found.invokes.has(mention.name),
      isForbiddenElsewhere: found.forbids.has(mention.name),
    });
    return typeof outcome === "string" ? { edges: [], reason: outcome } : { edges: outcome };
  };
  // A faint call yields to a ban, and a ban in one branch yields to a call, so both are looked for first.
  for (const kind of ["forbids", "invokes"] as const) {
    found[kind] = new Set(
      mentions.filter((mention) => outcomeOf(mention).edges.includes(kind)).map(({ name }) => name),
    );
  }
  const standingOf = weighEvidence(mentions, document, surroundings);
  const readings: Reading[] = [];
  for (const mention of mentions) {
    const outcome = outcomeOf(mention);
    const standing = standingOf(mention, outcome.edges.length > 0);
    if (standing === "no") continue;
    // A name that a pronoun takes up is read twice, and the reading with an edge is the one to keep.
    if (readings.at(-1)?.mention.offset === mention.offset && !readings.at(-1)!.edges.length) readings.pop();
    if (readings.at(-1)?.mention.offset === mention.offset && !outcome.edges.length) continue;
    readings.push({ mention, ...outcome, isInDoubt: standing === "doubt" });
  }
  return readings;
}

/** Steps that include this skill are those of something larger, and not its own. */
function markListsWithSelf(mentions: Mention[], ownNames: readonly string[]): void {
  const entries = mentions.filter(({ series, isNumbered, isCell }) => series && (isNumbered || isCell));
  const larger = new Set(
    entries.filter(({ name, relation }) => relation === "alone" && ownNames.includes(name)).map(({ series }) => series),
  );
  for (const mention of entries) mention.isListedWithSelf = larger.has(mention.series);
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
