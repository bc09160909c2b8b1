import { formFaultsOf } from "./form_faults.ts";
import { idleRule } from "./idle_rule.ts";
import { isForHosts, misplacedIn } from "./misplaced.ts";
import type { Rule } from "./rule.ts";

export const notLoaded: Rule = {
  code: "not-loaded",
  severity: "error",
  evidence: "host",
  explanation: "A skill, command or agent lies where its hosts look, and has frontmatter that they take. " +
    "Otherwise they skip it, and say nothing. It is a warning where only its fields are lost, " +
    "where a manifest's list leaves it out, and where only another host or the installer skips it. " +
    "So it is where the `paths` of a project's rule match no file.",
  example: { ".agents/skills/bake/SKILL.md": "---\nname: bake\n---" },
  onPage(page) {
    const { document: { path, owner }, inventory } = page;
    return owner?.path === path && isForHosts(owner, inventory) ? formFaultsOf(page) : [];
  },
  onReferences: idleRule,
  onRepository: ({ inventory }) => misplacedIn(inventory),
};
