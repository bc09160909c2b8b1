import type { Mention } from "./mention.ts";
import type { Topic, Verb } from "./phrases.ts";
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
  isInvokedElsewhere: boolean;
}

type Row = [applies: (mention: Mention, facts: FileFacts) => unknown, outcome: readonly EdgeKind[] | Reason];

/** The first row that applies decides. */
const TABLE: Row[] = [
  [(m) => m.isSample || about(m, "example"), "example"],
  [(m, { isOwnName }) => isOwnName && !startsItself(m), "own-usage"],
  [isArtifact, "artifact"],
  [(m) => m.isAdvice || m.actor === "user", "advice-to-user"],
  [(m) => about(m, "caller") && !isCall(m), "other-actor"],

  [(m) => isPrerequisiteState(m) && isSoft(m), "optional"],
  [isPrerequisiteState, ["requires"]],
  [(m) => m.actor === "other" || m.relation === "subject", "other-actor"],

  [(m) => isBan(m) && (m.isLimited || m.isConditional && !m.isInherited), "limited-ban"],
  [(m, { isInvokedElsewhere }) => isBan(m) && isInvokedElsewhere && (m.isInBranch || m.isConditional), "limited-ban"],
  [(m) => isBan(m) && !m.isSubordinate, ["forbids"]],
  [(m) => m.isNegated || m.isSubordinate, "not-commanded"],
  [(m) => m.isHedged, "optional"],

  [(m) => isNeed(m) && isSoft(m), "optional"],
  [isNeed, ["requires"]],
  [(m) => (isCall(m) || m.relation === "alone") && isRedirect(m), "redirect"],
  [(m) => has(m, "see") || (about(m, "related") && !(m.isInherited && isCall(m)) && !isFirm(m)), "see-also"],
  [(m) => has(m, "stop") || (about(m, "handoff") && !isFirm(m) && !has(m, "hand")), "handoff"],
  [(m) => has(m, "advise") && !isCall(m), "advice-to-user"],

  [(m) => isCall(m) && mustComeFirst(m), ["invokes", "requires"]],
  [(m) => isCall(m) || isBareCall(m), ["invokes"]],
];

/** The edges that a mention makes if its name is a skill's, or the reason that it makes none. */
export function classify(mention: Mention, facts: FileFacts): readonly EdgeKind[] | Reason {
  return TABLE.find(([applies]) => applies(mention, facts))?.[1] ?? "mention";
}

function has({ verbs }: Mention, ...wanted: Verb[]): boolean {
  return wanted.some((verb) => verbs.includes(verb));
}

function about({ topics }: Mention, ...wanted: Topic[]): boolean {
  return wanted.some((topic) => topics.has(topic));
}

/** The verb, taken as a command, has the agent use the skill. */
function isCall(m: Mention): boolean {
  if (m.relation === "recipient") return true;
  if (m.relation === "instrument") return m.verbs.length > 0 && !has(m, "see", "stop", "skip", "advise", "need");
  if (m.relation !== "object") return false;
  if (has(m, "read")) return m.mark === "path" || m.noun === "skill" || m.seriesNoun === "skill";
  return has(m, "invoke", "run", "start", "use", "load") || (has(m, "finish") && m.isStep === true && !m.comesFirst);
}

/** A call with no verb: `/x --all` as a step, a tool call, a row of a dispatch table. */
function isBareCall(m: Mention): boolean {
  if (m.mark === "call") return !m.isInDescription && m.relation !== "oblique";
  if (m.relation !== "alone" || m.isInDescription || about(m, "usage", "output", "overview")) return false;
  return about(m, "dispatch") || (m.isStep === true && (hasCallMark(m) || m.noun === "skill"));
}

function isBan(m: Mention): boolean {
  if (m.relation === "alone") return about(m, "ban") && !about(m, "redirect");
  if (!m.isNegated || m.isHedged) return false;
  return isCall(m) ||
    (m.relation === "object" && has(m, "absorb", "avoid", "need") && !(m.isStatement && has(m, "need", "absorb")));
}

function isArtifact(m: Mention): boolean {
  if (has(m, "absorb") && m.relation === "object") return false;
  const isRun = has(m, "invoke", "run") || hasCallMark(m) || m.relation === "recipient";
  return m.noun === "artifact" && !(m.mark === "path" || m.relation === "subject" && hasCallMark(m)) ||
    (m.noun === "other" && !isRun);
}

/** "`x` is required", "`x` must have run", "not until `x` has run". */
function isPrerequisiteState(m: Mention): boolean {
  if (m.state === "required") return !m.isNegated && !m.isSubordinate;
  if (m.state === "done") {
    return m.holdsUpWork || (!m.isNegated && !m.isSubordinate && (m.isObliged || about(m, "prerequisite")));
  }
  return m.isSubordinate && m.holdsUpWork === true && (isCall(m) || has(m, "finish"));
}

/** "Require `x`", "complete `x` first", or a name under "Prerequisites". */
function isNeed(m: Mention): boolean {
  if (m.relation === "alone") return about(m, "prerequisite");
  if (m.relation !== "object") return false;
  return has(m, "need") || (has(m, "finish", "ensure") && (m.comesFirst || m.holdsUpWork || about(m, "prerequisite")));
}

function isSoft(m: Mention): boolean {
  return m.isHedged || about(m, "optional");
}

function mustComeFirst(m: Mention): boolean {
  if (isSoft(m)) return false;
  const isInsisted = m.isObliged || about(m, "mandatory");
  return m.holdsUpWork || (about(m, "prerequisite") && !m.isConditional) || (isInsisted && m.comesFirst === true);
}

/** Said so firmly that no section can make it a pointer. */
function isFirm(m: Mention): boolean {
  return isCall(m) && (has(m, "invoke") || m.isObliged || about(m, "mandatory"));
}

function isRedirect(m: Mention): boolean {
  if (m.isInDescription) return !m.isStatement && !m.holdsUpWork && !m.isObliged;
  if (about(m, "redirect") || (m.isInstead && !m.isInherited && !has(m, "invoke"))) return true;
  const isPointer = has(m, "use") && m.relation === "object" && !m.isStep && !m.isObliged && !m.isStatement;
  return isPointer &&
    (about(m, "overview") && (m.isForCase || m.isConditional) || (m.isForCase && m.isConditional) === true);
}

/** A skill's own name is mostly there to show how a user starts it. */
function startsItself(m: Mention): boolean {
  if (m.isInDescription || m.isStatement || about(m, "usage", "overview", "handoff")) return false;
  if (m.relation === "alone") {
    return m.plugin !== undefined && m.isStep === true && !m.arguments && m.isInstead === true;
  }
  if (m.relation !== "object" || !has(m, "invoke", "run") || m.isNegated || m.mark === "path") return false;
  return !hasCallMark(m) || m.isAgain === true || has(m, "invoke") || m.isNumbered === true;
}
