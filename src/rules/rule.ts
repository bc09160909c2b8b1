import type { Changes } from "../analysis/changes.ts";
import type { Reference } from "../analysis/references.ts";
import type { Location } from "../markdown/location.ts";
import type { Markdown } from "../markdown/markdown.ts";
import type { WrittenName } from "../names.ts";
import type { Document } from "../workspace/document.ts";
import type { Inventory } from "../workspace/inventory.ts";
import type { Problem, Severity } from "./problem.ts";
import type { Remedies } from "./remedies.ts";

/** What a rule says of one place. The rule supplies the code, and the severity unless this has its own. */
export type Violation = Location & Omit<Problem, "code" | "severity" | keyof Location> & { severity?: Severity };

/** One kind of fault. */
export interface Rule<Input, Found extends Violation = Violation> {
  code: string;
  severity: Severity;
  /** What the rule holds to, and why. */
  explanation: string;
  /** A repository that breaks it: each file's text by its path. */
  example: Record<string, string>;
  /** What the example needs on the command line. */
  exampleFlags?: string;
  check(input: Input): Found[];
}

/** One document, as the rules about references see it. */
export interface DocumentInput {
  references: Reference[];
  /** Names that are known to have been skills. */
  removed: ReadonlySet<string>;
  remedies: Remedies;
}

/** A rule that needs only one document and the catalog. */
export type DocumentRule = Rule<DocumentInput, Violation & { reference: Reference }>;

/** One document of a whole repository, as the rules of `lint` see it. */
export interface FileInput {
  document: Document;
  markdown: Markdown;
  inventory: Inventory;
  /** Whether the maintainer has spared a name at an offset. */
  isExempt(written: WrittenName, offset: number): boolean;
  changes?: Changes;
}

/** The problems that some rules find, rule by rule. */
export function applyRules<Input, Found extends Violation>(
  rules: Rule<Input, Found>[],
  input: Input,
): (Found & Problem)[] {
  return rules.flatMap(({ code, severity, check }) =>
    check(input).map((found) => ({ ...found, code, severity: found.severity ?? severity }))
  );
}

/** The part of a violation that a reference gives. */
export function at(
  reference: Reference,
  target: string,
  predicate: string,
): Omit<Violation, "message"> & { reference: Reference } {
  return { ...reference.location, reference, target, name: reference.written.name, title: `${target} ${predicate}` };
}
