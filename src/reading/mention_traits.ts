import type { Mention } from "./mention.ts";
import type { Topic, Verb } from "./phrases.ts";

/** Whether the verb that governs the mention has one of these roles. */
export function hasVerb({ verbs }: Mention, ...wanted: Verb[]): boolean {
  return wanted.some((verb) => verbs.includes(verb));
}

/** Whether a heading, label or lead-in gives it one of these topics. */
export function isUnder({ topics }: Mention, ...wanted: Topic[]): boolean {
  return wanted.some((topic) => topics.has(topic));
}

/** Whether it is the direct object of a verb with one of these roles. */
export function isObjectOf(mention: Mention, ...wanted: Verb[]): boolean {
  return mention.relation === "object" && hasVerb(mention, ...wanted);
}

/** Whether somebody, in whatever mood, runs it or hands work to it. */
export function isCalled(mention: Mention): boolean {
  return mention.relation === "recipient" || isObjectOf(mention, "invoke", "run", "use", "load");
}

/** The same, by a verb of its own and not of a lead-in. */
export function isCalledDirectly(mention: Mention): boolean {
  return isCalled(mention) && !mention.isInherited;
}

/** Whether the sentence sends its reader to the name. */
export function isPointedAt(mention: Mention): boolean {
  return isCalled(mention) || hasVerb(mention, "advise", "see") ||
    (mention.relation === "alone" && isUnder(mention, "related", "redirect", "handoff"));
}

/** Whether the text says in so many words that it is a skill. */
export function isSaidOutright(mention: Mention): boolean {
  const { noun, mark } = mention;
  return mention.isCalledSkill === true ||
    (noun === "skill" && !(mark === "code" && mention.arguments && isOneWord(mention))) || mark === "call" ||
    mark === "path";
}

/** Whether the noun beside it makes it a tool or an agent. */
export function isOtherThing(mention: Mention): boolean {
  return mention.noun === "helper" || (mention.noun === "tool" && !hasVerb(mention, "absorb"));
}

export function isOneWord({ name }: Mention): boolean {
  return !name.includes("-");
}

/** Whether nothing but its place, or the weakest of marks, sets it apart from ordinary words. */
export function isUnmarked({ mark, plugin }: Mention): boolean {
  return (mark === "plain" || mark === "quote") && !plugin;
}
