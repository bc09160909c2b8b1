import { lineOf } from "../markdown/location.ts";
import type { PassedOver } from "../workspace/catalog/catalog.ts";
import { INVALID_ADVICE } from "../workspace/catalog/manifests.ts";
import type { Rule } from "./rule.ts";

export const invalidManifest: Rule<PassedOver[]> = {
  code: "invalid-manifest",
  severity: "error",
  explanation: "A manifest is a JSON object. A host loads nothing of a plugin whose manifest is not.",
  example: { ".claude-plugin/plugin.json": '{ "name": "bakery", }', "skills/bake/SKILL.md": "Bake it." },
  check: (faults) => faults.filter(isInvalidManifest).map(({ path, message }) => ({ ...lineOf(path, 1), message })),
};

export function isInvalidManifest({ message }: PassedOver): boolean {
  return message.endsWith(INVALID_ADVICE);
}
