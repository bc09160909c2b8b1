import type * as lsp from "vscode-languageserver";
import type { Problem } from "../rules/problem.ts";
import type { Abilities } from "./abilities.ts";
import { corrections } from "./fixes/corrections.ts";
import { declarations, listing } from "./fixes/declarations.ts";
import type { QuickFix } from "./fixes/quick_fix.ts";
import type { ProjectFile } from "./project_file.ts";

const MOST_PROBLEMS = 20;

/** The ways to settle the problems in a range. */
export function codeActions(
  file: ProjectFile,
  { range }: lsp.CodeActionParams,
  abilities: Abilities,
): lsp.CodeAction[] {
  const positions = file.positions();
  const [from, to] = [positions.offset(range.start), positions.offset(range.end)];
  const onLines = file.project.problemsAt(file.path).filter((problem) =>
    problem.range!.start.line - 1 <= range.end.line && problem.range!.end.line - 1 >= range.start.line
  );
  const touched = onLines.filter((problem) =>
    positions.source.offset(problem.range!.start) <= to && positions.source.offset(problem.range!.end) >= from
  );
  return (touched.length > 0 ? touched : onLines).slice(0, MOST_PROBLEMS).flatMap((problem) =>
    fixesOf(file, problem, abilities)
      .map((action) => ({ ...action, kind: "quickfix", diagnostics: [file.diagnosticOf(problem)] }))
  );
}

function fixesOf(file: ProjectFile, problem: Problem, abilities: Abilities): QuickFix[] {
  // A skill that only lacks its entry is neither mistyped nor from outside.
  return listing(file, problem, abilities) ??
    [...corrections(file, problem, abilities), ...declarations(file, problem, abilities)];
}
