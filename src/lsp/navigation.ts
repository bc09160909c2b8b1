import type * as lsp from "vscode-languageserver";
import { isEdge, isOfName, locationOfName, type NameReference } from "../references/reference.ts";
import { operandOf } from "../workspace/operand.ts";
import { descriptionAt } from "./descriptions.ts";
import type { ProjectFile } from "./project_file.ts";
import { symbolAt } from "./symbol.ts";

/** The file of the skill or the path at a position. On a folder of a path, it is the file that the whole path leads to. */
export function definition(file: ProjectFile, { position }: lsp.DefinitionParams): lsp.Location | null {
  const { component, reference } = symbolAt(file, position) ?? {};
  const { inventory } = file.linter;
  const goal = reference?.means === "path"
    ? reference.target.route!.path
    : reference?.means === "task"
    ? reference.target.holder
    : undefined;
  const found = component?.path ?? inventory.componentAt(goal)?.path ?? goal;
  const top = { line: 0, character: 0 };
  return found && inventory.workspace.at(found).kind === "file"
    ? { uri: file.other(found).uri, range: { start: top, end: top } }
    : null;
}

/** What `refs` lists for the skill or the path at a position. */
export function references(file: ProjectFile, { position, context }: lsp.ReferenceParams): lsp.Location[] | null {
  const symbol = symbolAt(file, position);
  if (!symbol) return null;
  return file.linter.index.toOperand(operandOf(symbol.operand, file.linter.inventory))
    .filter(({ syntax }) => context?.includeDeclaration !== false || syntax !== "definition")
    .map((reference) => file.locate(locationOfName(reference)));
}

/** The skill's description, and how this sentence was read. It is plain text, since a skill's author wrote part of it. */
export function hover(file: ProjectFile, { position }: lsp.HoverParams): lsp.Hover | null {
  const symbol = symbolAt(file, position);
  if (!symbol || !isOfName(symbol.reference)) return null;
  const [{ component, operand, range }, reference] = [symbol, symbol.reference];
  const absence = reference.exemption ? `exempt by ${reference.exemption}` : "not in the catalog";
  const paragraphs = [
    component ? `${component.name}: ${component.kind} at ${component.path}` : `${operand}: ${absence}`,
    component && descriptionAt(file.linter.inventory.workspace, component),
    reference.reading && readingInWords(reference),
  ];
  return {
    contents: { kind: "plaintext", value: paragraphs.filter(Boolean).join("\n\n") },
    range,
  };
}

function readingInWords(reference: NameReference): string {
  const { edges, reason, exemption } = reference;
  const { confidence, cues = [] } = reference.reading!;
  const outcome = isEdge(reference) ? edges.join(" and ") : `no edge (${reason ?? exemption ?? "unsure"})`;
  return `Read as: ${[outcome, `confidence ${confidence.toFixed(2)}`, ...cues].join("; ")}.`;
}
