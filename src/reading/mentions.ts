import type { Passage } from "../markdown/passages.ts";
import { refersBack } from "../markdown/shortcut/selection.ts";
import type { Span } from "../markdown/source.ts";
import { fenceMentions } from "./fence_mentions.ts";
import type { Mention } from "./mention.ts";
import { readProse } from "./prose.ts";
import { BLANK, type Setting } from "./setting.ts";
import type { Surroundings } from "./surroundings.ts";

/** A file's text, and what is known around it. */
export interface Context {
  text: string;
  surroundings: Surroundings;
  /** Whether a span can hold a reference. Other passages are read only for what they announce. */
  isWanted(span: Span): boolean;
}

/** Reads passages in order, and hands each what its heading, lead-in and column header announce. */
export function mentionsIn(passages: Passage[], context: Context): Mention[] {
  const wanted = new Set(passages.filter((passage) => context.isWanted(passage)));
  const needed = new Set<Passage | undefined>(wanted);
  const leaders = new Set<Passage | undefined>();
  const wantedSeries = new Set([...wanted].map(({ series }) => series));
  for (const passage of passages.toReversed()) {
    if (
      passage.seriesAbove && wantedSeries.has(passage.seriesAbove) &&
      refersBack(context.text.slice(passage.start, passage.end))
    ) needed.add(passage);
    if (!needed.has(passage)) continue;
    needed.add(passage.heading).add(passage.leadIn).add(passage.header);
    leaders.add(passage.leadIn).add(passage.header);
  }

  const mentions: Mention[] = [];
  const announced = new Map<Passage | undefined, Setting>();
  /** The names that stand alone as the items of each list, which a later "these" may mean. */
  const entries = new Map<object | undefined, Mention[]>();
  for (const passage of passages) {
    if (!needed.has(passage)) continue;
    const { kind, header, leadIn, heading, seriesAbove } = passage;
    const above = announced.get(header) ?? announced.get(leadIn) ?? announced.get(heading) ?? BLANK;
    const setting = kind === "heading" ? { ...BLANK, topics: above.topics } : above;
    const read = kind === "fence"
      ? { mentions: fenceMentions(passage, setting, context), announcement: setting }
      : readProse(passage, setting, context, {
        namesCount: wanted.has(passage),
        announces: leaders.has(passage) || kind === "heading",
        antecedent: entries.get(seriesAbove),
      });
    announced.set(passage, read.announcement);
    for (const mention of read.mentions) {
      mentions.push(mention);
      if (!mention.series || mention.relation !== "alone") continue;
      if (!entries.has(mention.series)) entries.set(mention.series, []);
      entries.get(mention.series)!.push(mention);
    }
  }
  return mentions.sort((a, b) => a.offset - b.offset);
}
