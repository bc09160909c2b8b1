import { holdsElsewhere, isDead, isEdge, type Reference } from "../analysis/references.ts";
import type { FileInput } from "../rules/rule.ts";
import { basename } from "../system/paths.ts";

/** A first run meets every mention of a repository at once, so a warning must be surer than in one file's verdict. */
const LEAST_LIKELIHOOD = { skill: 0.8, other: 0.9, bare: 0.97 };
/** What shows that a sentence tells of a skill which need not exist. */
const HYPOTHETICAL =
  /(?<![\w-])(?:e\.g\.|for example|such as|creat(?:e|ing)|add(?:ing)?|was|deprecated|removed)(?![\w-])/i;
const OF_ANOTHER_TIME = /\b(?:renam(?:ed|ing)|formerly|previously|future|deferred|planned)(?![\w-])/i;

/** What stands directly before a name that is only a part of the story. */
const OF_ORIGIN = /\b(?:the (?:old|former)|(?:adapted|derived|forked|ported) from|inspired by|replaces)[\s*`/[]*$/i;

/** A document's references, less those that are not worth a problem, and with the doubts that the repository raises. */
export function credibleAmong(references: Reference[], input: FileInput): Reference[] {
  const mayBeProgram = (reference: Reference): boolean =>
    isDead(reference) && !reference.isOutright && !hasCallMark(reference) &&
    input.inventory.hasProgram(reference.written.name);
  return references.filter((each) => isCredible(each, input))
    .map((each) => mayBeProgram(each) ? { ...each, isInDoubt: true } : each);
}

function textBefore({ location: { quote } }: Reference): string {
  return quote.text.slice(0, quote.marked.start);
}

function hasCallMark(reference: Reference): boolean {
  return reference.written.plugin !== undefined || /[/$]$/.test(textBefore(reference));
}

/** What fails `check` always is. */
function isCredible(reference: Reference, { document, inventory }: FileInput): boolean {
  const isSkill = document.kind === "skill";
  const before = textBefore(reference);
  const isFaulty = isDead(reference) || reference.elsewhere !== undefined;
  if (isFaulty && reference.edges.length === 0 && OF_ORIGIN.test(before.slice(-60))) return false;
  if (!isDead(reference) || (isSkill && isEdge(reference))) return true;
  const { written: { name }, location: { quote }, likelihood, isOutright } = reference;
  const { workspace, layout } = inventory;
  // An index lists skills alone, and only a skill is held to it.
  if (!isSkill && workspace.catalog.isIndexed && layout.names.has(name)) return false;
  const isCalled = hasCallMark(reference);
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
