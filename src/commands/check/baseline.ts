import { Blocked } from "../../blocked.ts";
import { isRecord, parseJson } from "../../values.ts";

/** The findings and warnings of an earlier run. Lines play no part, so text may move. */
export class Baseline {
  readonly #known = new Set<string>();

  /** `text` is output of `--format json`. Throws `Blocked`, calling the file `label`, if it is anything else. */
  static parse(text: string, label: string): Baseline {
    const refusal = (fault: string): Blocked =>
      new Blocked(`${label} ${fault}. Make it from the output of: check --all --format json`);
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

  holds(subject: string, ruleOrCode: number | string, target: string): boolean {
    return this.#known.has(JSON.stringify([subject, ruleOrCode, target]));
  }

  /** Returns whether it is a verdict. */
  #add(verdict: unknown): boolean {
    if (!isRecord(verdict) || !verdict.verdict) return false;
    const items = [verdict.findings ?? [], verdict.warnings ?? []].flat();
    if (!items.every(isRecord)) return false;
    for (const item of items) this.#known.add(JSON.stringify([verdict.subject, item.rule ?? item.code, item.target]));
    return true;
  }
}
