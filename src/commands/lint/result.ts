import type { LintRun } from "../../linter/session.ts";
import type { Range } from "../../markdown/location.ts";
import type { Severity } from "../../rules/problem.ts";
import { plural } from "../../values.ts";

/** A run, with its counts. What a baseline holds is no error or warning. */
export interface Result extends LintRun {
  since?: string;
  summary: {
    files: number;
    errors: number;
    warnings: number;
    hints?: number;
    fixable: number;
    exempt: number;
    baselined?: number;
    stale_baseline_entries?: number;
    /** Absent where it is whole. */
    history?: "partial" | "none";
  };
}

export function resultOf(run: LintRun, since?: string): Result {
  const { baseline, history } = run;
  const fresh = run.problems.filter(({ isBaselined }) => !isBaselined);
  const countOf = (level: Severity): number => fresh.filter(({ severity }) => severity === level).length;
  const summary: Result["summary"] = {
    files: run.files,
    errors: countOf("error"),
    warnings: countOf("warning"),
    hints: countOf("hint") || undefined,
    fixable: fresh.filter(({ fix }) => fix).length,
    exempt: run.exempt,
    baselined: baseline && run.problems.length - fresh.length,
    stale_baseline_entries: run.isWhole ? baseline?.unusedCount : undefined,
    history: !history ? "none" : history.timeline.isPartial ? "partial" : undefined,
  };
  return { ...run, since, summary };
}

/** What the JSON and YAML formats print. */
export function fieldsOf({ problems, changes, summary }: Result): object {
  const placeOf = ({ start, end }: Range): object => ({
    line: start.line,
    column: start.column ?? 1,
    end_line: end.line,
    end_column: end.column ?? 1,
  });
  return {
    problems: problems.map(({ code, severity, evidence, path, range, target, message, quote, fix, isBaselined }) => ({
      code,
      severity,
      evidence,
      path,
      ...placeOf(range!),
      target,
      message,
      quote: quote?.text,
      fix: fix && { ...placeOf(fix.range), text: fix.text },
      baselined: isBaselined || undefined,
    })),
    changes,
    summary,
  };
}

/** "2 errors, 1 warning", and the counts that are not zero. */
export function countsOf({ summary }: Result): string {
  const extras = Object.entries({
    baselined: summary.baselined,
    "in the baseline and no longer found": summary.stale_baseline_entries,
    "exempt as declared or built in": summary.exempt,
  }).filter(([, count]) => count).map(([label, count]) => `${count} ${label}`);
  const hints = summary.hints ? [plural(summary.hints, "hint")] : [];
  return [plural(summary.errors, "error"), plural(summary.warnings, "warning"), ...hints, ...extras].join(", ");
}

/** One sentence for each change to a skill, and one for the edges. */
export function changesInWords({ changes }: Result, quote: (name: string) => string): string[] {
  if (!changes) return [];
  const { added, removed, renamed, edges_added, edges_removed } = changes;
  const moves = renamed.map(({ from, to, to_path }) =>
    from === to ? `Moved ${quote(from)} to ${quote(to_path)}.` : `Renamed ${quote(from)} to ${quote(to)}.`
  );
  const listed = (verb: string, skills: typeof added): string[] =>
    skills.length > 0 ? [`${verb} ${skills.map(({ name }) => quote(name)).join(", ")}.`] : [];
  const edges = `${plural(edges_added.length, "edge")} added, ${edges_removed.length} removed.`;
  return [
    ...listed("Added", added),
    ...listed("Removed", removed),
    ...moves,
    ...edges_added.length + edges_removed.length > 0 ? [edges] : [],
  ];
}
