import type { EdgeKind, Reason } from "../../reading/classes.ts";
import type { Problem } from "../../rules/problem.ts";
import type { PassedOver } from "../../workspace/catalog/catalog.ts";
import type { Provider } from "../../workspace/resolution.ts";

/** A name's place in the subject, with the sentence around it. */
export interface Located {
  line: number;
  column: number;
  quote: string;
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

/** A finding that was spared, and by what. */
export interface Exemption {
  target: string;
  line: number;
  by: "external" | "not-skills" | "ignore-comment" | Provider;
}

/** One skill reference, with its edges or the reason that it has none. */
export interface Explanation extends Located {
  name: string;
  edges?: EdgeKind[];
  reason?: Reason | Exemption["by"] | "unsure";
  /** How likely it is, from 0 to 1, that the name is a skill's and has these edges, or none. */
  confidence: number;
  /** What weighed most, in words. */
  cues: string[];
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
  /** The files that could not be used, and so may make a name resolve wrongly. */
  passed_over?: PassedOver[];
}

/** The verdict where no judgement was possible. */
export interface Refusal {
  subject?: string;
  verdict: "blocked";
  catalog?: "discovered";
  missing: string[];
}

export type Verdict = Judgement | Refusal;

/** A verdict, with its faults as the formats for people and for CI take them. */
export interface Outcome {
  verdict: Verdict;
  problems: Problem[];
}

/** The exit code for some verdicts: the highest that any of them earns. */
export function exitCodeOf(verdicts: readonly Verdict[], isStrict = false): 0 | 1 | 2 {
  if (verdicts.some(({ verdict }) => verdict === "blocked")) return 2;
  const counts = (items?: { baselined?: true }[]): boolean => items?.some(({ baselined }) => !baselined) ?? false;
  const fails = ({ findings, warnings, passed_over }: Judgement): boolean =>
    counts(findings) || (isStrict && (counts(warnings) || passed_over !== undefined));
  return (verdicts as Judgement[]).some(fails) ? 1 : 0;
}
