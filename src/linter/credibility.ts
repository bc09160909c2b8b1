import { holdsElsewhere, isDead, isEdge, type Reference } from "../analysis/references.ts";
import type { FileInput } from "../rules/rule.ts";
import { basename } from "../system/paths.ts";

/** A first run meets every mention of a repository at once, so a warning must be surer than in one file's verdict. */
const LEAST_LIKELIHOOD = { skill: 0.75, other: 0.9, bare: 0.97 };
/** What shows that a sentence tells of a skill which need not exist. */
const HYPOTHETICAL = /\b(?:e\.g\.|for example|such as|creat(?:e|ing)|add(?:ing)?|was|deprecated|removed)\b/i;
const OF_ANOTHER_TIME = /\b(?:renam(?:ed|ing)|formerly|previously|future|deferred|planned)\b/i;

/** Whether a reference is worth a problem if it is dead. What fails `check` always is. */
export function isCredible(reference: Reference, { document, inventory }: FileInput): boolean {
  const isSkill = document.kind === "skill";
  if (!isDead(reference) || (isSkill && isEdge(reference))) return true;
  const { written: { name, plugin }, location: { quote }, likelihood, isOutright } = reference;
  const { workspace, layout } = inventory;
  // An index lists skills alone, and only a skill is held to it.
  if (!isSkill && workspace.catalog.isIndexed && layout.names.has(name)) return false;
  const before = quote.text.slice(0, quote.marked.start);
  const isCalled = plugin !== undefined || /[/$]$/.test(before);
  const isOtherThing = layout.plugins().has(name) || basename(workspace.root) === name ||
    (!isOutright && inventory.hasOtherFile(name));
  if ((isOtherThing && !isCalled) || HYPOTHETICAL.test(before.slice(-60)) || OF_ANOTHER_TIME.test(quote.text)) {
    return false;
  }
  if (!isCalled && !isOutright && /[\s(]$/.test(before) && /^\p{L}.* /u.test(before)) {
    return likelihood >= LEAST_LIKELIHOOD.bare;
  }
  return isEdge(reference) ? holdsElsewhere(reference) : likelihood >= LEAST_LIKELIHOOD[isSkill ? "skill" : "other"];
}
