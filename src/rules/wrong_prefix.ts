import { spell } from "../names.ts";
import { at, type DocumentRule } from "./rule.ts";

export const wrongPrefix: DocumentRule = {
  code: "wrong-prefix",
  severity: "warning",
  explanation: "A plugin prefix is that of the plugin which has the skill. A host does not find it under another.",
  example: {
    ".claude-plugin/plugin.json": '{ "name": "bakery" }',
    "skills/bake/SKILL.md": "Run `/kitchen:mix-dough`.",
    "skills/mix-dough/SKILL.md": "Mix it.",
  },
  check: ({ references, remedies }) =>
    references.filter(({ component, elsewhere, exemption, reason }) =>
      component && elsewhere && !exemption && reason !== "example"
    )
      .map((reference) => {
        const { written, elsewhere } = reference;
        const right = spell({ name: written.name, plugin: elsewhere!.prefixes[0] });
        return {
          ...at(reference, spell(written), "has the wrong plugin prefix"),
          // The prefix may as well be that of a plugin from outside, so there is no certain fix.
          message: `No plugin here is named ${written.plugin}. Write ${right}, or ${
            remedies.declaration(spell(written))
          }.`,
        };
      }),
};
