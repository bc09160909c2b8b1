import { CallPaths, spellPath } from "../graph/call_paths.ts";
import type { Rule } from "./rule.ts";

export const cycle: Rule = {
  code: "cycle",
  severity: "warning",
  evidence: "inferred",
  isOffByDefault: true,
  explanation:
    "Skills do not lead back to themselves. A ring of calls may never end, and one of prerequisites cannot start." +
    " Most that are found hold only for one case, which the text says elsewhere.",
  example: {
    "skills/mix-dough/SKILL.md": "Run `proof-dough`.",
    "skills/proof-dough/SKILL.md": "Run `mix-dough`.",
  },
  onGraph(graph) {
    const reported = new Set<string>();
    return (["requires", "invokes"] as const).flatMap((type) => {
      const paths = new CallPaths(graph.edgesOnward(type));
      return paths.cycles().flatMap((members) => {
        if (reported.has(members.join())) return [];
        reported.add(members.join());
        const ring = paths.shortest(members[0]!, members[0]!)!;
        const others = members.length > ring.length ? ` In all, ${members.length} skills lead to one another.` : "";
        const shown = `${spellPath(ring)}.${others}`;
        const message = type === "requires"
          ? `These skills require one another, so none can start: ${shown} Drop one of the prerequisites.`
          : `These calls lead back to their start: ${shown} Say when the loop ends, or drop one of the calls.`;
        return [{
          ...ring[0]!.location,
          target: ring[0]!.target,
          involves: members,
          severity: type === "requires" ? "error" : undefined,
          message,
        }];
      });
    });
  },
};
