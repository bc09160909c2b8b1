/**
 * Checks the references between agent skills. It needs read permission only.
 *
 * @module
 */
import { type CheckOptions, runCheck } from "./check/checker.ts";
import type { Verdict } from "./check/verdict.ts";

export type { CheckOptions } from "./check/checker.ts";
export type { Exemption, Explanation, Finding, Judgement, Refusal, Verdict, Warning } from "./check/verdict.ts";
export { exitCodeOf } from "./check/verdict.ts";

/** Judges one skill, given by name or path. Bad input gives a `blocked` verdict, and never throws. */
export async function check(subject: string, options: CheckOptions = {}): Promise<Verdict> {
  const { verdicts } = await runCheck([{ kind: "any", value: subject }], options);
  return asPrinted(verdicts[0]!);
}

/** Judges every catalog skill and every proposal, sorted by path. */
export async function checkAll(options: CheckOptions = {}): Promise<Verdict[]> {
  const { verdicts } = await runCheck([{ kind: "all" }], options);
  return verdicts.map(asPrinted);
}

/** The fields that `--format json` prints, and no others. */
function asPrinted(verdict: Verdict): Verdict {
  return JSON.parse(JSON.stringify(verdict));
}
