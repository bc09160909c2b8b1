import { jsonStringsIn } from "../markdown/json.ts";
import { locateInLine } from "../markdown/location.ts";
import { spell } from "../names.ts";
import { isOfName } from "../references/reference.ts";
import type { Plugin } from "../workspace/catalog/plugins.ts";
import { at, caused, type Rule } from "./rule.ts";

export const entryName: Rule = {
  code: "entry-name",
  severity: "warning",
  evidence: "host",
  explanation: "A marketplace's entry has the name of its plugin. " +
    "Where they differ, users install by the entry's name, and the prefix of a call is the plugin's.",
  example: {
    ".claude-plugin/marketplace.json":
      '{ "name": "town", "owner": { "name": "Town" }, "plugins": [{ "name": "bread-kit", "source": "./" }] }',
    ".claude-plugin/plugin.json": '{ "name": "bakery" }',
    "skills/bake/SKILL.md": "Bake it.",
  },
  onPage({ document: { path }, markdown: { source }, inventory, installation }) {
    const marketplace = installation.hosts[0] &&
      inventory.layout.plugins().marketplaces.find((each) => each.path === path);
    return (marketplace ? jsonStringsIn(source.text) : []).flatMap((string) => {
      const own = /^\/plugins\/\d+\/name$/.test(string.place) &&
        otherName(marketplace!.entries.get(string.value), string.value);
      const message = `The entry ${string.value} installs the plugin ${own}, so its skills are called ${own}:NAME. ` +
        "Give both one name.";
      // Beside an entry of the right name, it is an alias for those who installed an older one.
      return own && !marketplace!.entries.has(own)
        ? [{ ...locateInLine(path, source, string), target: string.value, message }]
        : [];
    });
  },
  onReferences: ({ references }) =>
    references.filter(isOfName).flatMap((reference) => {
      const { syntax, written, target: { onDisk }, location: { range }, exemption, isInDoubt } = reference;
      const isCall = (syntax === "prose" || syntax === "dispatch") && !exemption && !isInDoubt;
      const own = isCall && written.plugin && otherName(onDisk?.plugin, written.plugin);
      if (!own) return [];
      const right = spell({ name: written.name, plugin: own });
      const remedy = `A host finds no ${
        spell(written)
      }: the prefix is the name in the plugin's manifest. Write ${right}.`;
      return [{
        ...at(reference, "", spell(written)),
        ...caused(`${written.plugin} is only the name of a marketplace's entry`, remedy),
        fix: { range, text: right },
      }];
    }),
};

/** The name that a plugin gives itself, if only a marketplace knows it by `name`. */
function otherName(plugin: Plugin | undefined, name: string): string | undefined {
  return plugin?.names.includes(name) && !plugin.ownNames.includes(name) ? plugin.ownNames[0] : undefined;
}
