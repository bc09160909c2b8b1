// Stands in for @std/yaml.
import { loadAll, YAMLException } from "js-yaml";
import { LIMITS } from "../limits.ts";

/** A YAML document's value, or why it has none. */
export type Parsed = { value: unknown; error?: undefined } | { value?: undefined; error: string; line: number };

/** Parses one document. An empty one is `undefined`. */
export function parseYaml(text: string): Parsed {
  try {
    const documents = loadAll(text, { maxAliases: LIMITS.yamlAliases, maxDepth: LIMITS.yamlDepth });
    if (documents.length > 1) return { error: "it holds more than one document", line: 1 };
    return { value: documents[0] ?? undefined };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    return { error: error.reason, line: (error.mark?.line ?? 0) + 1 };
  }
}
