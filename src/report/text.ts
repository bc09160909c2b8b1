import stringWidth from "string-width";
import type { Quote } from "../markdown/location.ts";
import { type Problem, titleOf } from "../rules/problem.ts";
import { oneLine } from "./safe_text.ts";

/** Turns a path from the root into the one to show. */
export type ShowPath = (path: string) => string;

/** How text for people is to look. */
export interface Style {
  colour: boolean;
  columns: number;
  showPath: ShowPath;
}

const COLOURS = { error: "1;31", warning: "1;33", hint: "1;36", ok: "1;32", frame: "1;34", strong: "1" };
export type Colour = keyof typeof COLOURS;

/** Colours text, if the style has colour. */
export function paint({ colour }: Style, name: Colour, text: string): string {
  return colour ? `\x1b[${COLOURS[name]}m${text}\x1b[0m` : text;
}

/** A problem in the manner of rustc: title, place, underlined quote, advice. */
export function renderProblem(problem: Problem, style: Style): string {
  const { severity, code, message, path, range, quote, related, isBaselined } = problem;
  const gutter = String(Math.max(range?.start.line ?? 0, related?.range.start.line ?? 0)).length;
  const frame = (text: string, label = ""): string => paint(style, "frame", `${label.padStart(gutter)}${text}`);
  const quoteLines = (quoted: Quote, line: number): string[] =>
    underlined(quoted, style.columns - gutter - 3).map(({ text, isUnderline }, index) =>
      `${frame(" |", index === 0 ? String(line) : "")} ${isUnderline ? paint(style, severity, text) : text}`
    );
  const heading = `${paint(style, severity, `${severity}[${code}]`)}: ${
    paint(style, "strong", oneLine(titleOf(problem)))
  }`;
  const place = path === undefined
    ? undefined
    : [oneLine(style.showPath(path)), range?.start.line, range?.start.column].filter(Boolean).join(":");
  return [
    heading + (isBaselined ? " (baselined)" : ""),
    ...place ? [`${frame("-->")} ${place}`] : [],
    ...quote ? [frame(" |"), ...quoteLines(quote, range!.start.line)] : [],
    ...related ? [frame(" |"), ...quoteLines(related.quote, related.range.start.line)] : [],
    ...wrap(oneLine(message), style.columns - gutter - 3).map((text, index) =>
      `${frame(index === 0 ? " =" : " |")} ${text.trimEnd()}`
    ),
    "",
  ].join("\n") + "\n";
}

/** Breaks text at spaces, or inside a word that is too wide. The lines, joined, are the text. */
export function wrap(text: string, columns: number): string[] {
  const room = Math.max(columns, 20);
  const lines = [""];
  let used = 0;
  for (const word of text.match(/[^ ]+ *| +/g) ?? []) {
    for (const piece of widthOf(word.trimEnd()) > room && !/^[!-~]+ *$/.test(word) ? [...word] : [word]) {
      if (used > 0 && used + widthOf(piece.trimEnd()) > room) [used] = [0, lines.push("")];
      lines[lines.length - 1] += piece;
      used += widthOf(piece);
    }
  }
  return lines;
}

function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : stringWidth(text);
}

function underlined({ text: quote, marked }: Quote, columns: number): { text: string; isUnderline?: boolean }[] {
  const before = oneLine(quote.slice(0, marked.start));
  const [start, end] = [before.length, before.length + marked.end - marked.start];
  let reached = 0;
  return wrap(before + oneLine(quote.slice(marked.start)), columns).flatMap((text) => {
    const [from, to] = [Math.max(start - reached, 0), Math.min(end - reached, text.length)];
    reached += text.length;
    const underline = " ".repeat(widthOf(text.slice(0, from))) + "^".repeat(Math.max(0, to - from));
    return [{ text: text.trimEnd() }, ...to > from ? [{ text: underline, isUnderline: true }] : []];
  });
}
