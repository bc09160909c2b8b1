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

/** The state after some words, with the sum of the states so far. Texts that begin alike share these. */
interface Step {
  hidden: Float64Array;
  cell: Float64Array;
  sum: Float64Array;
  next: Map<number, Step>;
}

/** Past this many, the kept steps are dropped, so that memory stays flat. */
const MOST_KEPT_STEPS = 4000;

class Lstm {
  readonly size: number;
  readonly #input: Layer;
  readonly #state: DenseMatrix;
  readonly #gatesOfWord = new Map<number, Float64Array>();
  readonly #start: Step;
  #keptSteps = 0;

  constructor({ input, state }: StoredLstm, private readonly vectors: Matrix) {
    this.size = state.width;
    this.#input = new Layer(input);
    this.#state = new DenseMatrix(state);
    const zeros = new Float64Array(this.size);
    this.#start = { hidden: zeros, cell: zeros, sum: zeros, next: new Map() };
  }

  /** Writes the last state, and the states pooled, into `output` from `offset` on. */
  read(words: number[], output: Float64Array, offset: number): void {
    if (this.#keptSteps > MOST_KEPT_STEPS) {
      this.#start.next.clear();
      this.#keptSteps = 0;
    }
    let step = this.#start;
    for (const word of words) step = remember(step.next, word, () => this.#advance(step, word));
    output.set(step.hidden, offset);
    const factor = 1 / Math.sqrt(words.length);
    for (let unit = 0; unit < this.size; unit++) output[offset + this.size + unit] = step.sum[unit]! * factor;
  }

  #advance(before: Step, word: number): Step {
    const { size } = this;
    const gates = remember(this.#gatesOfWord, word, () => {
      const vector = new Float64Array(this.vectors.width);
      this.vectors.addRow(word, vector);
      return this.#input.apply(vector);
    }).slice();
    if (before !== this.#start) this.#state.addProduct(before.hidden, gates);
    // The gates' own storage is no longer needed once each unit is done, so it takes the new state.
    for (let unit = 0; unit < size; unit++) {
      const cell = sigmoid(gates[size + unit]!) * before.cell[unit]! +
        sigmoid(gates[unit]!) * tanh(gates[2 * size + unit]!);
      const hidden = sigmoid(gates[3 * size + unit]!) * tanh(cell);
      gates[unit] = hidden;
      gates[size + unit] = cell;
      gates[2 * size + unit] = before.sum[unit]! + hidden;
    }
    this.#keptSteps++;
    return {
      hidden: gates.subarray(0, size),
      cell: gates.subarray(size, 2 * size),
      sum: gates.subarray(2 * size, 3 * size),
      next: new Map(),
    };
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
      lstm.read(indicesOf(words), input, offset);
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
