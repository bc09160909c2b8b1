import type { EdgeKind } from "../extract/classify.ts";
import type { Library } from "../library/library.ts";
import type { ReadSkill } from "../library/read_skill.ts";
import { spell } from "../names.ts";
import { uniqueBy } from "../values.ts";
import { isEdge, type ResolvedReference, resolveReferences } from "./references.ts";
import { Remedies } from "./remedies.ts";
import { type Breach, breachesOf } from "./rules.ts";
import type { Exemption, Explanation, Finding, Judgement, Warning } from "./verdict.ts";
import { concernsOf } from "./warnings.ts";

/** How to judge a subject. */
export interface JudgeOptions {
  explain: boolean;
  honoursExemptions: boolean;
  removed: ReadonlySet<string>;
  /** The package hash, where it was asked for. */
  hash?: string;
}

/** Applies rules 1 to 3 to a skill that has been read. */
export function judge(library: Library, subject: ReadSkill, options: JudgeOptions): Judgement {
  const { removed } = options;
  const references = resolveReferences(library, subject, options.honoursExemptions).map((reference) =>
    // A skill that is about to go may still be on disk.
    removed.has(reference.mention.name) ? { ...reference, skill: undefined, elsewhere: undefined } : reference
  );
  const edges = references.filter(isEdge);
  const breaches = breachesOf(edges, ({ skill, exemption }) => skill !== undefined || exemption === "external");
  const remedies = new Remedies(library, subject.path, removed);
  const targets = (kind: EdgeKind): string[] => [
    ...new Set(edges.filter((edge) => edge.edges.includes(kind)).map(({ target }) => target)),
  ];
  const findings = breaches.map((breach, index): Finding => ({
    id: `F${index + 1}`,
    rule: breach.rule,
    target: breach.reference.target,
    ...breach.reference.locate(),
    conflict: breach.conflict?.locate(),
    remedy: remedies.forBreach(breach),
  }));
  const warnings = concernsOf(references, breaches, removed).map(({ code, reference }): Warning => ({
    code,
    target: spell(reference.mention),
    ...reference.locate(),
    remedy: remedies.forWarning(code, reference),
  }));
  const ifAny = <T>(items: T[]): T[] | undefined => items.length > 0 ? items : undefined;
  return {
    subject: subject.path,
    verdict: findings.length > 0 ? "composition_fail" : "composition_ok",
    catalog: library.catalog.isIndexed ? undefined : "discovered",
    content_sha256: options.hash,
    invokes: targets("invokes"),
    forbids: targets("forbids"),
    requires: targets("requires"),
    findings: ifAny(findings),
    exempt: ifAny(sparedFindings(references, breaches)),
    warnings: ifAny(warnings),
    mentions: options.explain ? references.map(explanationOf) : undefined,
  };
}

/** The findings that there would be without exemptions, and are not. */
function sparedFindings(references: ResolvedReference[], breaches: Breach[]): Exemption[] {
  if (!references.some(({ exemption }) => exemption)) return [];
  const keyOf = ({ rule, reference }: Breach): string => `${rule} ${reference.target}`;
  const standing = new Set(breaches.map(keyOf));
  const edges = references.filter(({ edges, isInDoubt }) => edges.length > 0 && !isInDoubt);
  const spared = breachesOf(edges, ({ skill }) => skill !== undefined).filter((breach) => !standing.has(keyOf(breach)))
    .map(({ reference, conflict }) => reference.exemption ? reference : conflict!);
  return uniqueBy(spared, ({ target }) => target)
    .map(({ target, exemption, locate }) => ({ target, line: locate().line, by: exemption! }));
}

function explanationOf(reference: ResolvedReference): Explanation {
  const { target, edges, reason, exemption } = reference;
  const outcome = isEdge(reference) ? { edges: [...edges] } : { reason: reason ?? exemption ?? "unsure" as const };
  return { name: target, ...reference.locate(), ...outcome };
}
