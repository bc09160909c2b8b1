import { spell } from "../names.ts";
import { at, type Rule } from "./rule.ts";

export const wrongPrefix: Rule = {
  code: "wrong-prefix",
  severity: "warning",
  evidence: "near",
  explanation: "A plugin prefix is that of the plugin which has the skill. A host does not find it under another.",
  example: {
    ".claude-plugin/plugin.json": '{ "name": "bakery" }',
    "skills/bake/SKILL.md": "Run `/kitchen:mix-dough`.",
    "skills/mix-dough/SKILL.md": "Mix it.",
  },
  onStatements: ({ references, remedies }) =>
    references.filter(({ target: { component, elsewhere }, exemption, formerly, reason }) =>
      component && elsewhere && !exemption && !formerly && reason !== "example"
    ).map((reference) => {
      const { written, target: { elsewhere } } = reference;
      const right = spell({ name: written.name, plugin: elsewhere!.prefixes[0] });
      // The prefix may as well be that of a plugin from outside, so there is no certain fix.
      const message = `No plugin here is named ${written.plugin}. Write ${right}, or ${
        remedies.declaration(spell(written))
      }.`;
      return {
        ...at(reference, "has the wrong plugin prefix", spell(written)),
        isUnsure: reference.witness?.isUnsure,
        message,
        cause: remedies.causeOf(reference, message),
      };
    }),
};
