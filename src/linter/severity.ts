// The one place where evidence, the kind of document and the configuration make a severity. docs/lint.md has the table.
import { Loading } from "../loading/loading.ts";
import { lossOf } from "../references/reference.ts";
import { ruleOf } from "../rules/all_rules.ts";
import type { Problem, Severity } from "../rules/problem.ts";
import type { Document } from "../workspace/document.ts";
import { isTemplate } from "../workspace/document_kinds.ts";
import { installationOf } from "../workspace/installation.ts";
import type { Inventory } from "../workspace/inventory.ts";

const WORKING_NOTE = /(?:^|[/_-])\d{2,}[./_-]|^\.(?!github|claude)\w|[/-]\d+\//;

export function severityOf(problem: Problem, inventory: Inventory): Severity | "off" {
  const { code, path, involves, severity } = problem;
  // That is a `self-call`.
  if (code === "cycle" && involves!.length === 1 && severity === "warning") return "off";
  const level = inventory.workspace.config.levelOf(code, path!) ??
    (ruleOf(code)?.isOffByDefault ? "off" : isOfThePast(problem, inventory) ? "hint" : earnedBy(problem, inventory));
  return level === "error" && isMinor(problem, inventory) ? "warning" : level;
}

/** A model alone makes no error, nor does a host that the repository is not meant for. */
function earnedBy(problem: Problem, inventory: Inventory): Severity {
  const { severity, evidence, isUnsure } = problem;
  if (isUnsure) return "hint";
  return evidence === "inferred" || (severity === "error" && isElsewhere(problem, inventory)) ? "warning" : severity;
}

function isElsewhere({ evidence, hosts, path }: Problem, inventory: Inventory): boolean {
  const document = evidence === "host" && inventory.workspace.config.hosts && inventory.documentAt(path!);
  const losers = hosts ?? (document ? installationOf(document, inventory).hosts : []);
  return losers.length > 0 && !losers.some((host) => Loading.of(inventory).isMeant(host));
}

/** A numbered manual, or one in a tool's hidden folder, mostly tells of one piece of work, as things stood then. */
export function isWorkingNote({ kind, path }: Document): boolean {
  return kind === "manual" && WORKING_NOTE.test(path) && !/skill\.md$/i.test(path);
}

/** So do a manual's plain paths. */
function isOfThePast({ path, reference }: Problem, inventory: Inventory): boolean {
  const document = inventory.documentAt(path!);
  if (document?.kind !== "manual" || !reference || lossOf(reference)?.isOfChange) return false;
  return isWorkingNote(document) ||
    (reference.syntax === "path" && !!lossOf(reference)?.commit && !/README[^/]*$/i.test(path!));
}

/** Whether a problem stands where no host acts on it: in a manual, an example, a permission or a script. */
function isMinor(problem: Problem, inventory: Inventory): boolean {
  const { path, reference, isMinor } = problem;
  const document = inventory.documentAt(path!) ?? inventory.callerAt(path!);
  // A template's paths start from wherever it is copied to.
  const isForCopy = reference?.means === "path" && !reference.run && !lossOf(reference) && isTemplate(document!);
  return !!isMinor || !!reference?.standsIn || isForCopy || document?.kind === "manual" ||
    document?.kind === "caller" || isInSample(problem, inventory);
}

/** A skill's template is loaded with it, so a path in it that worked must go on working. */
export function isInSample({ path, reference }: Problem, inventory: Inventory): boolean {
  const { kind, owner } = inventory.documentAt(path!) ?? {};
  return kind === "sample" && !(owner && !inventory.isShelved(owner) && reference?.means === "path");
}
