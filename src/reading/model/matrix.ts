/** Signed bytes in base64, row by row, and the scale that makes weights of them. */
export interface StoredMatrix {
  scale: number;
  width: number;
  bytes: string;
}

/** A matrix that is read in place. Few of its rows are ever needed, and unpacking all would slow every start. */
export class Matrix {
  readonly width: number;
  readonly #bytes: string;
  readonly #scale: number;

  constructor({ scale, width, bytes }: StoredMatrix) {
    this.width = width;
    this.#bytes = atob(bytes);
    this.#scale = scale;
  }

  /** Adds `factor` times a row to `sums`, from `offset` on. */
  addRow(row: number, sums: Float64Array, factor = 1, offset = 0): void {
    const [bytes, width, scale] = [this.#bytes, this.width, this.#scale * factor];
    for (let column = 0, at = row * width; column < width; column++, at++) {
      sums[offset + column]! += (bytes.charCodeAt(at) << 24 >> 24) * scale;
    }
  }
}

/** A matrix that is used whole, and often. */
export class DenseMatrix {
  readonly #weights: Int8Array;
  readonly #scale: number;

  constructor({ scale, bytes }: StoredMatrix) {
    this.#weights = new Int8Array(unpack(bytes));
    this.#scale = scale;
  }

  /** Adds the product of the matrix and `input` to `sums`. The width must be a multiple of 4. */
  addProduct(input: Float64Array, sums: Float64Array): void {
    const weights = this.#weights;
    const width = input.length;
    for (let row = 0, at = 0; row < sums.length; row++) {
      let a = 0, b = 0, c = 0, d = 0;
      for (let column = 0; column < width; column += 4, at += 4) {
        a += weights[at]! * input[column]!;
        b += weights[at + 1]! * input[column + 1]!;
        c += weights[at + 2]! * input[column + 2]!;
        d += weights[at + 3]! * input[column + 3]!;
      }
      sums[row]! += (a + b + c + d) * this.#scale;
    }
  }
}

/** The bytes of a base64 text. */
export function unpack(base64: string): ArrayBuffer {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes.buffer;
}
