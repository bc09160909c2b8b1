/** A pair of skills of which the first comes before the second. */
export type Precedence = [before: string, after: string];

/**
 * Orders skills so that each comes after those that precede it, also by way of skills that are not among them.
 * `ranked` is best first, and settles ties and cycles.
 */
export function inWorkingOrder(ranked: string[], precedences: Precedence[]): string[] {
  const isDirect = (a: string, b: string): boolean =>
    precedences.some(([before, after]) => before === a && after === b);
  const reach = new Map(ranked.map((skill) => [skill, reachedFrom(skill, precedences)]));
  const leadsTo = (a: string, b: string): boolean => reach.get(a)!.has(b);
  const waiting = [...ranked];
  const order: string[] = [];
  while (waiting.length > 0) {
    // A skill is ready if all that leads to it is on a cycle with it. Within a cycle, direct edges still count.
    const ready = waiting.filter((skill) => waiting.every((other) => !leadsTo(other, skill) || leadsTo(skill, other)));
    const next = ready.find((skill) => !ready.some((other) => isDirect(other, skill) && !isDirect(skill, other))) ??
      ready[0]!;
    order.push(...waiting.splice(waiting.indexOf(next), 1));
  }
  return order;
}

function reachedFrom(start: string, precedences: Precedence[]): Set<string> {
  const reached = new Set([start]);
  for (const skill of reached) for (const [before, after] of precedences) if (before === skill) reached.add(after);
  return reached;
}
