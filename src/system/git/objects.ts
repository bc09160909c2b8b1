// Git's object store. The libraries for it load a pack whole, and one commit needs a few kilobytes of it.
import { Buffer } from "node:buffer";
import { inflateSync } from "node:zlib";
import { lazy, remember } from "../../values.ts";
import { resolve } from "../paths.ts";
import type { GitFolder } from "./git_folder.ts";
import { offsetAt } from "./index_file.ts";

export interface GitObject {
  type: string;
  bytes: Buffer;
}

const TYPES = ["", "commit", "tree", "blob", "tag"];
const [DELTA_BY_OFFSET, DELTA_BY_ID] = [6, 7];
/** Where a pack's index has its ids: after its header, and a count for each first byte. */
const IDS = 8 + 4 * 256;
const MOST_STORES = 32;
const [PAGE_BYTES, MOST_PAGES] = [16 * 1024, 256];
/** An object's type and size, and its base's offset or id. */
const LONGEST_HEAD = 32;
const MOST_CACHED_BYTES = 8 * 1024 * 1024;

/** Loose and packed objects, borrowed ones included. Each method throws `GitError` where a file is damaged. */
export class ObjectStore {
  /** A store that is borrowed from may borrow in its turn. */
  readonly #folders = lazy(() => {
    const folders = new Set([this.git.pathOf("objects")]);
    for (const folder of folders) {
      const borrowed = this.git.text(`${folder}/info/alternates`).split("\n").filter((line) => /^[^#]/.test(line));
      for (const each of folders.size < MOST_STORES ? borrowed : []) folders.add(resolve(folder, each));
    }
    return [...folders];
  });
  /** As git does, it passes over an index that has no pack. macOS leaves a `._` file beside each of the two. */
  readonly #packs = lazy(() =>
    this.#folders().flatMap((folder) => {
      const names = this.git.names(`${folder}/pack`);
      return names.filter((name) => /^[^.].*\.idx$/.test(name) && names.includes(name.replace(/idx$/, "pack")))
        .map((name) => new Pack(this.git, `${folder}/pack/${name.slice(0, -4)}`, this));
    })
  );

  constructor(private readonly git: GitFolder) {}

  /** `undefined` if it was not fetched. */
  read(id: string): GitObject | undefined {
    for (const pack of this.#packs()) {
      const [found] = pack.find(id);
      if (found) return pack.read(found.position);
    }
    for (const path of this.#folders().map((folder) => `${folder}/${id.slice(0, 2)}/${id.slice(2)}`)) {
      const stored = this.git.bytes(path);
      if (!stored) continue;
      const whole = this.git.attempt(path, () => inflateSync(stored));
      return { type: whole.toString("latin1", 0, whole.indexOf(" ")), bytes: whole.subarray(whole.indexOf(0) + 1) };
    }
  }

  /** The ids that begin so. */
  expand(prefix: string): string[] {
    const head = prefix.slice(0, 2);
    const loose = this.#folders().flatMap((folder) => this.git.names(`${folder}/${head}`)).map((rest) => head + rest);
    const packed = this.#packs().flatMap((pack) => pack.find(prefix)).map(({ id }) => id);
    return [...new Set([...loose.filter((id) => id.startsWith(prefix)), ...packed])];
  }
}

class Pack {
  readonly #index: Buffer;
  readonly #count: number;
  /** Deltas of one file share their bases. */
  readonly #cache = new Map<number, GitObject>();
  #cachedBytes = 0;
  readonly #pages = new Map<number, Buffer>();

