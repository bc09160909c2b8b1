import { holdsElsewhere, isDead, isEdge, type Reference } from "../analysis/references.ts";
import type { FileInput } from "../rules/rule.ts";
import { basename } from "../system/paths.ts";

/** A first run meets every mention of a repository at once, so a warning must be surer than in one file's verdict. */
const LEAST_LIKELIHOOD = { skill: 0.8, other: 0.9, bare: 0.97 };
const LEAST_FAMILY = 3;

/** What shows that a sentence tells of a skill which need not exist. */
const BY_EXAMPLE = /(?<![\w-])(?:e\.g\.|for example|such as)(?![\w-])/i;
const HYPOTHETICAL = /(?<![\w-])(?:creat(?:e|ing)|add(?:ing)?|was|deprecated|removed)(?![\w-])/i;
const OF_ANOTHER_TIME =
  /\b(?:renam(?:ed|ing)|formerly|previously|(?:is|are|now) deprecated|future|deferred|planned)(?![\w-])/i;

/** What stands directly before a name that is only a part of the story. */
const OF_ORIGIN =
  /\b(?:the (?:old|former)|(?:adapted|derived|forked|ported|diverg\w+) from|fork of|inspired by|replaces)[\s*`/[]*$/i;

const SAID_TO_BE_SKILL = /\bthe skill [*`]+\/?$/i;

/** What shows that a slash begins an address, and not a call: a word of the web, or of place just before it. */
const OF_THE_WEB = /\b(?:localhost|endpoints?|HTTP|GET|POST)\b/;
const OF_PLACE = /\b(?:at|under|inside)[\s*`]*\/$/i;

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

/** Whether a name is better explained as something other than a skill of this library. */
function hasOtherMeaning(reference: Reference, { document, inventory }: FileInput): boolean {
  const { workspace, layout } = inventory;
  const { written: { name, plugin }, location: { quote }, edges, isOutright } = reference;
  const before = textBefore(reference);
  const folder = /[^\s`(]*$/.exec(before.slice(-60))![0];
  if (document.kind === "manual" && inventory.readersFolders().includes(folder)) return true;
  if (edges.length > 0 || isOutright) return false;
  if (before.endsWith("/")) return !plugin && (OF_PLACE.test(before.slice(-20)) || OF_THE_WEB.test(quote.text));
  // `triage:done` is a label or a mode of the skill `triage`.
  if (plugin) return layout.names.has(plugin) && !layout.plugins().has(plugin);
  // `lens` stands for the family of `lens-cost`, `lens-risk` and `lens-speed`.
  return !hasCallMark(reference) && workspace.nameIndex().kinshipOf(name).offspring >= LEAST_FAMILY;
}

/** Whether the sentence tells of a skill that need not exist. An order to the agent may well have the same words. */
function isOnlySupposed(reference: Reference, { document }: FileInput): boolean {
  const isOrder = isEdge(reference) && document.kind !== "manual";
  const before = textBefore(reference).slice(-60);
  return isOrder
    ? BY_EXAMPLE.test(before)
    : BY_EXAMPLE.test(before) || HYPOTHETICAL.test(before) || OF_ANOTHER_TIME.test(reference.location.quote.text);
}

/** What fails `check` always is. */
function isCredible(reference: Reference, input: FileInput): boolean {
  const { document, inventory } = input;
  const isSkill = document.kind === "skill";
  const before = textBefore(reference);
  const isFaulty = isDead(reference) || reference.elsewhere !== undefined;
  if (isFaulty && reference.edges.length === 0 && OF_ORIGIN.test(before.slice(-60))) return false;
  if (!isDead(reference) || (isSkill && isEdge(reference))) return true;
  const { written: { name }, likelihood, isOutright } = reference;
  const { workspace, layout } = inventory;
  // An index lists skills alone, and only a skill is held to it.
  if (!isSkill && workspace.catalog.isIndexed && layout.names.has(name)) return false;
  if (hasOtherMeaning(reference, input)) return false;
  const isCalled = hasCallMark(reference);
  const isOtherThing = layout.plugins().has(name) || basename(workspace.root) === name ||
    (!isOutright && inventory.hasOtherFile(name));
  if ((isOtherThing && !isCalled) || isOnlySupposed(reference, input)) return false;
  if (name.includes("-") && SAID_TO_BE_SKILL.test(before.slice(-20))) return true;
  if (!isCalled && !isOutright && /[\s(]$/.test(before) && /^\p{L}.* /u.test(before)) {
    return likelihood >= LEAST_LIKELIHOOD.bare;
  }
  return isEdge(reference) ? holdsElsewhere(reference) : likelihood >= LEAST_LIKELIHOOD[isSkill ? "skill" : "other"];
}
