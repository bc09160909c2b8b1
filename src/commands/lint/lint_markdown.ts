import { oneLine } from "../../report/safe_text.ts";
import type { ShowPath } from "../../report/text.ts";
import { plural } from "../../values.ts";
import { causesOf } from "./causes.ts";
import { changesInWords, countsOf, type Result } from "./result.ts";

/** These keep a summary within what a comment on a pull request may hold. */
const MOST_CAUSES = 25;
const MOST_PLACES = 5;
const MOST_EDGES = 30;
const HEADINGS = { error: "Error", warning: "Warning", hint: "Hint" };

/** A summary for a pull request. */
export function lintAsMarkdown(result: Result, showPath: ShowPath): string {
  const causes = causesOf(result.problems);
  const sections = causes.slice(0, MOST_CAUSES).map(({ severity, codes, title, remedy, places }) => {
    const items = places.slice(0, MOST_PLACES).map(({ problem: { path, range, quote, message } }) =>
      `- ${code(`${showPath(path!)}:${range!.start.line}`)}: ${remedy ? code(quote?.text ?? title) : prose(message)}`
    );
    return [
      `### ${HEADINGS[severity]}: ${prose(title)} (${codes.join(", ")})`,
      ...remedy ? [prose(remedy)] : [],
      [...items, ...more(places.length - MOST_PLACES, "place")].join("\n"),
    ].join("\n\n");
  });
  const edges = (["added", "removed"] as const).flatMap((how) =>
    (result.changes?.[`edges_${how}`] ?? []).map(({ source, type, target }) =>
      `  - ${how}: ${code(source)} ${type} ${code(target)}`
    )
  );
  const changes = [...changesInWords(result, code).map((line) => `- ${line}`), ...edges.slice(0, MOST_EDGES)];
  const scope = result.since === undefined ? "" : `, new since ${code(result.since)}`;
  return [
    `## Skill references: ${countsOf(result)}`,
    `Linted ${plural(result.summary.files, "file")}${scope}.`,
    ...sections,
    ...more(causes.length - MOST_CAUSES, "cause"),
    ...changes.length > 0 ? ["### Changes", changes.join("\n")] : [],
  ].join("\n\n") + "\n";
}

function more(count: number, noun: string): string[] {
  return count > 0 ? [`- and ${plural(count, `more ${noun}`)}`] : [];
}

function code(text: string): string {
  const marks = "`".repeat(1 + Math.max(0, ...(text.match(/`+/g) ?? []).map(({ length }) => length)));
  const space = marks.length > 1 ? " " : "";
  return marks + space + oneLine(text) + space + marks;
}

/** Nothing in it can be markup, or call on a user or an issue. */
function prose(text: string): string {
  return oneLine(text).replace(/[\\`*_[\]<>&|~$]/g, "\\$&").replace(/[@#]|:(?=\/\/)|(?<=www)\./g, "$&&#8203;");
}
