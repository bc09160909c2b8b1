import { CLASS, CLASSES } from "./classes.ts";
import type { Reading } from "./decide.ts";
import { placeFeatures } from "./features/place_features.ts";
import { MODEL } from "./model/model.ts";

const MOST_CUES = 3;
const LEAST_WEIGHT = 0.1;

/** The features that can be put in words, by how they begin. */
const WORDINGS: [feature: RegExp, wording: string][] = [
  [/^verb (\w+)$/, 'the verb "$1"'],
  [/^after ([\w ,:;→—]+)$/, 'after "$1"'],
  [/^before ([\w ,:;→—]+)$/, 'before "$1"'],
  [/^clause has (\w+) negated$/, '"$1" in a negated clause'],
  [/^sentence begins ([\w ]+)$/, 'the sentence begins "$1"'],
  [/^(?:earlier|later) (\w+)$/, '"$1" in the sentence'],
  [/^(?:outer )?heading (\w+)(?: alone| in a sentence)?$/, '"$1" in a heading'],
  [/^lead-in (?:verb )?(\w+)(?: alone| in a sentence)?$/, '"$1" in the lead-in'],
  [/^column (\w+)(?: alone| in a sentence)?$/, '"$1" in the column header'],
  [/^block (description|heading|fence|quote|cell|header)$/, "it stands in a $1"],
  [/^block numbered$/, "it stands in a numbered step"],
  [/^in quotes$/, "it stands in quotation marks"],
  [/^own name .*/, "it is this skill's own name"],
];

/** What weighed most for a reading, in words: the certain forms, then the linear model's strongest features. */
export function cuesOf({ edges, forms, assessment: { mention, classes } }: Reading): string[] {
  const codes = { invokes: [CLASS.I, CLASS.B], forbids: [CLASS.F], requires: [CLASS.R, CLASS.B] };
  const among = edges.length > 0 ? edges.flatMap((kind) => codes[kind]) : [...CLASSES.keys()].slice(CLASS.x + 1);
  const chosen = among.reduce((a, b) => classes[b]! > classes[a]! ? b : a);
  const weights = new Map<string, number>();
  for (const feature of placeFeatures(mention.place)) {
    const wording = WORDINGS.find(([pattern]) => pattern.test(feature));
    if (!wording || feature.includes("undefined")) continue;
    const cue = feature.replace(...wording);
    weights.set(cue, (weights.get(cue) ?? 0) + MODEL.linear().logits([feature])[chosen]!);
  }
  const strongest = [...weights].filter(([, weight]) => weight >= LEAST_WEIGHT).sort((a, b) => b[1] - a[1]);
  return [...new Set(forms), ...strongest.map(([cue]) => cue)].slice(0, MOST_CUES);
}
