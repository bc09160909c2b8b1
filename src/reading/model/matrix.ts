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

/** A matrix that is used whole, and often. Its rows are woven together by fours, which share each load of the input. */
export class DenseMatrix {
  readonly #woven: Float64Array;
  readonly #scale: number;

  constructor({ scale, width, bytes }: StoredMatrix) {
    const text = atob(bytes), rows = text.length / width, woven = new Float64Array(4 * Math.ceil(rows / 4) * width);
    for (let row = 0, from = 0; row < rows; row++) {
      for (let column = 0, to = (row & ~3) * width + (row & 3); column < width; column++, to += 4) {
        woven[to] = text.charCodeAt(from++) << 24 >> 24;
      }
    }
    this.#woven = woven;
    this.#scale = scale;
  }

  /** Adds the product of the matrix and `input` to `sums`. */
  addProduct(input: Float64Array, sums: Float64Array): void {
    const woven = this.#woven, scale = this.#scale, width = input.length, rows = sums.length;
    for (let row = 0, at = 0; row < rows; row += 4) {
      let a = 0, b = 0, c = 0, d = 0;
      for (let column = 0; column < width; column++, at = at + 4 | 0) {
        const value = input[column]!;
        a += woven[at]! * value;
        b += woven[at | 1]! * value;
        c += woven[at | 2]! * value;
        d += woven[at | 3]! * value;
      }
      sums[row]! += a * scale;
      if (row + 1 < rows) sums[row + 1]! += b * scale;
      if (row + 2 < rows) sums[row + 2]! += c * scale;
      if (row + 3 < rows) sums[row + 3]! += d * scale;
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
