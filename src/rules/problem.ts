import type { Blocked } from "../blocked.ts";
import type { Reader } from "../hosts/host.ts";
import { lineOf, type Location, type Range } from "../markdown/location.ts";
import { compareText } from "../names.ts";
import type { Evidence, Reference } from "../references/reference.ts";
import type { PassedOver } from "../workspace/catalog/catalog.ts";

/** The gravest first. Only `lint` and the editor give hints. */
export const SEVERITIES = ["error", "warning", "hint"] as const;
export type Severity = typeof SEVERITIES[number];

/** An edit in a problem's file. */
export interface Fix {
  range: Range;
  text: string;
}

/** One fault, as every command and format knows it. It lacks a place only where nothing could be read. */
export interface Problem extends Partial<Location> {
  code: string;
  /** As a rule gives it, this is the most that the fault deserves. For `lint`, `severityOf` then weighs the evidence. */
  severity: Severity;
  /** Absent where no rule gave the problem. */
  evidence?: Evidence;
  /** For the evidence of a host: those on which the thing is lost. The default is those that load its file. */
  hosts?: Reader[];
  /** The evidence is of a kind that is too often wrong to warn of. */
  isUnsure?: boolean;
  /** What is wrong, in a few words. The default is the code's own. */
  title?: string;
  /** The cause, and what to do. */
  message: string;
  /** The name that it is about. */
  target?: string;
  reference?: Reference;
  /** The other half of a contradiction. */
  related?: Required<Location>;
  /** Set where the right text is certain. */
  fix?: Fix;
  /** What the message takes to be meant, written out for the place, where that is not certain. */
  guess?: string;
  /** The skill that it is about, where `target` is a path or has a prefix. */
  name?: string;
  /** All the skills that it is about, where `target` is only one of them. */
  involves?: string[];
  /** What it has in common with other problems, which one remedy settles. What `isElsewhere` needs one line of configuration. */
  cause?: { title: string; remedy: string; isElsewhere?: boolean };
  /** It is a warning at most, whatever the configuration says. */
  isMinor?: boolean;
  /** Where nothing could be read: the file to mend. */
  culprit?: string;
  isBaselined?: boolean;
}

/** The problem of an input on which no verdict is possible. */
export function blockedProblem({ message, culprit }: Blocked, path?: string): Problem {
  return { code: "blocked", severity: "error", title: "no verdict is possible", message, path, culprit };
}

/** The warning about a file that could not be used. */
export function passedOverProblem({ path, message }: PassedOver): Problem {
  return { code: "passed-over", severity: "warning", message, path };
}

export function titleOf({ title, code }: Problem): string {
  return title ?? code.replaceAll("-", " ");
}

/** Orders by place. */
export function compareProblems(a: Problem, b: Problem): number {
  const [first, second] = [a.range?.start, b.range?.start];
  return compareText(a.path ?? "", b.path ?? "") || (first?.line ?? 0) - (second?.line ?? 0) ||
    (first?.column ?? 0) - (second?.column ?? 0) || compareText(a.code, b.code);
}

/** The problem by its line alone, as `audit` and `chain` give it. */
export function byLine({ code, severity, message, path, range }: Problem): Problem {
  return { code, severity, message, ...lineOf(path!, range!.start.line) };
}

/** Orders the gravest first. */
export function bySeverity(a: Pick<Problem, "severity">, b: Pick<Problem, "severity">): number {
  return SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity);
}
