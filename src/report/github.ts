import { type Problem, titleOf } from "../rules/problem.ts";
import { escapeUnsafe } from "./safe_text.ts";
import type { ShowPath } from "./text.ts";

/** GitHub workflow annotations, one a line. What a baseline holds is a notice. */
export function toAnnotations(problems: Problem[], showPath: ShowPath): string {
  return problems.map((problem) => {
    const { severity, code, message, path, range, quote, related, isBaselined } = problem;
    const properties = Object.entries({
      file: path && showPath(path),
      line: range?.start.line,
      col: range?.start.column,
      endColumn: range?.end.column,
      title: `${code}: ${titleOf(problem)}`,
    }).filter(([, value]) => value !== undefined).map(([key, value]) => `${key}=${escapeProperty(String(value))}`);
    // A run's log shows the message alone.
    const place = path ? `${showPath(path)}${range ? `:${range.start.line}` : ""}: ` : "";
    const lines = [place + message, quote?.text, related && `Line ${related.range.start.line}: ${related.quote.text}`];
    return `::${isBaselined || severity === "hint" ? "notice" : severity} ${properties.join(",")}::${
      escapeData(lines.filter(Boolean).join("\n"))
    }\n`;
  }).join("");
}

function escapeData(text: string): string {
  return escapeUnsafe(text.replaceAll("%", "%25").replaceAll("\r", "%0D").replaceAll("\n", "%0A"));
}

function escapeProperty(text: string): string {
  return escapeData(text).replaceAll(":", "%3A").replaceAll(",", "%2C");
}