  constructor(private readonly git: GitFolder, private readonly path: string, private readonly store: ObjectStore) {
    const { buffer, byteOffset, length } = git.bytes(`${path}.idx`) ?? new Uint8Array();
    this.#index = Buffer.from(buffer, byteOffset, length);
    this.#count = git.attempt(`${path}.idx`, () => {
      const count = this.#index.readUInt32BE(IDS - 4);
      if (this.#index.readUInt32BE(4) !== 2 || this.#index.length < IDS + 28 * count) throw new RangeError();
      return count;
    });
  }

  /** The first two objects whose ids begin with a prefix. */
  find(prefix: string): { id: string; position: number }[] {
    const idAt = (position: number): string =>
      this.#index.toString("hex", IDS + 20 * position, IDS + 20 * position + 20);
    // Most steps are settled by the first four bytes, with no text made.
    const head = parseInt(prefix.slice(0, 8).padEnd(8, "0"), 16);
    let [low, high] = [0, this.#count];
    while (low < high) {
      const middle = (low + high) >> 1;
      const order = this.#index.readUInt32BE(IDS + 20 * middle) - head;
      if (order < 0 || (order === 0 && idAt(middle) < prefix)) low = middle + 1;
      else high = middle;
    }
    return (prefix.length < 40 ? [low, low + 1] : [low]).filter((position) => position < this.#count)
      .map((position) => ({ id: idAt(position), position })).filter(({ id }) => id.startsWith(prefix));
  }

  read(position: number): GitObject {
    const offset = this.#offsetOf(position);
    return this.#cache.get(offset) ?? this.git.attempt(`${this.path}.pack`, (path) => this.#objectAt(path, offset));
  }

  /** Objects of one kind and age lie side by side, so they are read by the page. */
  #bytesAt(path: string, start: number, end: number): Buffer {
    const read = (from: number, length: number): Buffer =>
      Buffer.from(this.git.system.readRange!(path, from, length)!.buffer);
    const page = start - start % PAGE_BYTES;
    if (end > page + PAGE_BYTES) return read(start, end - start);
    if (this.#pages.size > MOST_PAGES) this.#pages.clear();
    return remember(this.#pages, page, () => read(page, PAGE_BYTES)).subarray(start - page, end - page);
  }

  #offsetOf(position: number): number {
    const short = this.#index.readUInt32BE(IDS + 24 * this.#count + 4 * position);
    return short < 2 ** 31
      ? short
      : Number(this.#index.readBigUInt64BE(IDS + 28 * this.#count + 8 * (short - 2 ** 31)));
  }

  #objectAt(path: string, offset: number): GitObject {
    if (this.#cache.has(offset)) return this.#cache.get(offset)!;
    const entry = this.#bytesAt(path, offset, offset + LONGEST_HEAD);
    const [type, start] = [entry[0]! >> 4 & 7, entry.findIndex((byte) => byte < 128) + 1];
    const [distance, afterOffset] = offsetAt(entry, start);
    const size = entry.subarray(1, start).reduce(
      (sum, byte, at) => sum + (byte & 127) * 2 ** (4 + 7 * at),
      entry[0]! & 15,
    );
    // Where an object ends is not written, but zlib stops there. Without its size, each would get a buffer of 16 kB.
    const inflated = (from: number): Buffer =>
      inflateSync(this.#bytesAt(path, offset + from, offset + from + size + (size >> 2) + 64), {
        chunkSize: Math.min(size + 64, PAGE_BYTES),
      });
    const object = type === DELTA_BY_OFFSET
      ? applyDelta(this.#objectAt(path, offset - distance), inflated(afterOffset))
      : type === DELTA_BY_ID
      ? applyDelta(this.store.read(entry.toString("hex", start, start + 20))!, inflated(start + 20))
      : { type: TYPES[type]!, bytes: inflated(start) };
    if ((this.#cachedBytes += object.bytes.length) > MOST_CACHED_BYTES) this.#cachedBytes = (this.#cache.clear(), 0);
    this.#cache.set(offset, object);
    return object;
  }
}

/** A delta is two sizes, and then orders to copy a part of the base or to insert the bytes that follow. */
function applyDelta({ type, bytes: base }: GitObject, delta: Buffer): GitObject {
  const parts: Uint8Array[] = [];
  let at = 0;
  for (let sizes = 0; sizes < 2; at++) if (delta.readUInt8(at) < 128) sizes++;
  /** A number of which only the bytes that `bits` marks are written. */
  const packed = (bits: number): number =>
    [0, 1, 2, 3].reduce((sum, place) => bits >> place & 1 ? sum + delta[at++]! * 256 ** place : sum, 0);
  while (at < delta.length) {
    const order = delta[at++]!;
    const from = order < 128 ? at : packed(order & 15);
    parts.push(
      order < 128 ? delta.subarray(from, at += order) : base.subarray(from, from + (packed(order >> 4 & 7) || 65536)),
    );
  }
  return { type, bytes: Buffer.concat(parts) };
}
