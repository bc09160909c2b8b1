// Stands in for @std/yaml.
import { EVENT_ID, getScalarValue, loadAll, parseEvents, YAMLException } from "js-yaml";
import { LIMITS } from "../limits.ts";
import type { JsonString } from "./json.ts";

/** A YAML document's value, or why it has none. */
export type Parsed = { value: unknown; error?: undefined } | { value?: undefined; error: string; line: number };

/** Parses one document. An empty one is `undefined`. */
export function parseYaml(text: string, { allowsRepeatedKeys = false } = {}): Parsed {
  try {
    const documents = loadAll(text, {
      maxAliases: LIMITS.yamlAliases,
      maxDepth: LIMITS.yamlDepth,
      json: allowsRepeatedKeys,
    });
    if (documents.length > 1) return { error: "it holds more than one document", line: 1 };
    return { value: documents[0] ?? undefined };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    return { error: error.reason, line: (error.mark?.line ?? 0) + 1 };
  }
}

/** The scalars of a YAML text that begins at `offset`, in the form of `jsonStringsIn`. None if it is invalid. */
export function yamlStringsIn(text: string, offset: number): JsonString[] {
  if (parseYaml(text).error) return [];
  const strings: JsonString[] = [];
  const open: { place: string; isMap: boolean; count: number; key?: string }[] = [];
  for (const event of parseEvents(text, { maxDepth: LIMITS.yamlDepth })) {
    if (event.type === EVENT_ID.POP) open.pop();
    if (event.type === EVENT_ID.POP || event.type === EVENT_ID.DOCUMENT) continue;
    const parent = open.at(-1);
    const value = event.type === EVENT_ID.SCALAR ? getScalarValue(text, event) : "";
    const isKey = parent?.isMap && parent.count % 2 === 0;
    if (isKey) parent.key = value;
    const place = parent ? `${parent.place}/${parent.key ?? parent.count}${isKey ? "/" : ""}` : "";
    if (parent) parent.count++;
    if (event.type === EVENT_ID.SCALAR) {
      if (value) strings.push({ value, place, start: offset + event.valueStart, end: offset + event.valueEnd });
    } else if (event.type !== EVENT_ID.ALIAS) open.push({ place, isMap: event.type === EVENT_ID.MAPPING, count: 0 });
  }
  return strings;
}
