import type { Frame } from "./frame.ts";
import type { Cues } from "./mention.ts";
import { isHanding } from "./phrases.ts";
import { stanceOf } from "./stance.ts";
import { is } from "./terms.ts";

/** What a verb says of a name that stands after it. */
export function objectCues(frame: Frame): Partial<Cues> {
  const { predicate } = frame;
  const { head: { helpers, verb }, verbs, previous } = predicate;
  const relation = frame.relation();
  const isPerfect = helpers.some((term) => is(term, "have")) && verb?.forms.includes("participle") &&
    predicate.actor === "agent" &&
    !is(predicate.head.subject, "helper", "pronoun");
  if (isPerfect && relation === "object" && is(verb, "invoke", "run", "load", "use", "read", "finish")) {
    return { ...stanceOf(predicate), relation: "subject", state: "done" };
  }
  return {
    ...stanceOf(predicate),
    relation,
    verbs,
    // "Do not commit via `x`" and "do not send the keys to `x`" leave other uses open.
    isLimited: frame.hasManner || helpers.some((term) => is(term, "manner")) ||
      (relation !== "object" && ((frame.hasOwnObject && !verbs.includes("delegate")) || !isHanding(verbs))),
    comesFirst: helpers.some((term) => is(term, "earlier")),
    isAgain: [...helpers, previous?.head.verb].some((term) => is(term, "again")),
    isRepeated: /^re-?(?:run|invoke)/.test(verb?.text ?? ""),
  };
}
