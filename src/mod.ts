/**
 * Checks the references between agent skills. It needs read permission only.
 *
 * @module
 */
import { Checker, type CheckOptions, type Input } from "./commands/check/checker.ts";
import type { Verdict } from "./commands/check/verdict.ts";
import { DISK } from "./system/disk.ts";
import { FileCache } from "./system/file_cache.ts";

export type { CheckOptions } from "./commands/check/checker.ts";
export type {
  Exemption,
  Explanation,
  Finding,
  Judgement,
  Refusal,
  Verdict,
  Warning,
} from "./commands/check/verdict.ts";
export { exitCodeOf } from "./commands/check/verdict.ts";

/** Judges one skill, given by name or path. Bad input gives a `blocked` verdict, and never throws. */
export async function check(subject: string, options: CheckOptions = {}): Promise<Verdict> {
  return (await verdictsOn({ kind: "any", value: subject }, options))[0]!;
}

/** Judges every catalog skill and every proposal, sorted by path. */
export async function checkAll(options: CheckOptions = {}): Promise<Verdict[]> {
  return await verdictsOn({ kind: "all" }, options);
}

/** The fields that `--format json` prints, and no others. */
async function verdictsOn(input: Input, options: CheckOptions): Promise<Verdict[]> {
  const { outcomes } = await new Checker(new FileCache(DISK), [input], options).run();
  return outcomes.map(({ verdict }) => JSON.parse(JSON.stringify(verdict)));
}
