import { Loading } from "../loading/loading.ts";
import { scalarText } from "../values.ts";
import { jsonLocations } from "./flaw_text.ts";
import type { Rule } from "./rule.ts";

export const versionMismatch: Rule = {
  code: "version-mismatch",
  severity: "warning",
  evidence: "host",
  explanation: "A marketplace's entry has the version of its plugin's manifest, or none. A host ignores the entry's.",
  example: {
    ".claude-plugin/marketplace.json":
      '{ "name": "town", "owner": { "name": "Town" }, "plugins": [{ "name": "bakery", "source": "./", "version": "2.0.0" }] }',
    ".claude-plugin/plugin.json": '{ "name": "bakery", "version": "1.0.0" }',
  },
  onRepository({ inventory }) {
    const locationOf = jsonLocations(inventory);
    return Loading.of(inventory).installs().flatMap(({ host, entry, manifest }) => {
      const [listed, own] = [entry?.content.version, manifest?.content.version];
      if (typeof listed !== "string" || typeof own !== "string" || listed === own) return [];
      const remedy = "Make them the same, or delete the entry's.";
      return [{
        ...locationOf(entry!.path, [...entry!.keys, "version"]),
        target: `${scalarText(entry!.content.name)} ${listed}`,
        message: `The entry has version ${listed}, but ${host.name} installs and updates by ${own} in ${
          manifest!.path
        }. ${remedy}`,
        cause: { title: "an entry and its plugin's manifest differ in version", remedy },
      }];
    });
  },
};
