import type { Rule } from "./rule.ts";

export const nameMismatch: Rule = {
  code: "name-mismatch",
  severity: "warning",
  evidence: "stated",
  explanation: "A skill's frontmatter name is its folder's. Hosts differ in which they go by.",
  example: {
    "skills/bake/SKILL.md": "---\nname: bake-bread\n---",
  },
  onGraph: (graph) =>
    // A skill at the root has whatever folder name its checkout was given.
    graph.declaredNames().filter(({ node, declared }) => declared !== node.owner.name && node.path.includes("/"))
      .map(({ node: { owner }, declared, location }) => ({
        ...location,
        target: declared,
        message: `The frontmatter says "${declared}", but the folder is ${owner.name}. ` +
          `Hosts differ in which they go by: make them the same. If the folder was renamed, "rename ${declared} ${owner.name}" prints a patch for the rest.`,
      })),
};
