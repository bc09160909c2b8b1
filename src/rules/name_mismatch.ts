import type { Rule } from "./rule.ts";

export const nameMismatch: Rule = {
  code: "name-mismatch",
  severity: "warning",
  evidence: "stated",
  explanation: "A skill's frontmatter name is its folder's. Hosts differ in which they go by. " +
    "A title, or the folder's name behind a prefix, is only a hint.",
  example: {
    "skills/bake/SKILL.md": "---\nname: bake-bread\n---",
  },
  onGraph(graph) {
    // A skill at the root has whatever folder name its checkout was given.
    const others = graph.declaredNames().filter(({ node, declared }) =>
      declared !== node.owner.name && node.path.includes("/")
    );
    return others.map(({ node: { owner, path }, declared, location }) => ({
      ...location,
      target: declared,
      isUnsure: isStyleOf(declared, owner.name) || !/(?:^|\/)skills\//.test(path),
      message: `The frontmatter says "${declared}", but the folder is ${owner.name}. ` +
        `Hosts differ in which they go by: make them the same. If the folder was renamed, "rename ${declared} ${owner.name}" prints a patch for the rest.`,
    }));
  },
};

/** Whether a name is its folder's as a title, or behind a prefix. A library does that on purpose. */
function isStyleOf(declared: string, folder: string): boolean {
  return /[A-Z ]/.test(declared) || declared.endsWith(`-${folder}`) || folder.endsWith(`-${declared}`);
}
