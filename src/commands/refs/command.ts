import { UsageError } from "../../cli/arguments.ts";
import { type LibraryCommand, operandFromRoot, tell, wantsData } from "../../cli/library_command.ts";
import { styleFor } from "../../cli/presentation.ts";
import { compareText } from "../../names.ts";
import { ReferenceIndex } from "../../references/index.ts";
import { isEdge, isOfName, locationOfName, type Reference } from "../../references/reference.ts";
import { oneLine } from "../../report/safe_text.ts";
import { paint } from "../../report/text.ts";
import { plural, uniqueBy } from "../../values.ts";
import { operandOf } from "../../workspace/operand.ts";
import { needsOf } from "./needs.ts";

export const refsCommand: LibraryCommand = (graph, args, terminal) => {
  const name = args.operands[0]?.trim();
  if (!name || !/[\p{L}\p{N}]$|[/*:]$/u.test(name)) {
    throw new UsageError("refs needs a name or a path. Usage: skill-composition refs NAME");
  }
  const { workspace } = graph;
  const index = new ReferenceIndex(graph.prose);
  const { inventory } = index;
  const style = styleFor(terminal, workspace.root);
  const placeOf = (path: string, ...numbers: number[]): string =>
    paint(style, "frame", [oneLine(style.showPath(path)), ...numbers].join(":"));
  if (args.has("needs")) {
    const needs = needsOf(name, graph, index);
    if (wantsData(args)) return { output: { name, needs } };
    const lines = needs.map(({ name, missing, external, by, type, path, line }) =>
      `${oneLine(`${name}${missing ? " (missing)" : external ? " (external)" : ""}: ${by} ${type} it`)} at ${
        placeOf(path, line)
      }\n`
    );
    const counts = (["skill", "agent", "file"] as const).flatMap((kind) => {
      const count = needs.filter((need) => need.kind === kind).length;
      return count > 0 || kind === "skill" ? [plural(count, kind)] : [];
    });
    return { output: `${lines.join("")}${oneLine(name)} needs ${counts.join(", ")}.\n` };
  }
  for (const document of inventory.documents) graph.attempt(document.path, () => inventory.textOf(document));
  const reasonOf = (reference: Reference): string => {
    const { kind, owner } = inventory.documentAt(reference.location.path) ?? {};
    if (kind === "manifest") return "entry";
    if (!isOfName(reference)) return "mention";
    return reference.reason ?? (owner && owner.path === reference.target.onDisk?.path ? "own-usage" : "mention");
  };
  const references = index.toOperand(operandOf(operandFromRoot(workspace, terminal, name)[0]!, inventory)).map(
    (reference) => {
      const { path, range: { start, end }, quote } = locationOfName(reference);
      const said = isOfName(reference) && isEdge(reference)
        ? { edges: reference.edges, reason: undefined }
        : { reason: reasonOf(reference) };
      return { path, line: start.line, column: start.column!, end_column: end.column, ...said, quote: quote.text };
    },
  ).sort((a, b) => compareText(a.path, b.path) || a.line - b.line || a.column - b.column);
  const isUnknown = references.length === 0 && !workspace.catalog.names.has(name);
  const near = isUnknown ? workspace.namesNear(name).find(({ likeness }) => likeness === 1) : undefined;
  if (near) tell(terminal, `nothing is named ${name}. Did you mean ${near.name}?`);
  if (wantsData(args)) return { output: { name, references } };
  // A link has the name twice.
  const lines = uniqueBy(references, ({ path, line }) => `${path}:${line}`).map(({ path, line, column, ...said }) =>
    `${placeOf(path, line, column)}: ${said.edges?.join(", ") ?? said.reason}: ${oneLine(said.quote)}\n`
  );
  return { output: `${lines.join("")}${plural(lines.length, "reference")} to ${oneLine(name)}.\n` };
};
