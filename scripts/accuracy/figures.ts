import { EDGE_KINDS } from "../../src/reading/classify.ts";
import type { Tally } from "./score.ts";

/** The measures in which less is better. */
const COSTS = ["false failures", "unsure warnings", "blocked"];

/** The measures of docs/accuracy.md, by the names that its table gives them. */
export function figuresOf(tally: Tally): Record<string, number> {
  const share = (part: number, whole: number): number => whole === 0 ? 0 : Math.round(1000 * part / whole) / 1000;
  const sum = (outcome: string, kinds: readonly string[]): number =>
    kinds.reduce((total, kind) => total + tally.count(`${kind} ${outcome}`), 0);
  const against = (fault: string, kinds: readonly string[]): number =>
    share(sum("right", kinds), sum("right", kinds) + sum(fault, kinds));
  return {
    precision: against("wrong", EDGE_KINDS),
    recall: against("missed", EDGE_KINDS),
    ...Object.fromEntries(EDGE_KINDS.map((kind) => [`recall of ${kind}`, against("missed", [kind])])),
    "deletions caught": share(tally.count("caught"), tally.count("deleted")),
    "deletions reported": share(tally.count("reported"), tally.count("deleted")),
    "false failures": tally.count("false failures"),
    "unsure warnings": tally.count("unsure"),
    blocked: tally.count("blocked"),
  };
}

/** The figures that are worse than those in the first column of figures of a Markdown page. */
export function dropsFrom(page: string, figures: Record<string, number>): string[] {
  return Object.entries(figures).flatMap(([name, value]) => {
    const stated = new RegExp(`^\\| ${name} +\\| ([\\d.]+)`, "im").exec(page)?.[1];
    if (stated === undefined) return [`${name} is not stated`];
    const isWorse = COSTS.includes(name) ? value > Number(stated) : value < Number(stated);
    return isWorse ? [`${name} is ${value}, and was ${stated}`] : [];
  });
}
