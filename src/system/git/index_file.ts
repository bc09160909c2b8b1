import type { GitFolder } from "./git_folder.ts";

/** One file of git's index. */
export interface IndexEntry {
  /** From the top. */
  path: string;
  mode: number;
  /** A sparse checkout leaves it off the disk. */
  isSkipped: boolean;
}

const [IS_EXTENDED, SKIPS_WORKTREE] = [0x4000, 0x4000];
const TEXT = new TextDecoder();

/** The tracked files. Throws `GitError`. */
export function indexEntries(git: GitFolder): IndexEntry[] {
  const own = readIndex(git, "index");
  if (!own.link) return own.entries;
  // A split index holds changes to a shared one: two bitmaps say which entries it deletes and replaces.
  const shared = /^0+$/.test(own.link.id) ? [] : readIndex(git, `sharedindex.${own.link.id}`).entries;
  const [deleted = [], replaced = []] = own.link.bitmaps;
  replaced.forEach((position, at) => shared[position] = { ...own.entries[at]!, path: shared[position]!.path });
  const isDeleted = new Set(deleted);
  return [...shared.filter((_, position) => !isDeleted.has(position)), ...own.entries.slice(replaced.length)];
}

/**
 * Each tracked file, and each folder above one, by its path from the top. The value says whether a sparse checkout leaves
 * out the file, or something in the folder. Throws `GitError`.
 */
export function trackedPaths(git: GitFolder): Map<string, boolean> {
  const paths = new Map<string, boolean>();
  for (let { path, isSkipped } of indexEntries(git)) {
    for (
      ;
      path && !(paths.has(path) && (paths.get(path) || !isSkipped));
      path = path.slice(0, Math.max(0, path.lastIndexOf("/")))
    ) {
      paths.set(path, isSkipped);
    }
  }
  return paths;
}

function readIndex(
  git: GitFolder,
  file: string,
): { entries: IndexEntry[]; link?: { id: string; bitmaps: number[][] } } {
  const [bytes, entries]: [Uint8Array | undefined, IndexEntry[]] = [git.bytes(file), []];
  const idLength = git.setting("extensions", "objectformat") === "sha256" ? 32 : 20;
  if (!bytes && file === "index") return { entries };
  return git.attempt(file, () => {
    const view = new DataView(bytes!.buffer, bytes!.byteOffset, bytes!.length);
    const wordAt = (start: number): string => TEXT.decode(bytes!.subarray(start, start + 4));
    if (wordAt(0) !== "DIRC") throw new RangeError();
    const sharesBeginnings = view.getUint32(4) === 4;
    let [name, at]: [Uint8Array, number] = [new Uint8Array(), 12];
    for (let left = view.getUint32(8); left > 0; left--) {
      const mode = view.getUint32(at + 24);
      const isExtended = (view.getUint16(at + 40 + idLength) & IS_EXTENDED) !== 0;
      const isSkipped = isExtended && (view.getUint16(at + 42 + idLength) & SKIPS_WORKTREE) !== 0;
      const start = at + 42 + idLength + (isExtended ? 2 : 0);
      const [dropped, from] = sharesBeginnings ? offsetAt(bytes!, start) : [name.length, start];
      const end = bytes!.indexOf(0, from);
      const rest = bytes!.subarray(from, end);
      name = dropped === name.length ? rest : Uint8Array.of(...name.subarray(0, name.length - dropped), ...rest);
      at = sharesBeginnings ? end + 1 : at + ((end - at + 8) & ~7);
      entries.push({ path: TEXT.decode(name).replace(/\/$/, ""), mode, isSkipped });
    }
    // Each extension is a word, a length and its data.
    while (at + 8 <= bytes!.length - idLength && wordAt(at) !== "link") at += 8 + view.getUint32(at + 4);
    if (at + 8 > bytes!.length - idLength) return { entries };
    const id = Array.from(bytes!.subarray(at + 8, at + 8 + idLength), (byte) => byte.toString(16).padStart(2, "0"))
      .join("");
    return { entries, link: { id, bitmaps: bitmapsIn(view, at + 8 + idLength, at + 8 + view.getUint32(at + 4)) } };
  });
}

/** The set bits of each EWAH bitmap. Its 64-bit words are markers, each with a run of equal words and a count of plain ones. */
function bitmapsIn(view: DataView, start: number, end: number): number[][] {
  const bitmaps: number[][] = [];
  for (let at = start; at < end; at += 4) {
    const [size, last, bits] = [view.getUint32(at), at + 8 + 8 * view.getUint32(at + 4), [] as number[]];
    let position = 0;
    for (at += 8; at < last;) {
      const marker = view.getBigUint64(at);
      const runEnd = position + 64 * Number(marker >> 1n & 0xffffffffn);
      for (; marker & 1n && position < Math.min(runEnd, size); position++) bits.push(position);
      [position, at] = [runEnd, at + 8];
      for (let left = Number(marker >> 33n); left > 0; left--, at += 8, position += 64) {
        const word = view.getBigUint64(at);
        for (let bit = 0; bit < 64; bit++) if (word >> BigInt(bit) & 1n) bits.push(position + bit);
      }
    }
    bitmaps.push(bits);
  }
  return bitmaps;
}

/** A number in git's encoding for offsets, and where it ends. */
export function offsetAt(bytes: Uint8Array, at: number): [value: number, end: number] {
  let value = bytes[at]! & 127;
  while (bytes[at++]! & 128) value = (value + 1) * 128 + (bytes[at]! & 127);
  return [value, at];
}
