import { Loading } from "../loading/loading.ts";
import { posix } from "../system/paths.ts";
import { jsonLocations } from "./flaw_text.ts";
import type { Rule } from "./rule.ts";

export const unlistedPlugin: Rule = {
  code: "unlisted-plugin",
  severity: "warning",
  evidence: "host",
  explanation:
    "A plugin that lies beside those of a marketplace, or in its `plugins` folder, is in it too. Nobody can install one that is not.",
  example: {
    ".claude-plugin/marketplace.json":
      '{ "name": "town", "owner": { "name": "Town" }, "plugins": [{ "name": "bakery", "source": "./bakery" }] }',
    "bakery/.claude-plugin/plugin.json": '{ "name": "bakery" }',
    "mill/.claude-plugin/plugin.json": '{ "name": "mill" }',
  },
  onRepository({ inventory }) {
    const [installs, locationOf] = [Loading.of(inventory).installs(), jsonLocations(inventory)];
    const homes = new Map([
      ...inventory.layout.plugins().marketplaces.filter(({ path }) => !inventory.isInSample(path))
        .map((each) => [`${each.host.id} ${each.top}plugins`, each] as const),
      ...installs.filter(({ marketplace, folder }) => marketplace && folder !== marketplace.top)
        .map(({ host, folder, marketplace }) => [`${host.id} ${posix.dirname(folder)}`, marketplace!] as const),
    ]);
    return installs.flatMap(({ host, folder, entry, manifest }) => {
      const marketplace = !entry && folder && homes.get(`${host.id} ${posix.dirname(folder)}`);
      const name = manifest?.content.name;
      // A hidden or underscored folder is a draft or a template, and an entry may fetch the plugin from its own address.
      if (
        !marketplace || marketplace.isMisshapen || typeof name !== "string" || marketplace.entries.has(name) ||
        /^[._]/.test(posix.basename(folder))
      ) return [];
      const message = `The plugin ${name}, in ${folder}, has no entry, so ${host.name} cannot install it. Add one.`;
      return [{ ...locationOf(marketplace.path, ["plugins"]), target: name, message }];
    });
  },
};
