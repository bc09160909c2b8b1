import { lineOf } from "../markdown/location.ts";
import type { Rule } from "./rule.ts";

export const unownedSkill: Rule = {
  code: "unowned-skill",
  severity: "warning",
  evidence: "stated",
  isOffByDefault: true,
  explanation: "Where agents list their skills, each skill beside them is listed by one.",
  example: {
    "skill-composition.yaml": "rules: { unowned-skill: warning }",
    "agents/baker.md": "---\nskills: [bake]\n---",
    "skills/bake/SKILL.md": "Bake it.",
    "skills/mix-dough/SKILL.md": "Mix it.",
  },
  onGraph(graph) {
    const listing = graph.agents().filter(({ edges }) => edges.some(({ type }) => type === "uses"));
    const owned = new Set(graph.agents().flatMap(({ named }) => named.map(({ target }) => target)));
    const homes = [
      ...new Set(listing.map(({ path }) => path.replace(/^((?:.*\/)?)agents\/.*/, "$1").replace(/\.claude\/$/, ""))),
    ];
    return graph.nodes.filter(({ id, path }) => !owned.has(id) && homes.some((home) => path.startsWith(home)))
      .map(({ id, path }) => ({
        ...lineOf(path, 1),
        target: id,
        message: `No agent lists ${id}, though the agents here list their skills. Add it to one, or exclude it.`,
      }));
  },
};
