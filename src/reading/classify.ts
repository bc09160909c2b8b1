import type { Mention } from "./mention.ts";
import { hasVerb, isObjectOf, isOneWord, isUnder } from "./mention_traits.ts";
import { hasCallMark } from "./references.ts";

/** What a skill can say of another. */
export const EDGE_KINDS = ["invokes", "forbids", "requires"] as const;
export type EdgeKind = typeof EDGE_KINDS[number];

/** Why a reference is no edge. docs/edges.md explains each. */
export type Reason =
  | "example"
  | "own-usage"
  | "artifact"
  | "advice-to-user"
  | "other-actor"
  | "limited-ban"
  | "optional"
  | "not-commanded"
  | "redirect"
  | "see-also"
  | "handoff"
  | "mention";

/** What the rest of the file adds to a mention. */
export interface FileFacts {
  isOwnName: boolean;
  /** How often the file spells its own name, frontmatter and title included. */
  mentionCount: number;
  isInvokedElsewhere: boolean;
  isForbiddenElsewhere: boolean;
}

/** The frontmatter, the description, the title and one call. */
const MOST_SELF_MENTIONS = 4;

type Row = [applies: (mention: Mention, facts: FileFacts) => unknown, outcome: readonly EdgeKind[] | Reason];

/** The first row that applies decides. */
const TABLE: Row[] = [
  [(m) => m.isSample || isUnder(m, "example"), "example"],
  [(m, facts) => facts.isOwnName && !startsItself(m, facts), "own-usage"],
  [isArtifact, "artifact"],
  [(m) => m.isAdvice || m.actor === "user", "advice-to-user"],
  [(m) => isUnder(m, "caller") && !isCall(m), "other-actor"],

  [(m) => isPrerequisiteState(m) && isSoft(m), "optional"],
  [isPrerequisiteState, ["requires"]],
  // Pseudocode: "red => Skill(x)"
  [(m) => m.mark === "call" && m.isConditional && !m.isNegated && !m.isInDescription, ["invokes"]],
  [(m) => m.actor === "other" || m.relation === "subject", "other-actor"],

  [(m) => isBan(m) && (m.isLimited || (m.isConditional && !m.isInherited)), "limited-ban"],
  [(m, { isInvokedElsewhere }) => isBan(m) && isInvokedElsewhere && (m.isInBranch || m.isConditional), "limited-ban"],
  [(m) => isBan(m) && !m.isSubordinate, ["forbids"]],
  [(m) => m.isNegated || m.isSubordinate, "not-commanded"],
  [(m) => m.isHedged, "optional"],

  [(m) => isNeed(m) && isSoft(m), "optional"],
  [isNeed, ["requires"]],
  [(m) => (isCall(m) || m.relation === "alone") && isRedirect(m), "redirect"],
  [(m) => hasVerb(m, "see") || (isUnder(m, "related") && !(m.isInherited && isCall(m)) && !isFirm(m)), "see-also"],
  [(m) => hasVerb(m, "stop") || (isUnder(m, "handoff") && !isFirm(m) && m.relation !== "recipient"), "handoff"],
  [
    (m, { isForbiddenElsewhere }) =>
      isForbiddenElsewhere && (hasVerb(m, "leave") || (m.relation === "alone" && m.mark !== "call")),
    "handoff",
  ],
  [(m) => hasVerb(m, "advise") && !isCall(m), "advice-to-user"],

  [(m) => isCall(m) && mustComeFirst(m), ["invokes", "requires"]],
  [(m) => isCall(m) || isBareCall(m), ["invokes"]],
];

/** The edges that a mention makes if its name is a skill's, or the reason that it makes none. */
export function classify(mention: Mention, facts: FileFacts): readonly EdgeKind[] | Reason {
  return TABLE.find(([applies]) => applies(mention, facts))?.[1] ?? "mention";
}

/** The verb, taken as a command, has the agent use the skill. */
function isCall(m: Mention): boolean {
  if (m.relation === "recipient") return true;
  if (m.relation === "instrument") return m.verbs.length > 0 && !hasVerb(m, "see", "stop", "skip", "advise", "need");
  if (m.relation !== "object") return false;
  if (hasVerb(m, "read")) return m.mark === "path" || m.noun === "skill" || m.seriesNoun === "skill";
  return hasVerb(m, "invoke", "run", "start", "use", "load") ||
    (hasVerb(m, "finish") && !m.comesFirst && !m.holdsUpWork && !isUnder(m, "prerequisite") &&
      (hasCallMark(m) || m.noun === "skill"));
}

/** A call with no verb: `/x --all` as a step, a tool call, a row of a dispatch table. */
function isBareCall(m: Mention): boolean {
  if (m.mark === "call") return !m.isInDescription && m.relation !== "oblique";
  const isShown = m.isInDescription || m.isInQuote || m.isListedWithSelf || isUnder(m, "usage", "output", "overview");
  if (m.relation !== "alone" || m.noun === "work" || isShown) return false;
  return isUnder(m, "dispatch") || isStepItself(m) || isEntryOfWorkflow(m);
}

