import type { Passage } from "../markdown/passages.ts";
import { allowsBareCalls, isPlainLanguage, linesOfFence, useOfFence } from "./fences.ts";
import { keyedCallsIn } from "./keyed_calls.ts";
import type { Cues, Mention } from "./mention.ts";
import { isCalled, isSaidOutright } from "./mention_traits.ts";
import type { Context } from "./mentions.ts";
import { readProse } from "./prose.ts";
import { BLANK, type Setting } from "./setting.ts";
import { COMMAND } from "./stance.ts";

/** The mentions in a fence. Each is a sample, unless the fence is a step and the mention is a call in it. */
export function fenceMentions(fence: Passage, setting: Setting, context: Context): Mention[] {
  const { text } = context;
  const use = useOfFence(text, fence, setting);
  if (use === "example" && !context.surroundings.wantsAll) return [];
  const call = use === "pipeline" ? { ...callCues(fence, BLANK), ...COMMAND } : callCues(fence, setting);
  const callsTool = /\bSkill\b/.test(text.slice(fence.start, fence.end)) ||
    (setting.governor?.seriesNoun === "skill" && isPlainLanguage(fence));
  const keyed = use === "pipeline" || (use === "step" && callsTool) ? keyedCallsIn(text, fence) : [];
  const mentions = keyed.map(({ reference, line }): Mention => ({ ...reference, ...call, sentence: line }));
  const taken = new Set(keyed.map(({ line }) => line.start));

  for (const line of linesOfFence(text, fence)) {
    if (taken.has(line.start) || !context.isWanted(line)) continue;
    const content = text.slice(line.start, line.end);
    const isStep = use === "step" && !/^(?:#|\/\/)/.test(content);
    // A name with a gloss after it is an entry in a list of commands.
    const mayBeCall = /^[/$]/.test(content) && allowsBareCalls(fence) && !/^\S+\s+(?:-|—|→|->)\s|←/.test(content);
    for (
      const mention of readProse(line, { ...BLANK, topics: setting.topics }, context, { namesCount: true }).mentions
    ) {
      const isCall = mention.mark === "call" || (mayBeCall && mention.offset === line.start + 1);
      // Pseudocode under a step: "if red => use the x skill".
      const isOrder = call.isStep && isPlainLanguage(fence) && isSaidOutright(mention) && isCalled(mention) &&
        !mention.isSample;
      if (isStep && isCall) mentions.push({ ...mention, ...call, isSample: false, noun: undefined, series: fence });
      else mentions.push({ ...mention, isSample: use !== "prompt" && !(isStep && isOrder) });
    }
  }
  return mentions;
}

/** The cues of a call that stands in a fence with no verb of its own. */
function callCues(fence: Passage, { governor, stance, topics, isOrder }: Setting): Cues {
  const isRun = governor?.verbs.some((verb) => verb === "invoke" || verb === "run") ?? false;
  const isNumbered = fence.isInNumberedList || (isOrder && fence.leadIn !== undefined);
  return {
    ...governor ?? stance,
    relation: isRun ? "object" : "alone",
    verbs: isRun ? governor!.verbs : [],
    seriesNoun: undefined,
    isInherited: isRun,
    isInFence: true,
    topics,
    isNumbered,
    isStep: isNumbered || topics.has("workflow"),
  };
}
