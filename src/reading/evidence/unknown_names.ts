import type { Mention } from "../mention.ts";
import {
  hasVerb,
  isCalled,
  isCalledDirectly,
  isObjectOf,
  isOneWord,
  isPointedAt,
  isSaidOutright,
  isUnmarked,
} from "../mention_traits.ts";
import { HOST_BUILTINS, PLACEHOLDER, ROLE_ENDING } from "../outside_names.ts";
import { hasCallMark } from "../references.ts";
import { standingByDefault } from "./defaults.ts";
import { decide, type Inquiry, type Standing, type Table } from "./inquiry.ts";
import { hasObjection } from "./objections.ts";

/** With "skill" beside it. A bare word there may describe a skill that has another name. */
const SAID_OUTRIGHT: Table = [
  [(m, { isEdge }) => !isEdge && m.mark === "slash" && HOST_BUILTINS.has(m.name), "no"],
  [(m) => !isUnmarked(m) && m.mark !== "bold", "skill"],
  [
    (m, { isEdge }) => !isOneWord(m) && (isEdge || ["subject", "alone"].includes(m.relation) || isPointedAt(m)),
    "skill",
  ],
  [(m) => !isOneWord(m), "no"],
  [(m) => m.mark !== "plain", "skill"],
  [(m, { isEdge, company }) => isEdge && m.relation === "object" && !company.describesAnother(m), "skill"],
];

/** With `/`, `$` or a plugin prefix. */
const MARKED: Table = [
  [(m, { library }) => m.plugin && (m.mark === "slash" || library.hasPlugin(m.plugin)), "skill"],
  [(m, { company }) => company.hasPeers(m), "skill"],
  [
    (m, { isEdge, company }) =>
      !isOneWord(m) && (isEdge || isPointedAt(m) || (m.mark === "slash" && company.isInHabit(m))),
    "skill",
  ],
  [(m) => !isOneWord(m), "no"],
  // One word may as well be a folder, a web address, a variable or a label.
  [(m) => isObjectOf(m, "invoke", "run"), "skill"],
  [(m) => m.noun === "other" && !hasVerb(m, "invoke", "run"), "no"],
  [(m) => m.mark !== "dollar" && isObjectOf(m, "use", "load", "start", "need"), "skill"],
  [(m, inquiry) => isFaintMark(m, inquiry) && m.mark !== "dollar" && m.relation === "recipient", "doubt"],
  [isFaintMark, "no"],
  [(m, { isEdge, company }) => isEdge && (m.isNumbered || company.isInHabit(m) || company.isDeclared(m)), "skill"],
  [(_, { isEdge }) => isEdge, "doubt"],
  [(m, { company }) => isPointedAt(m) && (company.isInHabit(m) || hasVerb(m, "advise")), "skill"],
];

/** In code marks, bold or bare. */
const UNMARKED: Table = [
  [(m) => m.noun === "kind" || (m.noun === "other" && !hasVerb(m, "absorb", "invoke", "run")), "no"],
  [(m) => isUnmarked(m) && (isOneWord(m) || m.noun), "no"],
  [(m, { company }) => company.isDeclared(m), "skill"],
];

const UNMARKED_WORD: Table = [
  [(m, { company }) => (m.mark !== "code" && !isObjectOf(m, "invoke")) || company.isOutOfHabit(m), "no"],
  [(m, { company }) => isObjectOf(m, "invoke") && (company.isInHabit(m) || company.hasPeers(m)), "skill"],
  [
    (m, { company }) => isObjectOf(m, "invoke") || company.hasPeers(m) || (isCalled(m) && company.callsByOneWord),
    "doubt",
  ],
  [() => true, "no"],
];

const UNMARKED_COMPOUND: Table = [
  [(m, { company }) => company.hasPeers(m) || (m.seriesNoun === "skill" && (!isUnmarked(m) || m.series)), "skill"],
  [(m, { isEdge }) => m.mark === "folder" && (isEdge || isPointedAt(m)), "skill"],
  [(m) => m.mark === "folder", "no"],
  [(m, inquiry) => mayBeTypo(m, inquiry) && inquiry.isNear(m.name), "skill"],
  // "Invoke `spec-checker`", in a file that writes its skills as `/x`, means a subagent.
  [(m, { company }) => ROLE_ENDING.test(m.name) && company.isOutOfHabit(m) && !isObjectOf(m, "run"), "no"],
  [(m) => isObjectOf(m, "invoke") && !(m.isInherited && isUnmarked(m)), "skill"],
];

/** Weighs a name that the catalog lacks, in the order that docs/edges.md gives. */
export function standingOfUnknown(mention: Mention, inquiry: Inquiry): Standing {
  const { name, path } = mention;
  const { isEdge, library } = inquiry;
  if (PLACEHOLDER.test(name) && !(isEdge && inquiry.isNear(name) && library.hasTraceOf(name))) return "no";
  if (path && library.ownsFile(path)) return "no";
  if (isSaidOutright(mention)) return decide(SAID_OUTRIGHT, mention, inquiry) ?? "no";
  if (mention.isSample) return "no";

  const standing = hasCallMark(mention)
    ? decide(MARKED, mention, inquiry) ?? "no"
    : standingOfUnmarked(mention, inquiry);
  if (standing === "no" || (standing === "doubt" && !isEdge)) return "no";
  if (!hasObjection(mention, standing, inquiry)) return standing;
  // A built-in's name, invoked as the library's own skills are, may be one of them that has gone.
  const mayBeOwn = standing === "skill" && mention.mark === "code" && !mention.arguments && HOST_BUILTINS.has(name);
  return isEdge && mayBeOwn ? "doubt" : "no";
}

function standingOfUnmarked(mention: Mention, inquiry: Inquiry): Standing {
  return decide(UNMARKED, mention, inquiry) ??
    decide(isOneWord(mention) ? UNMARKED_WORD : UNMARKED_COMPOUND, mention, inquiry) ??
    standingByDefault(mention, inquiry);
}

/** A `$` or a one-word prefix, where the file calls no catalog skill that way. */
function isFaintMark(mention: Mention, { company }: Inquiry): boolean {
  return mention.mark !== "slash" && !company.isInHabit(mention) && !mention.plugin?.includes("-");
}

function mayBeTypo(mention: Mention, { company }: Inquiry): boolean {
  return isCalledDirectly(mention) &&
    (!isUnmarked(mention) || company.isInHabit(mention) || isObjectOf(mention, "invoke", "run"));
}
