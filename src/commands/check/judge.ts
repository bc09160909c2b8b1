import type { ProseCache } from "../../references/prose_cache.ts";
import { isEdge, nameOf, type NameReference } from "../../references/reference.ts";
import { LIMITS } from "../../limits.ts";
import type { Location } from "../../markdown/location.ts";
import { spell } from "../../names.ts";
import type { EdgeKind } from "../../reading/classes.ts";
import { CHECK_RULES, NUMBERED_RULES } from "../../rules/check_rules.ts";
import { compareProblems, type Problem } from "../../rules/problem.ts";
import { Remedies } from "../../rules/remedies.ts";
import { type Inputs, runRules } from "../../rules/rule.ts";
import { ifAny, uniqueBy } from "../../values.ts";
import type { Document } from "../../workspace/document.ts";
import type { Baseline } from "../../rules/baseline.ts";
import type { Exemption, Explanation, Finding, Judgement, Located, Outcome, Warning } from "./verdict.ts";

type Found = Omit<Problem, "reference"> & Location & { reference: NameReference };
type Input = Inputs["onStatements"];

/** The verdict on one skill: the problems of `CHECK_RULES`, with each fault named once. Throws `Blocked`. */
export function judge(prose: ProseCache, subject: Document, baseline?: Baseline): Outcome & { verdict: Judgement } {
  const { workspace, options: { removed = new Set(), explain } } = prose;
  const references = prose.referencesIn(subject);
  const input = {
    document: subject,
    references,
    removed,
    remedies: new Remedies(workspace, subject, removed, LIMITS.nearNameSearches),
  };
  const problems = runRules(CHECK_RULES, "onStatements", input) as Found[];
  const failures = failuresAmong(problems);
  const warnings = warningsAmong(problems, failures, removed);
  const spared = sparedFailures({ ...input, remedies: new Remedies(workspace, subject, removed, 0) }, failures);
  for (const found of [...failures, ...warnings]) {
    found.isBaselined = baseline?.holds({ ...found, path: subject.path });
  }
  const targets = (kind: EdgeKind): string[] => [
    ...new Set(references.filter((each) => isEdge(each) && each.edges.includes(kind)).map(nameOf)),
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
function failuresAmong(problems: Found[]): Found[] {
  return uniqueBy(problems.filter(ruleNumber), keyOfFailure)
    .sort((a, b) => compareProblems({ ...a, code: "" }, { ...b, code: "" }));
}

/** Each name once, unless it fails rule 1; a removed name at every sentence. */
function warningsAmong(problems: Found[], failures: Found[], removed: ReadonlySet<string>): Found[] {
  const keyOf = ({ reference: { written, sentence } }: Found): string =>
    removed.has(written.name) ? `${written.name} ${sentence!.start}` : spell(written);
  const failed = new Set(failures.filter((found) => ruleNumber(found) === 1).map(keyOf));
  const repeats = problems.filter((found) => ruleNumber(found) === 1 && removed.has(found.reference.written.name))
    .map((found): Found => ({ ...found, code: "unknown-mention", severity: "warning" }));
  const all = [...problems.filter((found) => !ruleNumber(found)), ...repeats].filter((found) =>
    !failed.has(keyOf(found))
  );
  return uniqueBy(all, keyOf).sort(compareProblems);
}

/** The findings that there would be without exemptions, and are not. */
function sparedFailures(input: Input, failures: Found[]): Exemption[] {
  const exempt = new Map(input.references.filter((each) => each.exemption).map((each) => [each.location.range, each]));
  if (exempt.size === 0) return [];
  const references = input.references.map((each): NameReference => {
    const isProvided = each.target.provider !== undefined && !each.target.isSelf;
    return { ...each, target: isProvided ? { kind: "nothing" } : each.target, exemption: undefined };
  });
  const standing = new Set(failures.map(keyOfFailure));
  const unspared = failuresAmong(runRules(NUMBERED_RULES, "onStatements", { ...input, references }) as Found[]);
  const spared = unspared.filter((found) => !standing.has(keyOfFailure(found)))
    .flatMap(({ range, related }) => exempt.get(range) ?? (related && exempt.get(related.range)) ?? []);
  return uniqueBy(spared, nameOf)
    .map((each) => ({ target: nameOf(each), line: each.location.range.start.line, by: each.exemption! }));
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

function explanationOf(reference: NameReference): Explanation {
  const { edges, reason, exemption, location } = reference;
  const { confidence, cues = [] } = reference.reading!;
  const hiddenBy = exemption === "not-skills" || exemption === "ignore-comment" ? exemption : undefined;
  const outcome = isEdge(reference) ? { edges: [...edges] } : { reason: reason ?? hiddenBy ?? "unsure" as const };
  return {
    name: nameOf(reference),
    ...located(location),
    ...outcome,
    confidence: Math.round(100 * confidence) / 100,
    cues,
  };
}
