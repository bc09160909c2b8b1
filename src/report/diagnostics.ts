import { type Finding, type Located, NAME_AT, type Verdict, type Warning } from "../check/verdict.ts";

/** One thing to tell a person about, in the terms that the text, GitHub and SARIF formats share. */
export interface Diagnostic extends Partial<Located> {
  severity: "error" | "warning";
  code: string;
  /** What is wrong, in a few words. */
  title: string;
  /** The cause, and what to do. */
  advice: string;
  /** From the root. */
  path?: string;
  /** The name that `line` and `column` point at. */
  target?: string;
  /** The other sentence of a contradiction. */
  conflict?: Located;
  isBaselined?: boolean;
}

/** Turns a path from the root into the one to show. */
export type ShowPath = (path: string) => string;

const TITLES: Record<Finding["rule"] | Warning["code"], string> = {
  1: "is not in the catalog",
  2: "is both invoked and forbidden",
  3: "invokes itself",
  "unknown-mention": "is mentioned, and is not in the catalog",
  "unsure-reference": "may be a missing skill",
  "wrong-prefix": "has the wrong plugin prefix",
};

/** A verdict's findings and warnings in file order, or why it is blocked. */
export function diagnosticsOf(verdict: Verdict): Diagnostic[] {
  const path = verdict.subject;
  if (verdict.verdict === "blocked") {
    return [{
      severity: "error",
      code: "blocked",
      title: "no verdict is possible",
      advice: verdict.missing.join(" "),
      path,
    }];
  }
  return [...verdict.findings ?? [], ...verdict.warnings ?? []].map((item): Diagnostic => ({
    ...item,
    severity: "rule" in item ? "error" : "warning",
    code: "rule" in item ? `rule-${item.rule}` : item.code,
    title: `${item.target} ${TITLES["rule" in item ? item.rule : item.code]}`,
    advice: item.remedy,
    path,
    isBaselined: item.baselined,
  })).sort((a, b) => a.line! - b.line! || a.column! - b.column!);
}

/** How many characters of the quote are the name as it is written. */
export function nameLength({ quote = "", [NAME_AT]: nameAt = 0 }: Partial<Located>): number {
  return /^[a-z0-9]+(?:[-:\u2010\u2011][a-z0-9]+)*/.exec(quote.slice(nameAt))?.[0].length ?? 1;
}
