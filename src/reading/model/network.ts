import { remember } from "../../values.ts";
import type { Sequences } from "../features/sequences.ts";
import { DenseMatrix, Matrix, type StoredMatrix } from "./matrix.ts";
import { sigmoid } from "./probability.ts";

interface StoredLayer {
  weights: StoredMatrix;
  bias: number[];
}

interface StoredLstm {
  input: StoredLayer;
  state: StoredMatrix;
}

/** Word vectors, one LSTM for each direction, and two layers over what those give. */
export interface StoredNetwork {
  /** Parted by line breaks. The first is padding, and the second stands for any other word. */
  words: string;
  vectors: StoredMatrix;
  forward: StoredLstm;
  backward: StoredLstm;
  hidden: StoredLayer;
  output: StoredLayer;
}

const UNKNOWN = 1;

class Layer {
  readonly #weights: DenseMatrix;

  constructor(private readonly stored: StoredLayer) {
    this.#weights = new DenseMatrix(stored.weights);
  }

  apply(input: Float64Array): Float64Array {
    const output = new Float64Array(this.stored.bias);
    this.#weights.addProduct(input, output);
    return output;
  }
}

/** Past this many, the kept summaries are dropped, so that memory stays flat. */
const MOST_KEPT = 2000;

class Lstm {
  readonly size: number;
  readonly #input: Layer;
  readonly #state: DenseMatrix;
  readonly #gatesOfWord = new Map<number, Float64Array>();
  /** The items of a list share their lead-in, and many sentences their end. */
  readonly #summaries = new Map<string, Float64Array>();
  readonly #gates: Float64Array;
  readonly #cell: Float64Array;
  readonly #hidden: Float64Array;

  constructor({ input, state }: StoredLstm, private readonly vectors: Matrix) {
    this.size = state.width;
    this.#input = new Layer(input);
    this.#state = new DenseMatrix(state);
    this.#gates = new Float64Array(4 * this.size);
    this.#cell = new Float64Array(this.size);
    this.#hidden = new Float64Array(this.size);
  }

  /** The last state, then the states pooled. */
  read(words: number[]): Float64Array {
    if (this.#summaries.size > MOST_KEPT) this.#summaries.clear();
    return remember(this.#summaries, words.join(), () => {
      const summary = new Float64Array(2 * this.size);
      this.#cell.fill(0);
      for (let index = 0; index < words.length; index++) {
        this.#gates.set(this.#gatesOf(words[index]!));
        if (index > 0) this.#state.addProduct(this.#hidden, this.#gates);
        advance(this.#gates, this.#cell, this.#hidden, summary, 1 / Math.sqrt(words.length));
      }
      summary.set(this.#hidden);
      return summary;
    });
  }

  #gatesOf(word: number): Float64Array {
    return this.#gatesOfWord.get(word) ?? remember(this.#gatesOfWord, word, () => {
      const vector = new Float64Array(this.vectors.width);
      this.vectors.addRow(word, vector);
      return this.#input.apply(vector);
    });
  }
}

/** One step of an LSTM. It adds `share` of the new state to the second half of `summary`. */
function advance(
  gates: Float64Array,
  cell: Float64Array,
  hidden: Float64Array,
  summary: Float64Array,
  share: number,
): void {
  const size = cell.length;
  for (let unit = 0; unit < size; unit++) {
    cell[unit] = sigmoid(gates[size + unit]!) * cell[unit]! + sigmoid(gates[unit]!) * tanh(gates[2 * size + unit]!);
    hidden[unit] = sigmoid(gates[3 * size + unit]!) * tanh(cell[unit]!);
    summary[size + unit]! += hidden[unit]! * share;
  }
}

/** Reads the words around a name in their order, which the linear model cannot. */
export class Network {
  readonly #indices = new Map<string, number>();
  readonly #vectors: Matrix;
  readonly #forward: Lstm;
  readonly #backward: Lstm;
  readonly #hidden: Layer;
  readonly #output: Layer;

  constructor(private readonly stored: StoredNetwork) {
    stored.words.split("\n").forEach((word, index) => this.#indices.set(word, index));
    this.#vectors = new Matrix(stored.vectors);
    this.#forward = new Lstm(stored.forward, this.#vectors);
    this.#backward = new Lstm(stored.backward, this.#vectors);
    this.#hidden = new Layer(stored.hidden);
    this.#output = new Layer(stored.output);
  }

  logits({ left, right, leadIn, bags }: Sequences): Float64Array {
    const indicesOf = (words: string[]): number[] => words.map((word) => this.#indices.get(word) ?? UNKNOWN);
    const input = new Float64Array(this.stored.hidden.weights.width);
    let offset = 0;
    for (const [lstm, words] of [[this.#forward, left], [this.#backward, right], [this.#forward, leadIn]] as const) {
      input.set(lstm.read(indicesOf(words)), offset);
      offset += 2 * lstm.size;
    }
    for (const bag of bags) {
      for (const word of indicesOf(bag)) this.#vectors.addRow(word, input, 1 / Math.sqrt(bag.length), offset);
      offset += this.#vectors.width;
    }
    return this.#output.apply(this.#hidden.apply(input).map((unit) => Math.max(unit, 0)));
  }
}

/** `Math.tanh` may be the system's own, and differ from one to the next. `Math.exp` is the engine's. */
function tanh(x: number): number {
  return 2 * sigmoid(2 * x) - 1;
}
