import stringWidth from "string-width";
import { type Located, NAME_AT } from "../check/verdict.ts";
import { type Diagnostic, nameLength, type ShowPath } from "./diagnostics.ts";
import { oneLine } from "./safe_text.ts";

/** How text for people is to look. */
export interface Style {
  colour: boolean;
  columns: number;
  showPath: ShowPath;
}

const COLOURS = { error: "1;31", warning: "1;33", ok: "1;32", frame: "1;34", strong: "1" };
export type Colour = keyof typeof COLOURS;

/** Colours text, if the style has colour. */
export function paint({ colour }: Style, name: Colour, text: string): string {
  return colour ? `\x1b[${COLOURS[name]}m${text}\x1b[0m` : text;
}

/** A diagnostic in the manner of rustc: title, place, underlined quote, advice. */
export function renderDiagnostic(diagnostic: Diagnostic, style: Style): string {
  const { severity, code, title, advice, path, line, column, conflict, isBaselined } = diagnostic;
  const gutter = String(Math.max(line ?? 0, conflict?.line ?? 0)).length;
  const frame = (text: string, label = ""): string => paint(style, "frame", `${label.padStart(gutter)}${text}`);
  const quoteLines = (place: Partial<Located>): string[] =>
    underlined(place, style.columns - gutter - 3).map(({ text, isUnderline }, index) =>
      `${frame(" |", index === 0 ? String(place.line) : "")} ${isUnderline ? paint(style, severity, text) : text}`
    );
  const heading = `${paint(style, severity, `${severity}[${code}]`)}: ${paint(style, "strong", oneLine(title))}`;
  const place = path === undefined
    ? undefined
    : [oneLine(style.showPath(path)), line, column].filter(Boolean).join(":");
  return [
    heading + (isBaselined ? " (baselined)" : ""),
    ...place ? [`${frame("-->")} ${place}`] : [],
    ...diagnostic.quote ? [frame(" |"), ...quoteLines(diagnostic)] : [],
    ...conflict ? [frame(" |"), ...quoteLines(conflict)] : [],
    ...wrap(oneLine(advice), style.columns - gutter - 3).map((text, index) =>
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

function underlined(place: Partial<Located>, columns: number): { text: string; isUnderline?: boolean }[] {
  const { quote = "", [NAME_AT]: nameAt } = place;
  const before = oneLine(quote.slice(0, nameAt ?? 0));
  const [start, end] = [before.length, before.length + (nameAt === undefined ? 0 : nameLength(place))];
  let reached = 0;
  return wrap(before + oneLine(quote.slice(nameAt ?? 0)), columns).flatMap((text) => {
    const [from, to] = [Math.max(start - reached, 0), Math.min(end - reached, text.length)];
    reached += text.length;
    const underline = " ".repeat(widthOf(text.slice(0, from))) + "^".repeat(Math.max(0, to - from));
    return [{ text: text.trimEnd() }, ...to > from ? [{ text: underline, isUnderline: true }] : []];
  });
}
