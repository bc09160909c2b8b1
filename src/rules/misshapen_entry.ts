import { ofFlaws } from "./flaw_text.ts";
import type { Rule } from "./rule.ts";

export const misshapenEntry: Rule = {
  code: "misshapen-entry",
  severity: "error",
  evidence: "host",
  explanation:
    "A path in a manifest starts with `./`, stays in its plugin or marketplace, and is no pattern. A skill is listed by its folder.",
  example: {
    ".claude-plugin/plugin.json": '{ "name": "bakery", "skills": ["extra/bake"] }',
    "extra/bake/SKILL.md": "Bake it.",
  },
  onRepository: ({ inventory }) => ofFlaws(inventory, ({ kind }) => kind === "path"),
};
