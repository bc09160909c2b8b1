import { Blocked } from "../blocked.ts";
import { LIMITS } from "../limits.ts";
import { spell } from "../names.ts";
import { lossOf } from "../references/reference.ts";
import type { FileCache } from "../system/file_cache.ts";
import { resolve } from "../system/paths.ts";
import { isRecord, parseJson } from "../values.ts";
import { CONFIG_FILE } from "../workspace/layout.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { DEAD_NAME_CODES, NUMBERED_RULES } from "./check_rules.ts";
import type { Problem } from "./problem.ts";

const OF_DEAD_NAMES = [...DEAD_NAME_CODES, "unknown-agent", "agent-missing-skill", "dead-setting"];

/** The problems of an earlier run of `check` or `lint`. Lines play no part, so text may move. */
export class Baseline {
  readonly #known = new Set<string>();
  readonly #bySentence = new Map<string, string>();
  readonly #used = new Set<string>();

  /** Reads the output of `command` with `--format json`. Throws `Blocked` if it is anything else. */
  static read(files: FileCache, cwd: string, path: string, command: string): Baseline {
    const label = `The baseline ${path}`;
    const text = files.text(resolve(cwd, path), label, LIMITS.baselineBytes);
    const refusal = (fault: string): Blocked =>
      new Blocked(`${label} ${fault}. Make it from the output of: ${command} --format json`);
    if (text.trim() === "") throw refusal("is empty");
    const baseline = new Baseline();
    // A formatter may have spread each verdict, or an array of them, over many lines. It indents all but the first and last.
    const whole = parseJson(text);
    let line = 1;
    for (const part of whole ? [text] : text.split(/^(?=[{[])/m)) {
      for (const verdict of part.trim() ? [whole ?? parseJson(part)].flat() : []) {
        if (!baseline.#add(verdict)) throw refusal(`has no JSON verdict at line ${line}`);
      }
      for (let at = -1; (at = part.indexOf("\n", at + 1)) >= 0;) line++;
    }
    return baseline;
  }

  /** The one that the configuration names. It may be empty, as it is while the shell has it open to take a new run. */
  static configuredIn({ files, root, config: { baseline: path, lineOf } }: Workspace): Baseline | undefined {
    if (path === undefined) return undefined;
    const file = files.at(resolve(root, path));
    if (file.isAbsent) {
      const remedy = `Make it: skill-composition lint --format json > ${path}`;
      throw new Blocked(`The baseline ${path}, which ${CONFIG_FILE} names, does not exist.`, remedy).at(
        lineOf("baseline"),
      );
    }
    return file.kind === "file" && file.size === 0 ? new Baseline() : Baseline.read(files, root, path, "lint");
  }

  /** Marks the problems that it holds. */
  mark(problems: Problem[]): void {
    for (const problem of problems) {
      const { code, reference } = problem;
      // History may since have told why a name is dead. It is still the fault that was accepted.
      const isOldLoss = code === "removed-skill" && !lossOf(reference)!.isOfChange;
      problem.isBaselined = this.holds(problem) ||
        (isOldLoss &&
          OF_DEAD_NAMES.some((code) => this.holds({ ...problem, code, target: spell(reference!.written) })));
    }
  }

  /**
   * A later model may read the same sentence otherwise. So an entry for a dead name also holds once the name has a milder
   * code, and under any such code while its sentence stands.
   */
  holds({ path, code, target, quote }: Pick<Problem, "path" | "code" | "target" | "quote">): boolean {
    const codes = [code, ...DEAD_NAME_CODES.slice(0, Math.max(0, DEAD_NAME_CODES.indexOf(code)))];
    const key = codes.map((each) => JSON.stringify([path, each, target])).find((each) => this.#known.has(each)) ??
      (DEAD_NAME_CODES.includes(code) ? this.#bySentence.get(JSON.stringify([path, target, quote?.text])) : undefined);
    if (key) this.#used.add(key);
    return key !== undefined;
  }

  /** How many of its entries no problem has matched. */
  get unusedCount(): number {
    return this.#known.size - this.#used.size;
  }

  /** Returns whether it is a verdict, or an answer of `lint`. */
  #add(answer: unknown): boolean {
    if (!isRecord(answer) || !(answer.verdict || answer.problems)) return false;
    const items = [answer.findings ?? [], answer.warnings ?? [], answer.problems ?? []].flat();
    if (!items.every(isRecord)) return false;
    for (const { path = answer.subject, rule, code = NUMBERED_RULES[Number(rule) - 1]?.code, target, quote } of items) {
      const key = JSON.stringify([path, code, target]);
      this.#known.add(key);
      if (quote && DEAD_NAME_CODES.includes(code as string)) {
        this.#bySentence.set(JSON.stringify([path, target, quote]), key);
      }
    }
    return true;
  }
}
