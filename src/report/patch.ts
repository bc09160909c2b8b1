import type { Range } from "../markdown/location.ts";
import { Source } from "../markdown/source.ts";
import { decode } from "../system/decode.ts";

/** New text for some words of one line of a file. */
export interface Edit {
  path: string;
  range: Range;
  text: string;
}

/** What happens to one file. Paths are as `git apply` takes them. */
export interface FileChange {
  from: string;
  to: string;
  /** Absent where it only moves. */
  content?: { before: Uint8Array; after: Uint8Array };
  isLink?: boolean;
}

const CONTEXT = 3;

/** A file's bytes with the edits made. No other byte changes, whatever its encoding and line ends. */
export function applyEdits(bytes: Uint8Array, edits: Edit[]): Uint8Array {
  const source = new Source(decode(bytes));
  const raw = toBinary(bytes);
  const inFileEncoding = (text: string): string =>
    raw.startsWith("\xff\xfe") || raw.startsWith("\xfe\xff")
      ? toUtf16(text, raw[0] === "\xff")
      : toBinary(new TextEncoder().encode(text));
  const spans = edits.map(({ range, text }) => ({
    start: source.offset(range.start),
    end: source.offset(range.end),
    text,
  }));
  let result = "";
  let [inText, inRaw] = [0, 0];
  for (const { start, end, text } of spans.sort((a, b) => a.start - b.start)) {
    if (start < inText) continue;
    // Decoding shifts offsets but keeps the order of words, so the nth of them in the text is the nth in the bytes.
    const words = source.text.slice(start, end);
    const old = inFileEncoding(words);
    let at = raw.indexOf(old, inRaw);
    for (
      let seen = source.text.indexOf(words, inText);
      seen < start && at >= 0;
      seen = source.text.indexOf(words, seen + 1)
    ) {
      at = raw.indexOf(old, at + 1);
    }
    if (at < 0) continue;
    result += raw.slice(inRaw, at) + inFileEncoding(text);
    [inText, inRaw] = [end, at + old.length];
  }
  return fromBinary(result + raw.slice(inRaw));
}

/** One patch for `git apply`. An edit keeps the number of lines, so they can be compared one by one. */
export function toPatch(changes: FileChange[]): Uint8Array {
  return fromBinary(
    changes.map(({ from, to, content, isLink }) => {
      const [a, b] = [quoted(`a/${from}`), quoted(`b/${to}`)];
      const hunks = content ? hunksOf(toBinary(content.before), toBinary(content.after)) : "";
      if (!hunks && from === to) return "";
      return `diff --git ${a} ${b}\n` + (from === to ? "" : `rename from ${quoted(from)}\nrename to ${quoted(to)}\n`) +
        (isLink ? "index 0000001..0000002 120000\n" : "") + (hunks && `--- ${a}\n+++ ${b}\n${hunks}`);
    }).join(""),
  );
}

function hunksOf(before: string, after: string): string {
  const [old, now] = [before.split(/(?<=\n)/), after.split(/(?<=\n)/)];
  const ranges: { start: number; end: number }[] = [];
  for (const index of old.keys()) {
    if (old[index] === now[index]) continue;
    const [start, end] = [Math.max(0, index - CONTEXT), Math.min(old.length, index + CONTEXT + 1)];
    if (start <= (ranges.at(-1)?.end ?? -1)) ranges.at(-1)!.end = end;
    else ranges.push({ start, end });
  }
  const marked = (mark: string, line: string): string =>
    mark + (line.endsWith("\n") ? line : `${line}\n\\ No newline at end of file\n`);
  return ranges.map(({ start, end }) => {
    const lines = old.slice(start, end).map((line, index) =>
      line === now[start + index] ? marked(" ", line) : marked("-", line) + marked("+", now[start + index]!)
    );
    return `@@ -${start + 1},${end - start} +${start + 1},${end - start} @@\n${lines.join("")}`;
  }).join("");
}

/** A path in git's C-style quotes, where it needs them. */
function quoted(path: string): string {
  if (/^[\w./+@-]+$/.test(path)) return path;
  const octal = (byte: string): string => `\\${byte.charCodeAt(0).toString(8).padStart(3, "0")}`;
  return `"${toBinary(new TextEncoder().encode(path)).replace(/[^ -~]|["\\]/g, octal)}"`;
}

/** A string with one character for each byte. */
function toBinary(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192) text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return text;
}

function fromBinary(text: string): Uint8Array {
  return Uint8Array.from(text, (byte) => byte.charCodeAt(0));
}

function toUtf16(text: string, isLittleEndian: boolean): string {
  return text.replace(/[^]/g, (unit) => {
    const bytes = [unit.charCodeAt(0) >> 8, unit.charCodeAt(0) & 255];
    return String.fromCharCode(...isLittleEndian ? bytes.reverse() : bytes);
  });
}
