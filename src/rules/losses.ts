// What the rules about a lost target have in common.
import { type Loss, lossOf, type Reference } from "../references/reference.ts";
import type { Violation } from "./rule.ts";

const LONGEST_SUBJECT = 72;

/** The evidence that a text which leads nowhere should lead somewhere. History outweighs any other. */
export function evidenceOf(reference: Reference): Pick<Violation, "evidence" | "isUnsure" | "isMinor"> {
  const loss = lossOf(reference);
  return loss ? { evidence: "history", isMinor: loss.isMinor } : { ...reference.witness };
}

/** When a target went, as the end of a sentence. It is empty for the change that the user is asking about. */
export function whenLost({ commit, isOfChange }: Loss): string {
  if (!commit) return isOfChange ? "" : " since the last commit";
  const day = new Date(commit.time * 1000).toJSON()?.slice(0, 10) ?? "undated";
  const letters = [...commit.subject];
  const subject = letters.length > LONGEST_SUBJECT ? `${letters.slice(0, LONGEST_SUBJECT).join("")}…` : commit.subject;
  return ` in ${commit.id.slice(0, 7)} (${day}, "${subject}")`;
}
