import { stringifyYaml } from "../deps/yaml.ts";
import { escapeUnsafe, isUnsafe } from "./safe_text.ts";

/** A value as one line of JSON. */
export function toJson(value: unknown): string {
  return `${escapeUnsafe(JSON.stringify(value))}\n`;
}

/** A value as one YAML document. */
export function toYaml(value: unknown): string {
  return escapeUnsafe(stringifyYaml(value, isUnsafe));
}
