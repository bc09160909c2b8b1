import { CallPaths, spellPath } from "../graph/call_paths.ts";
import type { Rule } from "./rule.ts";

export const transitiveConflict: Rule = {
  code: "transitive-conflict",
  severity: "warning",
  evidence: "inferred",
  isOffByDefault: true,
  explanation: "A skill's calls do not lead, by way of other skills, to one that it forbids." +
    " Most that are found hold only for one case, which the text says elsewhere.",
  example: {
    "skills/bake/SKILL.md": "Run `mix-dough`.\n\nNever run `proof-dough`.",
    "skills/mix-dough/SKILL.md": "Run `proof-dough`.",
    "skills/proof-dough/SKILL.md": "Wait.",
  },
  onGraph(graph) {
    // A ban may stand far above a changed call, so every skill is read.
    const edges = graph.nodes.flatMap((node) => graph.edgesFrom(node));
    const paths = new CallPaths(edges.filter(({ type }) => type === "invokes"));
    return graph.nodes.flatMap((node) => {
      const bans = graph.edgesFrom(node).filter(({ type }) => type === "forbids");
      const banned = new Set(bans.map(({ target }) => target));
      return bans.flatMap(({ source, target, location }) => {
        // A direct call of a banned skill is a `conflict`.
        const path = paths.shortest(source, target, (first) => !banned.has(first.target));
        if (!path) return [];
        const message = `${source} forbids ${target} at line ${location.range.start.line}, yet its calls lead there: ` +
          `${spellPath(path)}. Say that the ban is on direct calls only, or drop one of these calls.`;
        return [{ ...path[0]!.location, target, message }];
      });
    });
  },
};
