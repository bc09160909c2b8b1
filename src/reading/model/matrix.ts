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
  readonly #weights: Float32Array;
  readonly #scale: number;

  constructor({ scale, bytes }: StoredMatrix) {
    this.#weights = new Float32Array(new Int8Array(unpack(bytes)));
    this.#scale = scale;
  }

  /** Adds the product of the matrix and `input` to `sums`. Four rows at a time share each load of the input. */
  addProduct(input: Float64Array, sums: Float64Array): void {
    const weights = this.#weights, scale = this.#scale, width = input.length, rows = weights.length / width;
    let row = 0;
    for (; row + 4 <= rows; row += 4) {
      let a = 0, b = 0, c = 0, d = 0;
      for (let column = 0, at = row * width; column < width; column++, at++) {
        const value = input[column]!;
        a += weights[at]! * value;
        b += weights[at + width]! * value;
        c += weights[at + 2 * width]! * value;
        d += weights[at + 3 * width]! * value;
      }
      sums[row]! += a * scale;
      sums[row + 1]! += b * scale;
      sums[row + 2]! += c * scale;
      sums[row + 3]! += d * scale;
    }
    for (; row < rows; row++) {
      for (let column = 0; column < width; column++) {
        sums[row]! += weights[row * width + column]! * input[column]! * scale;
      }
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
