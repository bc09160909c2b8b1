import { Blocked } from "../blocked.ts";
import { isRecord, parseJson } from "../values.ts";
import type { Finding, Judgement, Warning } from "./verdict.ts";

/** The findings and warnings of an earlier run. Lines play no part, so text may move. */
export class Baseline {
  readonly #known = new Set<string>();

  /** `text` is output of `--format json`. Throws `Blocked`, calling the file `label`, if it is anything else. */
  constructor(readonly text: string, label: string) {
    const refuse = (fault: string): never => {
      throw new Blocked(`${label} ${fault}. Make it from the output of: check --all --format json`);
    };
    if (text.trim() === "") refuse("is empty");
    // A formatter may have spread a lone verdict, or an array of them, over many lines.
    const whole = parseJson(text);
    const verdicts = whole ? [whole].flat() : text.split("\n").map((line) => line.trim() ? parseJson(line) : null);
    verdicts.forEach((verdict, index) => {
      if (verdict === null) return;
      const items = isRecord(verdict) && verdict.verdict
        ? [verdict.findings ?? [], verdict.warnings ?? []].flat()
        : [undefined];
      for (const item of items) {
        if (!isRecord(item)) refuse(`has no JSON verdict at line ${index + 1}`);
        this.#known.add(keyOf((verdict as Judgement).subject, item as unknown as Finding));
      }
    });
  }

  /** Marks what the baseline already holds. */
  mark({ subject, findings = [], warnings = [] }: Judgement): void {
    for (const item of [...findings, ...warnings]) if (this.#known.has(keyOf(subject, item))) item.baselined = true;
  }
}

function keyOf(subject: string, item: Finding | Warning): string {
  return JSON.stringify([subject, "rule" in item ? item.rule : item.code, item.target]);
}
