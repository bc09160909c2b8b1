import { Analysis } from "../../analysis/analysis.ts";
import { placesMeaning } from "../../analysis/places.ts";
import { UsageError } from "../../cli/arguments.ts";
import { type LibraryCommand, wantsData } from "../../cli/library_command.ts";
import { styleFor } from "../../cli/presentation.ts";
import { compareText, splitPrefix } from "../../names.ts";
import { oneLine } from "../../report/safe_text.ts";
import { paint } from "../../report/text.ts";
import { plural, uniqueBy } from "../../values.ts";
import { Inventory } from "../../workspace/inventory.ts";
import { needsOf } from "./needs.ts";

export const refsCommand: LibraryCommand = (graph, args, terminal) => {
  const name = args.operands[0]?.trim();
  if (!name || !/[\p{L}\p{N}]$|\/$/u.test(name)) {
    throw new UsageError("refs needs a skill's name. Usage: skill-composition refs NAME");
  }
  const { workspace } = graph;
  const inventory = new Inventory(workspace);
  const style = styleFor(terminal, workspace.root);
  const placeOf = (path: string, ...numbers: number[]): string =>
    paint(style, "frame", [oneLine(style.showPath(path)), ...numbers].join(":"));
  if (args.has("needs")) {
    const needs = needsOf(name, graph, inventory);
    if (wantsData(args)) return { output: { name, needs } };
    const lines = needs.map(({ name, missing, external, by, type, path, line }) =>
      `${oneLine(`${name}${missing ? " (missing)" : external ? " (external)" : ""}: ${by} ${type} it`)} at ${
        placeOf(path, line)
      }\n`
    );
    return { output: `${lines.join("")}${oneLine(name)} needs ${plural(needs.length, "skill")}.\n` };
  }
  const bare = splitPrefix(name.replace(/^[/$]/, "")).name;
  const removed = new Set(workspace.catalog.names.has(bare) ? [] : [bare]);
  for (const document of inventory.documents) graph.attempt(document.path, () => inventory.textOf(document));
  const references = placesMeaning(name, new Analysis(workspace, { removed }, true), inventory)
    .map(({ location: { path, range: { start, end }, quote }, edges, reason }) => ({
      path,
      line: start.line,
      column: start.column!,
      end_column: end.column,
      edges,
      reason,
      quote: quote.text,
    })).sort((a, b) => compareText(a.path, b.path) || a.line - b.line || a.column - b.column);
  if (wantsData(args)) return { output: { name, references } };
  // A link has the name twice.
  const lines = uniqueBy(references, ({ path, line }) => `${path}:${line}`).map((
    { path, line, column, edges, reason, quote },
  ) => `${placeOf(path, line, column)}: ${edges?.join(", ") ?? reason}: ${oneLine(quote)}\n`);
  return { output: `${lines.join("")}${plural(lines.length, "reference")} to ${oneLine(name)}.\n` };
};
