import type { Chain } from "../graph/chain.ts";
import type { SkillGraph } from "../graph/skill_graph.ts";
import type { Location } from "../markdown/location.ts";
import {
  type Evidence,
  nameOf,
  type NameReference,
  type Page,
  type Reference,
  type Site,
} from "../references/reference.ts";
import type { Document } from "../workspace/document.ts";
import type { Installation } from "../workspace/installation.ts";
import type { Inventory } from "../workspace/inventory.ts";
import type { Problem, Severity } from "./problem.ts";
import type { Remedies } from "./remedies.ts";

/** What a rule says of one place. The rule supplies the code, and the severity and evidence unless this has its own. */
export type Violation = Location & Omit<Problem, "code" | "severity" | keyof Location> & { severity?: Severity };

/** What a rule can look at. `lint` and the editor give all of these, and each other command the one that is its own. */
export interface Inputs {
  /** For `check`: the skills that one document's sentences name. */
  onStatements: {
    document: Document;
    references: NameReference[];
    /** Those of the other files in a skill's folder, which `check` does not read. */
    supporting?: NameReference[];
    /** Names that the maintainer says were skills. */
    removed?: ReadonlySet<string>;
    remedies: Remedies;
    /** An index closes the catalog, so that each finding of `check` stands in `lint`. */
    isIndexed?: boolean;
  };
  /** For `audit`. */
  onGraph: SkillGraph;
  /** For `chain`. */
  onChain: Chain;
  /** Every reference of one document. */
  onReferences: Site & { references: Reference[]; installation: Installation };
  /** The form of one document. */
  onPage: Page & Site & { installation: Installation };
  onRepository: { graph: SkillGraph; inventory: Inventory };
}

/** One kind of fault, with a method for each of the `Inputs` that it looks at. */
export type Rule = { [Method in keyof Inputs]?: (input: Inputs[Method]) => Violation[] } & {
  code: string;
  severity: Severity;
  evidence: Evidence;
  /** `lint` runs it only where the configuration asks for it. */
  isOffByDefault?: true;
  /** What the rule holds to, and why. */
  explanation: string;
  /** A repository that breaks it: each file's text by its path. */
  example: Record<string, string>;
  /** Its symbolic links: what each holds, by its path. */
  exampleLinks?: Record<string, string>;
  /** The files that differed in the last commit. */
  exampleBefore?: Record<string, string>;
  /** What the example needs on the command line. */
  exampleFlags?: string;
};

/** The one driver: the problems that some rules find in an input, rule by rule. */
export function runRules<Method extends keyof Inputs>(rules: Rule[], method: Method, input: Inputs[Method]): Problem[] {
  return rules.flatMap((rule) => {
    const check = rule[method] as ((input: Inputs[Method]) => Violation[]) | undefined;
    return (check?.(input) ?? []).map((found) => ({
      ...found,
      code: rule.code,
      severity: found.severity ?? rule.severity,
      evidence: found.evidence ?? rule.evidence,
    }));
  });
}

/** The part of a violation that a reference gives. Its title is the target followed by `predicate`. */
export function at(reference: Reference, predicate: string, target = nameOf(reference)): Omit<Violation, "message"> {
  return { ...reference.location, reference, target, name: reference.written.name, title: `${target} ${predicate}` };
}

/** The title, message and cause of a fault that one remedy settles wherever it stands. */
export function caused(title: string, remedy: string): Pick<Violation, "title" | "message" | "cause"> {
  return { title, message: `${title}. ${remedy}`, cause: { title, remedy } };
}