function isStepItself(m: Mention): boolean {
  const isInStep = m.isNumbered || isUnder(m, "step") || (m.isStep && m.isConditional);
  return Boolean(isInStep) && (hasCallMark(m) || m.noun === "skill" || (m.seriesNoun === "skill" && !m.isCell));
}

/** The "Skill" column of a workflow's table, or the names that open its numbered items. */
function isEntryOfWorkflow(m: Mention): boolean {
  if (!m.series || !isUnder(m, "workflow")) return false;
  return m.isCell
    ? m.seriesNoun === "skill" && !isUnder(m, "step")
    : m.isNumbered === true && m.mark === "code" && !isOneWord(m);
}

function isBan(m: Mention): boolean {
  if (m.relation === "alone") return (isUnder(m, "ban") || m.isNegated) && !isUnder(m, "redirect");
  if (!m.isNegated || m.isHedged) return false;
  return isCall(m) ||
    (m.relation === "object" && hasVerb(m, "absorb", "avoid", "need") &&
      !(m.isStatement && hasVerb(m, "need", "absorb")));
}

function isArtifact(m: Mention): boolean {
  if (hasVerb(m, "absorb") && m.relation === "object") return false;
  const isRun = hasVerb(m, "invoke", "run") || hasCallMark(m) || m.relation === "recipient";
  if (m.noun === "other") return !isRun;
  return m.noun === "artifact" && m.mark !== "path" && !(m.relation === "subject" && hasCallMark(m));
}

/** "`x` is required", "`x` must have run", "not until `x` has run". */
function isPrerequisiteState(m: Mention): boolean {
  if (m.actor === "other" && isObjectOf(m, "finish")) return isUnder(m, "prerequisite");
  if (m.state === "required") return !m.isNegated && !m.isSubordinate;
  if (m.state === "done") {
    return m.holdsUpWork ||
      (!m.isNegated && !m.isSubordinate && (m.isObliged || isUnder(m, "prerequisite", "mandatory")));
  }
  return m.isSubordinate && m.holdsUpWork === true && (isCall(m) || hasVerb(m, "finish"));
}

/** "Require `x`", "complete `x` first", or a name under "Prerequisites". */
function isNeed(m: Mention): boolean {
  if (m.relation === "alone") return isUnder(m, "prerequisite");
  if (m.relation !== "object") return false;
  return hasVerb(m, "need") ||
    (hasVerb(m, "finish", "ensure") && (m.comesFirst || m.holdsUpWork || isUnder(m, "prerequisite")));
}

function isSoft(m: Mention): boolean {
  return m.isHedged || isUnder(m, "optional");
}

function mustComeFirst(m: Mention): boolean {
  if (isSoft(m)) return false;
  const isInsisted = m.isObliged || isUnder(m, "mandatory");
  return m.holdsUpWork || (isUnder(m, "prerequisite") && !m.isConditional && m.relation === "object") ||
    (isInsisted && m.comesFirst === true);
}

/** Said so firmly that no section can make it a pointer. */
function isFirm(m: Mention): boolean {
  return isCall(m) && (hasVerb(m, "invoke") || m.isObliged || isUnder(m, "mandatory"));
}

function isRedirect(m: Mention): boolean {
  if (m.isInDescription) return !m.isStatement && !m.holdsUpWork && !m.isObliged;
  if (isUnder(m, "redirect") || (m.isInstead && !m.isInherited && !hasVerb(m, "invoke"))) return true;
  const isPointer = hasVerb(m, "use") && m.relation === "object" && !m.isStep && !m.isObliged && !m.isStatement;
  return isPointer &&
    (m.isForCase === true || (isUnder(m, "overview") && (m.hasPurpose === true || m.isConditional === true)));
}

/** A skill's own name is mostly there to show how a user starts it. */
function startsItself(m: Mention, { mentionCount }: FileFacts): boolean {
  if (m.isInDescription || m.isStatement || m.isInQuote || isUnder(m, "usage", "overview", "handoff")) {
    return false;
  }
  if (!isObjectOf(m, "invoke", "run") || m.isNegated || m.mark === "path" || (m.isInherited && !m.isInFence)) {
    return false;
  }
  if (m.isAgain || (m.isRepeated && (m.noun === "skill" || hasVerb(m, "invoke")))) return true;
  if (m.isThis || (m.mark === "plain" && isOneWord(m))) return false;
  // A file that keeps naming itself is describing its own use.
  return mentionCount <= MOST_SELF_MENTIONS &&
    (!hasCallMark(m) || hasVerb(m, "invoke") || (m.isNumbered === true && !m.isRepeated));
}
