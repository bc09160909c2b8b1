import { Blocked } from "../blocked.ts";
import type { Range } from "../markdown/location.ts";
import { Source, type Span } from "../markdown/source.ts";
import { decode } from "../system/decode.ts";
import { countUpTo } from "../values.ts";

/** New text for some words of a file. It replaces at least one character. */
export interface Edit {
  path: string;
  range: Range;
  text: string;
}

/** What happens to one file. Paths are as `git apply` takes them. */
export interface FileChange {
  from: string;
  /** Absent where it is deleted. */
  to?: string;
  /** Absent where it only moves. */
  content?: Content;
  /** Git's, where it is a link that changes, or is deleted. */
  mode?: "100644" | "100755" | "120000";
}

/** A file's bytes, one character each, and what replaces some of them. The replacements are in order. */
export interface Content {
  bytes: string;
  replacements: Replacement[];
}

type Replacement = Span & { text: string };

const CONTEXT = 3;

/** The edits as changes to a file's bytes. No other byte changes, whatever its encoding and line ends. */
export function editedContent(file: Uint8Array, edits: Edit[]): Content {
  const [source, bytes] = [new Source(decode(file)), toBinary(file)];
  const isUtf16 = /^(?:\xff\xfe|\xfe\xff)/.test(bytes);
  const lineEnd = /\r\n?|\n/.exec(bytes.replaceAll("\0", ""))?.[0] ?? "\n";
  const inFileEncoding = (text: string): string => {
    const lines = text.replaceAll("\n", lineEnd);
    return isUtf16 ? toUtf16(lines, bytes[0] === "\xff") : toBinary(new TextEncoder().encode(lines));
  };
  const replacements: Replacement[] = [];
  let [inText, inBytes] = [0, 0];
  for (const { start, end, text } of spansOf(edits, source)) {
    // Decoding shifts offsets but keeps the order of words, so the nth of them in the text is the nth in the bytes.
    const words = source.text.slice(start, end);
    const old = inFileEncoding(words);
    let at = bytes.indexOf(old, inBytes);
    for (
      let seen = source.text.indexOf(words, inText);
      seen < start && at >= 0;
      seen = source.text.indexOf(words, seen + 1)
    ) {
      at = bytes.indexOf(old, at + 1);
    }
    if (at < 0) {
      const { path } = edits[0]!;
      throw new Blocked(
        `${path}:${
          source.place(start).line
        } has mixed line ends or bytes that are not UTF-8, so no patch can change it. Save it as UTF-8.`,
      );
    }
    replacements.push({ start: at, end: at + old.length, text: inFileEncoding(text) });
    [inText, inBytes] = [end, at + old.length];
  }
  return { bytes, replacements };
}

/** All of `before` replaced by `after`. */
export function replacedContent(before: Uint8Array, after: Uint8Array = new Uint8Array()): Content {
  return { bytes: toBinary(before), replacements: [{ start: 0, end: before.length, text: toBinary(after) }] };
}

/** A text with the edits made. */
export function editedText(text: string, edits: Edit[]): string {
  return replaced(text, { start: 0, end: text.length }, spansOf(edits, new Source(text)));
}

/** In order. Of two that overlap, the first holds. */
function spansOf(edits: Edit[], source: Source): Replacement[] {
  let reached = 0;
  return edits.map(({ range, text }) => ({ start: source.offset(range.start), end: source.offset(range.end), text }))
    .sort((a, b) => a.start - b.start).filter(({ start, end }) => start >= reached && (reached = end));
}

function replaced(text: string, { start, end }: Span, replacements: Replacement[]): string {
  const parts = replacements.map((each, index) =>
    text.slice(replacements[index - 1]?.end ?? start, each.start) + each.text
  );
  return parts.join("") + text.slice(replacements.at(-1)?.end ?? start, end);
}

/** One patch for `git apply`. */
export function toPatch(changes: FileChange[]): Uint8Array {
  return fromBinary(
    changes.map(({ from, to, content, mode }) => {
      const [a, b] = [quoted(`a/${from}`), quoted(`b/${to ?? from}`)];
      const hunks = content ? hunksOf(content) : "";
      if (!hunks && from === to) return "";
      const header = to === undefined
        ? `deleted file mode ${mode}\n`
        : (from === to ? "" : `rename from ${quoted(from)}\nrename to ${quoted(to)}\n`) +
          (mode ? `index 0000001..0000002 ${mode}\n` : "");
      return `diff --git ${a} ${b}\n${header}${
        hunks && `--- ${a}\n+++ ${to === undefined ? "/dev/null" : b}\n${hunks}`
      }`;
    }).join(""),
  );
}

function hunksOf({ bytes, replacements }: Content): string {
  const linesIn = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const marked = (mark: string, lines: string[]): string =>
    lines.map((line) => mark + (line.endsWith("\n") ? line : `${line}\n\\ No newline at end of file\n`)).join("");
  const lines = linesIn(bytes);
  const starts = [0];
  for (const line of lines) starts.push(starts.at(-1)! + line.length);
  const lineAt = (offset: number): number => countUpTo(starts, offset) - 1;
  // The runs of lines that change, from `start` up to `end`.
  const runs = joined(
    replacements.filter(({ start, end }) => end > start).map((each) => ({
      start: lineAt(each.start),
      end: lineAt(each.end - 1) + 1,
      each,
    })),
    0,
  )
    .map(({ start, end, parts }) => {
      const span = { start: starts[start]!, end: starts[end]! };
      return { start, end, now: linesIn(replaced(bytes, span, parts.map(({ each }) => each))) };
    }).filter(({ start, end, now }) => now.join("") !== lines.slice(start, end).join(""));
  let shift = 0;
  return joined(runs, 2 * CONTEXT).map(({ start, end, parts }) => {
    const [first, last] = [Math.max(0, start - CONTEXT), Math.min(lines.length, end + CONTEXT)];
    const body = parts.map((run, index) =>
      marked(" ", lines.slice(parts[index - 1]?.end ?? first, run.start)) +
      marked("-", lines.slice(run.start, run.end)) +
      marked("+", run.now)
    );
    const growth = parts.reduce((sum, run) => sum + run.now.length - (run.end - run.start), 0);
    const place = (from: number, count: number): string => `${count > 0 ? from + 1 : from},${count}`;
    const head = `@@ -${place(first, last - first)} +${place(first + shift, last - first + growth)} @@\n`;
    shift += growth;
    return head + body.join("") + marked(" ", lines.slice(end, last));
  }).join("");
}

/** Spans in order, gathered where at most `gap` lies between them. */
function joined<Part extends Span>(spans: Part[], gap: number): (Span & { parts: Part[] })[] {
  const groups: (Span & { parts: Part[] })[] = [];
  for (const span of spans) {
    const last = groups.at(-1);
    if (!last || span.start > last.end + gap) groups.push({ start: span.start, end: span.end, parts: [span] });
    else [last.end] = [span.end, last.parts.push(span)];
  }
  return groups;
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
