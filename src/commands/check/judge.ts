import type { Analysis } from "../../analysis/analysis.ts";
import { isEdge, type Reference } from "../../analysis/references.ts";
import { LIMITS } from "../../limits.ts";
import type { Location } from "../../markdown/location.ts";
import { spell } from "../../names.ts";
import type { EdgeKind } from "../../reading/classes.ts";
import { NUMBERED_RULES, WARNING_RULES } from "../../rules/document_rules.ts";
import { compareProblems, type Problem } from "../../rules/problem.ts";
import { Remedies } from "../../rules/remedies.ts";
import { applyRules, type DocumentInput } from "../../rules/rule.ts";
import { ifAny, uniqueBy } from "../../values.ts";
import type { Document } from "../../workspace/document.ts";
import type { Baseline } from "../../rules/baseline.ts";
import type { Exemption, Explanation, Finding, Judgement, Located, Outcome, Warning } from "./verdict.ts";

type Found = Problem & Location & { reference: Reference };

/** The verdict on one skill: a view of the document rules that names each fault once. Throws `Blocked`. */
export function judge(analysis: Analysis, subject: Document, baseline?: Baseline): Outcome & { verdict: Judgement } {
  const { workspace, options: { removed = new Set(), explain } } = analysis;
  const references = analysis.referencesIn(subject);
  const input = { references, removed, remedies: new Remedies(workspace, subject, removed, LIMITS.nearNameSearches) };
  const failures = failuresOf(input);
  const warnings = warningsOf(input, failures);
  const spared = sparedFailures({ ...input, remedies: new Remedies(workspace, subject, removed, 0) }, failures);
  for (const found of [...failures, ...warnings]) {
    found.isBaselined = baseline?.holds(subject.path, found.code, found.target);
  }
  const targets = (kind: EdgeKind): string[] => [
    ...new Set(references.filter((each) => isEdge(each) && each.edges.includes(kind)).map(({ target }) => target)),
  ];
  const verdict: Judgement = {
    subject: subject.path,
    verdict: failures.length > 0 ? "composition_fail" : "composition_ok",
    catalog: workspace.catalog.isIndexed ? undefined : "discovered",
    content_sha256: undefined,
    invokes: targets("invokes"),
    forbids: targets("forbids"),
    requires: targets("requires"),
    findings: ifAny(failures.map(asFinding)),
    exempt: ifAny(spared),
    warnings: ifAny(warnings.map(asWarning)),
    mentions: explain ? references.map(explanationOf) : undefined,
  };
  const numbered = failures.map((found) => ({ ...found, code: `rule-${ruleNumber(found)}` }));
  return { verdict, problems: [...numbered, ...warnings].sort(compareProblems) };
}

/** 0 for a warning. */
function ruleNumber({ code }: Problem): number {
  return NUMBERED_RULES.findIndex((rule) => rule.code === code) + 1;
}

const keyOfFailure = ({ code, target }: Problem): string => `${code} ${target}`;

/** One for each rule and target, in file order. */
function failuresOf(input: DocumentInput): Found[] {
  return uniqueBy(applyRules(NUMBERED_RULES, input), keyOfFailure)
    .sort((a, b) => compareProblems({ ...a, code: "" }, { ...b, code: "" }));
}

/** Each name once, unless it fails rule 1; a removed name at every sentence. */
function warningsOf(input: DocumentInput, failures: Found[]): Found[] {
  const keyOf = ({ reference: { written, sentence } }: Found): string =>
    input.removed.has(written.name) ? `${written.name} ${sentence}` : spell(written);
  const missing = failures.filter((found) => ruleNumber(found) === 1);
  const failed = new Set(missing.map(keyOf));
  const repeats = input.removed.size === 0 ? [] : applyRules([NUMBERED_RULES[0]!], input)
    .filter(({ reference }) => input.removed.has(reference.written.name))
    .map((found): Found => ({ ...found, code: "unknown-mention", severity: "warning" }));
  const all = [...applyRules(WARNING_RULES, input), ...repeats].filter((found) => !failed.has(keyOf(found)));
  return uniqueBy(all, keyOf).sort(compareProblems);
}

/** The findings that there would be without exemptions, and are not. */
function sparedFailures(input: DocumentInput, failures: Found[]): Exemption[] {
  const exempt = new Map(
    input.references.filter(({ exemption }) => exemption).map((each) => [each.location.range, each]),
  );
  if (exempt.size === 0) return [];
  const references = input.references.map((each) => ({
    ...each,
    component: each.exemption === "alias" ? undefined : each.component,
    exemption: undefined,
  }));
  const standing = new Set(failures.map(keyOfFailure));
  const spared = failuresOf({ ...input, references }).filter((found) => !standing.has(keyOfFailure(found)))
    .flatMap(({ range, related }) => exempt.get(range) ?? (related && exempt.get(related.range)) ?? []);
  return uniqueBy(spared, ({ target }) => target)
    .map(({ target, exemption, location }) => ({ target, line: location.range.start.line, by: exemption! }));
}

function located({ range: { start }, quote }: Location): Located {
  return { line: start.line, column: start.column!, quote: quote!.text };
}

function asFinding(found: Found, index: number): Finding {
  return {
    id: `F${index + 1}`,
    rule: ruleNumber(found) as Finding["rule"],
    target: found.target!,
    ...located(found),
    conflict: found.related && located(found.related),
    remedy: found.message,
    baselined: found.isBaselined || undefined,
  };
}

function asWarning(found: Found): Warning {
  const { code, target, message, isBaselined } = found;
  return {
    code: code as Warning["code"],
    target: target!,
    ...located(found),
    remedy: message,
    baselined: isBaselined || undefined,
  };
}

function explanationOf(reference: Reference): Explanation {
  const { target, edges, reason, exemption, location, confidence, cues = [] } = reference;
  const hiddenBy = exemption === "not-skills" || exemption === "ignore-comment" ? exemption : undefined;
  const outcome = isEdge(reference) ? { edges: [...edges] } : { reason: reason ?? hiddenBy ?? "unsure" as const };
  return { name: target, ...located(location), ...outcome, confidence: Math.round(100 * confidence) / 100, cues };
}
