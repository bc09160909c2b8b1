import type { Edge } from "../graph/edge.ts";
import { groupBy } from "../values.ts";
import { Network } from "./network.ts";
import { type Problem, problemAt } from "./problem.ts";

const LONGEST_WAY_SHOWN = 12;

/** One problem for each group of skills that lead back to themselves, with a shortest way round. */
export function cycles(edges: Edge[]): Problem[] {
  const reported = new Set<string>();
  return (["requires", "invokes"] as const).flatMap((type) => {
    const network = new Network(edges.filter((edge) => edge.type === type));
    return network.knots().flatMap((members) => {
      if (reported.has(members.join())) return [];
      reported.add(members.join());
      const way = network.waysFrom(members[0]!, [members[0]!]).get(members[0]!)!;
      const others = members.length > way.length ? ` In all, ${members.length} skills lead to one another.` : "";
      const message = type === "requires"
        ? `These skills require one another, so none can start: ${
          spellWay(way)
        }.${others} Drop one of the prerequisites.`
        : `These calls lead back to their start: ${
          spellWay(way)
        }.${others} Say when the loop ends, or drop one of the calls.`;
      return [problemAt(way[0]!.evidence, type === "requires" ? "error" : "warning", "cycle", message)];
    });
  });
}

/** A forbids C, yet invokes B, which leads to C. */
export function transitiveConflicts(edges: Edge[]): Problem[] {
  const network = new Network(edges.filter(({ type }) => type === "invokes"));
  return [...groupBy(edges.filter(({ type }) => type === "forbids"), ({ source }) => source)].flatMap(
    ([source, bans]) => {
      const banned = bans.map(({ target }) => target);
      // A direct call of a banned skill is rule 2 of `check`.
      const ways = network.waysFrom(source, banned, ({ target }) => banned.includes(target));
      return bans.filter(({ target }) => ways.has(target)).map(({ target, evidence }) => {
        const way = ways.get(target)!;
        const message =
          `${source} forbids ${target} at line ${evidence.line}, yet its calls lead there: ${spellWay(way)}. ` +
          `Say that the ban is on direct calls only, or drop one of these calls.`;
        return problemAt(way[0]!.evidence, "warning", "transitive-conflict", message);
      });
    },
  );
}

/** Calls of skills that only a user may start. */
export function userOnlyTargets(edges: Edge[], userOnly: ReadonlySet<string>): Problem[] {
  return edges.filter(({ type, source, target }) => type === "invokes" && source !== target && userOnly.has(target))
    .map(({ source, target, evidence }) => {
      const message =
        `${source} invokes ${target}, which has disable-model-invocation: true, so the host refuses the call. ` +
        `Remove that setting, or tell the user to run ${target}.`;
      return problemAt(evidence, "warning", "user-only-target", message);
    });
}

function spellWay(way: Edge[]): string {
  const names = [way[0]!.source, ...way.map(({ target }) => target)];
  const hidden = names.length - LONGEST_WAY_SHOWN;
  return (hidden > 1 ? [...names.slice(0, LONGEST_WAY_SHOWN - 1), `(${hidden} more)`, names.at(-1)] : names).join(
    " → ",
  );
}
