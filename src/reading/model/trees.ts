import { unpack } from "./matrix.ts";

/** Boosted trees, node by node. A node's left child follows it. */
export interface StoredTrees {
  /** The feature that each node tests, as a byte; 255 for a leaf. */
  features: string;
  /** As 32-bit floats. A value up to the threshold goes left. */
  thresholds: string;
  /** How far after a node its right child stands, as a byte. */
  jumps: string;
  /** In 16-bit steps of 1/4096. */
  values: string;
  roots: number[];
}

const LEAF = 255;
const STEP = 1 / 4096;

/** A sum of decision trees. */
export class Trees {
  readonly #features: Uint8Array;
  readonly #thresholds: Float32Array;
  readonly #jumps: Uint8Array;
  readonly #values: Int16Array;
  readonly #roots: number[];

  constructor({ features, thresholds, jumps, values, roots }: StoredTrees) {
    this.#features = new Uint8Array(unpack(features));
    this.#thresholds = new Float32Array(unpack(thresholds));
    this.#jumps = new Uint8Array(unpack(jumps));
    this.#values = new Int16Array(unpack(values));
    this.#roots = roots;
  }

  /** The log-odds for some inputs, which must have been rounded to 32 bits. */
  logit(inputs: ArrayLike<number>): number {
    const features = this.#features, thresholds = this.#thresholds, jumps = this.#jumps, values = this.#values;
    let sum = 0;
    for (let node of this.#roots) {
      for (let feature; (feature = features[node]!) !== LEAF;) {
        node += inputs[feature]! <= thresholds[node]! ? 1 : jumps[node]!;
      }
      sum += values[node]!;
    }
    return sum * STEP;
  }
}
