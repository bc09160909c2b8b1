import type { EdgeKind } from "../extract/classify.ts";
import { groupBy, uniqueBy } from "../values.ts";
import type { ResolvedReference } from "./references.ts";

/** A broken rule, before it is put into words. */
export interface Breach {
  rule: 1 | 2 | 3;
  reference: ResolvedReference;
  conflict?: ResolvedReference;
}

/** The rules that some edges break: one breach for each rule and target, in file order. */
export function breachesOf(edges: ResolvedReference[], isSatisfied: (edge: ResolvedReference) => boolean): Breach[] {
  const first = (among: ResolvedReference[], kind: EdgeKind): ResolvedReference | undefined =>
    among.find((reference) => reference.edges.includes(kind));
  const missing = uniqueBy(edges.filter((edge) => !isSatisfied(edge)), ({ target }) => target);
  const breaches = missing.map((reference): Breach => ({ rule: 1, reference }));
  for (const namesakes of groupBy(edges, ({ skill, target }) => skill?.path ?? target).values()) {
    const [call, ban] = [first(namesakes, "invokes"), first(namesakes, "forbids")];
    if (!call || !ban) continue;
    const [reference, conflict] = call.mention.offset < ban.mention.offset ? [call, ban] : [ban, call];
    breaches.push({ rule: 2, reference, conflict });
  }
  const selfCalls = edges.filter(({ isSelf, edges }) => isSelf && edges.includes("invokes"));
  for (const reference of uniqueBy(selfCalls, ({ target }) => target)) breaches.push({ rule: 3, reference });
  return breaches.sort((a, b) => a.reference.mention.offset - b.reference.mention.offset || a.rule - b.rule);
}
