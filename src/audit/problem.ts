import { compareText } from "../names.ts";

/** A fault that `audit` or `chain` reports. */
export interface Problem {
  code: string;
  severity: "error" | "warning";
  path: string;
  line: number;
  /** What is wrong, and what to do. */
  message: string;
}

/** A problem at a place. */
export function problemAt(
  { path, line }: Pick<Problem, "path" | "line">,
  severity: Problem["severity"],
  code: string,
  message: string,
): Problem {
  return { code, severity, path, line, message };
}

/** The problems by place. */
export function sortProblems(problems: Problem[]): Problem[] {
  return problems.sort((a, b) => compareText(a.path, b.path) || a.line - b.line || compareText(a.code, b.code));
}
