import type { Analysis } from "../analysis/analysis.ts";
import { listedSkills } from "../analysis/listed_skills.ts";
import type { Reference } from "../analysis/references.ts";
import { Blocked, orBlocked } from "../blocked.ts";
import { LIMITS } from "../limits.ts";
import { locateInLine } from "../markdown/location.ts";
import { spell } from "../names.ts";
import { conflict } from "../rules/conflict.ts";
import { WARNING_RULES } from "../rules/document_rules.ts";
import { missingTarget } from "../rules/missing_target.ts";
import { notShipped } from "../rules/not_shipped.ts";
import type { Problem } from "../rules/problem.ts";
import { Remedies } from "../rules/remedies.ts";
import { applyRules, type FileInput } from "../rules/rule.ts";
import { selfCall } from "../rules/self_call.ts";
import { credibleAmong } from "./credibility.ts";

/** For a sentence of another file to contradict the `SKILL.md`. */
const LEAST_CONFIDENCE = 0.9;

/** What the rules of `check` find in a document of any kind. Throws `Blocked`. */
export function referenceProblems(input: FileInput, analysis: Analysis): Problem[] {
  const { document, inventory } = input;
  const { workspace } = analysis;
  const isSkill = document.kind === "skill";
  const references = [
    ...listedReferences(input),
    ...credibleAmong(analysis.referencesIn(document), input),
  ];
  const remedies = new Remedies(workspace, document, new Set(), LIMITS.nearNameSearches);
  const given = { references, removed: new Set<string>(), remedies, document, workspace };
  const dead = applyRules([missingTarget, ...WARNING_RULES], given)
    .map(({ reference, ...problem }) => ({ ...problem, cause: remedies.causeOf(reference, problem.message) }));
  const supporting = (isSkill ? inventory.supportingFilesOf(document.owner!) : []).flatMap((each) => {
    const found = orBlocked(() => analysis.referencesIn(each));
    return found instanceof Blocked
      ? []
      : found.filter((reference) => bindsItsSkill(reference, () => workspace.markdown(each).text));
  });
  // A command's own name mostly stands in its examples of use, but no user types a call of the skill tool.
  const calls = isSkill ? references : references.filter(({ isOutright }) => document.kind === "command" && isOutright)
    .map((each): Reference =>
      each.isToolCall && each.edges.length === 0 && each.reason !== "example" ? { ...each, edges: ["invokes"] } : each
    );
  return [
    ...dead,
    ...applyRules([notShipped], given),
    ...applyRules([selfCall], { ...given, references: calls }),
    ...isSkill ? applyRules([conflict], { ...given, references: [...references, ...supporting] }) : [],
  ];
}

/** Whether a supporting file's sentence holds for the whole skill. A ban in a table holds for the case of its row. */
function bindsItsSkill({ confidence, isSelf, edges, sentence }: Reference, text: () => string): boolean {
  const isBanInRow = edges.includes("forbids") &&
    /^\s*\|/.test(text().slice(text().lastIndexOf("\n", sentence) + 1, sentence));
  return confidence >= LEAST_CONFIDENCE && !isSelf && !isBanInRow;
}

/** The frontmatter's lists, as references that are no edges. */
function listedReferences({ document, markdown, inventory: { workspace }, isExempt }: FileInput): Reference[] {
  if (document.owner?.path !== document.path) return [];
  return listedSkills(markdown, (name) => workspace.catalog.names.has(name)).flatMap(({ name, plugin, start, end }) => {
    const written = { name, plugin };
    const { component, elsewhere, provider } = workspace.resolve(written, document);
    return provider || isExempt(written, start) ? [] : [{
      written,
      target: component?.name ?? spell(written),
      location: locateInLine(document.path, markdown.source, { start, end }),
      sentence: start,
      edges: [],
      reason: "mention",
      isInDoubt: false,
      confidence: 1,
      likelihood: 1,
      isOutright: true,
      isToolCall: false,
      isSelf: false,
      component,
      elsewhere,
    }];
  });
}
