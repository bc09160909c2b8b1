import { lineOf } from "../markdown/location.ts";
import { isRecord, parseJson } from "../values.ts";
import type { PassedOver } from "../workspace/catalog/catalog.ts";
import { INVALID_ADVICE } from "../workspace/catalog/manifests.ts";
import type { FileInput, Rule } from "./rule.ts";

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

/** The part of the rule for a manifest that parses, and has a value of the wrong type. */
export const misshapenManifest: Rule<FileInput> = {
  ...invalidManifest,
  check({ document: { path }, markdown: { source } }) {
    const content = /(?:plugin|marketplace|extension)\.json$/.test(path) ? parseJson(source.text) : undefined;
    if (!isRecord(content)) return [];
    const isMarketplace = path.endsWith("marketplace.json");
    return (isMarketplace ? ["plugins"] : ["skills", "commands", "agents"]).flatMap((key) => {
      const value = content[key] ?? [];
      if (isMarketplace ? Array.isArray(value) : typeof value === "string" || typeof value === "object") return [];
      const message = `In ${path}, "${key}" must be ${
        isMarketplace ? "a list" : "a path or a list of paths"
      }. A host cannot load it otherwise.`;
      return [{ ...lineOf(path, source.place(Math.max(0, source.text.indexOf(`"${key}"`))).line), message }];
    });
  },
};
