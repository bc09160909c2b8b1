import { isOfName } from "../references/reference.ts";
import type { Marketplace } from "../workspace/catalog/plugins.ts";
import { ofFlaws } from "./flaw_text.ts";
import { at, type Rule } from "./rule.ts";

export const missingDependency: Rule = {
  code: "missing-dependency",
  severity: "error",
  evidence: "host",
  explanation:
    "A plugin's dependency is in the plugin's marketplace, or in one that this allows, at the version that it asks for. " +
    "A host disables a plugin whose dependency it cannot install.",
  example: {
    ".claude-plugin/marketplace.json":
      '{ "name": "town", "owner": { "name": "Town" }, "plugins": [{ "name": "bakery", "source": "./" }] }',
    ".claude-plugin/plugin.json": '{ "name": "bakery", "dependencies": ["mill"] }',
    "skills/bake/SKILL.md": "Bake it.",
  },
  onRepository: ({ inventory }) => ofFlaws(inventory, ({ kind }) => kind === "dependency"),
  onReferences({ document: { path }, references, installation: { plugin, hosts: [host] }, inventory }) {
    const needs = references.filter(isOfName).filter(({ syntax, exemption, formerly }) =>
      syntax === "dependency" && !exemption && !formerly
    );
    const homes = inventory.layout.plugins().marketplaces.filter((each) =>
      needs.length > 0 && host?.isolatesPlugins && each.host === host &&
      (each.path === path || (plugin && [...each.entries.values()].includes(plugin)))
    );
    return needs.flatMap((reference) => {
      const { written: { name }, marketplace } = reference;
      const isOther = (home: Marketplace): boolean => marketplace !== undefined && marketplace !== home.name;
      if (homes.length === 0) return [];
      if (homes.some((home) => isOther(home) ? home.allowed.includes(marketplace) : home.entries.has(name))) return [];
      const message = isOther(homes[0]!)
        ? `${homes[0]!.path} does not allow dependencies on ${marketplace}, so the host does not install ${name}. ` +
          "Add that marketplace to allowCrossMarketplaceDependenciesOn."
        : `${
          homes[0]!.path
        } does not list ${name}, so the host disables the plugin. List it there, or name its marketplace.`;
      return [{ ...at(reference, "cannot be installed", name), message }];
    });
  },
};
