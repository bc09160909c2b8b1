import { remember } from "../../values.ts";
import { CLASS, CLASSES, type EdgeKind } from "../classes.ts";
import type { Mention, Place } from "../mentions.ts";
import { blockOf, standsAlone } from "./place_features.ts";

/** Numbers by name, for the trees. */
export type Features = Record<string, number>;

/** The probability of each class at a place, by each of the two models that read it. */
export interface Scores {
  linear: number[];
  network: number[];
}

const BLOCKS = [
  "paragraph",
  "step",
  "numbered",
  "bullet",
  "cell",
  "header",
  "heading",
  "description",
  "quote",
  "fence",
];
const SIGNS = ["none", "slash", "dollar", "at", "call", "key", "file", "folder", "stage"];
const WRAPS = ["none", "code", "command", "inside", "bold", "italic", "quote", "link"];

/** How likely each kind of edge is, if the name is a skill's. */
export function edgeOdds(classes: number[]): Record<EdgeKind, number> {
  const isSkill = 1.0001 - classes[CLASS.x]!;
  return {
    invokes: (classes[CLASS.I]! + classes[CLASS.B]!) / isSkill,
    forbids: classes[CLASS.F]! / isSkill,
    requires: (classes[CLASS.R]! + classes[CLASS.B]!) / isSkill,
  };
}

/** The two models' scores, averaged. */
export function blend({ linear, network }: Scores): number[] {
  return linear.map((score, index) => 0.35 * score + 0.65 * network[index]!);
}

/** The sum of some places' scores. A place counts as far as it is likely to name a skill. */
class Pool {
  weight = 0;
  readonly sums = CLASSES.map(() => 0);

  add(classes: number[]): void {
    this.weight += 1 - classes[CLASS.x]!;
    classes.forEach((score, index) => this.sums[index]! += score);
  }

  /** The share of some classes among the places other than `own`; -1 where there are none. */
  share(own: number[], codes: readonly (keyof typeof CLASS)[]): number {
    const weight = this.weight - 1 + own[CLASS.x]!;
    return weight < 0.05
      ? -1
      : codes.reduce((sum, code) => sum + this.sums[CLASS[code]]! - own[CLASS[code]]!, 0) / weight;
  }
}

/** What the models made of a mention and of those around it: one row of a table is best read with the others. */
export function readingFeatures(
  mentions: Mention[],
  scoresAt: (place: Place) => Scores,
): (mention: Mention) => Features {
  const blends = new Map<Place, number[]>();
  const blendAt = (place: Place): number[] => remember(blends, place, () => blend(scoresAt(place)));
  const pools = {
    series: new Map<unknown, Pool>(),
    passage: new Map<unknown, Pool>(),
    section: new Map<unknown, Pool>(),
    name: new Map<unknown, Pool>(),
    file: new Map<unknown, Pool>(),
  };
  const keysOf = ({ candidate, place: { passage, isOwnName } }: Mention): Record<keyof typeof pools, unknown> => ({
    series: passage.series ?? passage,
    passage,
    section: passage.heading,
    name: candidate.name,
    file: isOwnName,
  });
  const scopes = Object.keys(pools) as (keyof typeof pools)[];
  const seriesWithSelf = new Set(
    mentions.filter(({ place }) => place.isOwnName).map((mention) => keysOf(mention).series),
  );
  for (const mention of mentions) {
    const keys = keysOf(mention);
    for (const scope of scopes) remember(pools[scope], keys[scope], () => new Pool()).add(blendAt(mention.place));
  }

  return (mention) => {
    const { place } = mention;
    const [own, keys] = [blendAt(place), keysOf(mention)];
    const features: Features = {
      "kind of block": BLOCKS.indexOf(blockOf(place)),
      "sign": SIGNS.indexOf(mention.candidate.sign),
      "marks around it": WRAPS.indexOf(mention.candidate.wrap),
      "stands alone": Number(standsAlone(place)),
      "own name": Number(place.isOwnName),
      "listed with this skill": Number(seriesWithSelf.has(keys.series)),
      "names in its list": place.length,
      "words before": place.left.length,
      "words after": place.right.length,
    };
    for (const [model, classes] of [["blend", own], ...Object.entries(scoresAt(place))] as [string, number[]][]) {
      const odds = edgeOdds(classes);
      for (const kind in odds) features[`${model} ${kind}`] = odds[kind as EdgeKind];
      features[`${model} no-skill`] = classes[CLASS.x]!;
    }
    for (let index = CLASS.d; index < CLASSES.length; index++) features[CLASSES[index]!.name] = own[index]!;
    for (const scope of scopes) {
      const pool = pools[scope].get(keys[scope])!;
      features[`skills in ${scope}`] = pool.weight;
      features[`invokes in ${scope}`] = pool.share(own, ["I", "B"]);
      features[`requires in ${scope}`] = pool.share(own, ["R", "B"]);
      features[`forbids in ${scope}`] = pool.share(own, ["F"]);
      features[`pointers in ${scope}`] = pool.share(own, ["d", "s"]);
      features[`handoffs in ${scope}`] = pool.share(own, ["h"]);
      features[`other actors in ${scope}`] = pool.share(own, ["o"]);
      features[`non-skills in ${scope}`] = pool.share(own, ["x"]);
    }
    return features;
  };
}
