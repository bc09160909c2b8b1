import type { Problem } from "../audit/problem.ts";
import type { Diagnostic } from "../report/diagnostics.ts";
import { paint, renderDiagnostic } from "../report/text.ts";
import { plural } from "../values.ts";
import type { Arguments } from "./arguments.ts";
import { type Answer, wantsData } from "./library_command.ts";
import { renderForCi, styleFor } from "./presentation.ts";
import type { Terminal } from "./terminal.ts";

/** What `audit` or `chain` found. */
export interface Findings {
  problems: Problem[];
  root: string;
  verdict?: string;
}

/** The problems in the format that was asked for, with their exit code. */
export async function problemsAnswer(
  { problems, root, verdict }: Findings,
  args: Arguments,
  terminal: Terminal,
): Promise<Answer> {
  const errors = problems.filter(({ severity }) => severity === "error").length;
  const exitCode = errors > 0 || (args.has("strict") && problems.length > 0) ? 1 : 0;
  if (wantsData(args)) return { output: { verdict, problems }, exitCode };
  const diagnostics = problems.map(({ message, ...problem }): Diagnostic => ({
    ...problem,
    title: problem.code.replaceAll("-", " "),
    advice: message,
  }));
  if (args.format === "github" || args.format === "sarif") {
    return { output: await renderForCi(args.format, diagnostics, root), exitCode };
  }
  const style = styleFor(terminal, root);
  const counts = paint(
    style,
    errors > 0 ? "error" : "ok",
    `${plural(errors, "error")}, ${plural(problems.length - errors, "warning")}`,
  );
  const details = diagnostics.map((diagnostic) => renderDiagnostic(diagnostic, style)).join("");
  return { output: `${details}${verdict ?? args.command}: ${counts}.\n`, exitCode };
}
