import { remember } from "../../values.ts";
import { CLASS, CLASSES, EDGE_KINDS, type EdgeKind } from "../classes.ts";
import type { Mention, Place } from "../mentions.ts";
import { blockOf, standsAlone } from "./place_features.ts";

/** Takes the trees' features, always in the same order. Only training joins the parts of a name. */
export type Collect = (value: number, name: string, qualifier?: string) => void;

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

/** The least that the linear model must give an edge, if the name is a skill's and at all, for the network to be asked. */
const LEAST_ODDS = { ofSkill: 0.08, atAll: 0.02 };

/** Both models' scores. The network costs ten times as much, so where no edge is in sight the linear model stands in. */
export function scoresFrom(linear: number[], network: () => number[]): Scores {
  const edge = linear[CLASS.I]! + linear[CLASS.B]! + linear[CLASS.R]! + linear[CLASS.F]!;
  const isInSight = edge >= LEAST_ODDS.atAll && edge >= LEAST_ODDS.ofSkill * (1 - linear[CLASS.x]!);
  return { linear, network: isInSight ? network() : linear };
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
    for (let index = 0; index < classes.length; index++) this.sums[index]! += classes[index]!;
  }

  /** The share of some classes among the places other than `own`; -1 where there are none. */
  share(own: number[], classes: number[]): number {
    const weight = this.weight - 1 + own[CLASS.x]!;
    let sum = 0;
    for (const index of classes) sum += this.sums[index]! - own[index]!;
    return weight < 0.05 ? -1 : sum / weight;
  }
}

const SHARES = [
  { name: "invokes in", classes: [CLASS.I, CLASS.B] },
  { name: "requires in", classes: [CLASS.R, CLASS.B] },
  { name: "forbids in", classes: [CLASS.F] },
  { name: "pointers in", classes: [CLASS.d, CLASS.s] },
  { name: "handoffs in", classes: [CLASS.h] },
  { name: "other actors in", classes: [CLASS.o] },
  { name: "non-skills in", classes: [CLASS.x] },
];

/** What the models made of a mention and of those around it: one row of a table is best read with the others. */
export function readingFeatures(
  mentions: Mention[],
  scoresAt: (place: Place) => Scores,
): (mention: Mention, collect: Collect) => void {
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

  return (mention, collect) => {
    const { place } = mention;
    const [own, keys, scores] = [blendAt(place), keysOf(mention), scoresAt(place)];
    collect(BLOCKS.indexOf(blockOf(place)), "kind of block");
    collect(SIGNS.indexOf(mention.candidate.sign), "sign");
    collect(WRAPS.indexOf(mention.candidate.wrap), "marks around it");
    collect(Number(standsAlone(place)), "stands alone");
    collect(Number(place.isOwnName), "own name");
    collect(Number(seriesWithSelf.has(keys.series)), "listed with this skill");
    collect(place.length, "names in its list");
    collect(place.left.length, "words before");
    collect(place.right.length, "words after");
    const collectOdds = (model: string, classes: number[]): void => {
      const odds = edgeOdds(classes);
      for (const kind of EDGE_KINDS) collect(odds[kind], model, kind);
      collect(classes[CLASS.x]!, model, "no-skill");
    };
    collectOdds("blend", own);
    collectOdds("linear", scores.linear);
    collectOdds("network", scores.network);
    for (let index = CLASS.d; index < CLASSES.length; index++) collect(own[index]!, CLASSES[index]!.name);
    for (const scope of scopes) {
      const pool = pools[scope].get(keys[scope])!;
      collect(pool.weight, "skills in", scope);
      for (const { name, classes } of SHARES) collect(pool.share(own, classes), name, scope);
    }
  };
}
