// Stands in for @std/yaml.
import { DEFAULT_SCALAR_STYLE_RULES, dump, loadAll, SCALAR_STYLE, type ScalarStyleRule, YAMLException } from "js-yaml";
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

/** Writes a value as YAML, each string on one line. Strings that `needsEscapes` picks get double quotes. */
export function stringifyYaml(value: unknown, needsEscapes: (text: string) => boolean = () => false): string {
  const quote: ScalarStyleRule = (layout) => {
    if (layout.node.value.includes("\n") || needsEscapes(layout.node.value)) layout.style = SCALAR_STYLE.DOUBLE_QUOTED;
  };
  const scalarStyleRules = [quote, ...Object.values(DEFAULT_SCALAR_STYLE_RULES)];
  return dump(value, { lineWidth: -1, noRefs: true, skipInvalid: true, scalarStyleRules });
}
