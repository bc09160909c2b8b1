import type { EdgeKind, Reason } from "../extract/classify.ts";

/** The key of where a name begins in its quote. It serves underlining, and as a symbol is never printed. */
export const NAME_AT: unique symbol = Symbol("nameAt");

/** A name's place in the subject, with the sentence around it. */
export interface Located {
  line: number;
  column: number;
  quote: string;
  [NAME_AT]?: number;
}

/** A broken rule. */
export interface Finding extends Located {
  id: string;
  rule: 1 | 2 | 3;
  target: string;
  /** For rule 2, the other sentence. */
  conflict?: Located;
  remedy: string;
  baselined?: true;
}

/** Something that a maintainer wants to hear of, and that fails no rule. */
export interface Warning extends Located {
  code: "unknown-mention" | "unsure-reference" | "wrong-prefix";
  target: string;
  remedy: string;
  baselined?: true;
}

/** A finding that the maintainer has spared. */
export interface Exemption {
  target: string;
  line: number;
  by: "external" | "not-skills" | "ignore-comment";
}

/** One skill reference, with its edges or the reason that it has none. */
export interface Explanation extends Located {
  name: string;
  edges?: EdgeKind[];
  reason?: Reason | Exemption["by"] | "unsure";
}

/** The verdict on a subject that could be read. */
export interface Judgement {
  subject: string;
  verdict: "composition_ok" | "composition_fail";
  catalog?: "discovered";
  content_sha256?: string;
  invokes: string[];
  forbids: string[];
  requires: string[];
  findings?: Finding[];
  exempt?: Exemption[];
  warnings?: Warning[];
  mentions?: Explanation[];
}

/** The verdict where no judgement was possible. */
export interface Refusal {
  subject?: string;
  verdict: "blocked";
  catalog?: "discovered";
  missing: string[];
}

export type Verdict = Judgement | Refusal;

/** The exit code for some verdicts: the highest that any of them earns. */
export function exitCodeOf(verdicts: readonly Verdict[], isStrict = false): 0 | 1 | 2 {
  if (verdicts.some(({ verdict }) => verdict === "blocked")) return 2;
  const counts = (items?: { baselined?: true }[]): boolean => items?.some(({ baselined }) => !baselined) ?? false;
  return (verdicts as Judgement[]).some(({ findings, warnings }) => counts(findings) || (isStrict && counts(warnings)))
    ? 1
    : 0;
}
