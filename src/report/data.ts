import { escapeUnsafe, isUnsafe } from "./safe_text.ts";

/** Begins with a letter, so it is no number, date or indicator, and holds nothing that ends a plain scalar. */
const PLAIN = /^(?:[A-Za-z]|\.[a-z-]+\/)(?!.*(?:: | #|[: ]$))[ -~]*$/;
/** Words that some YAML parser reads as no string. */
const RESERVED = /^(?:true|false|yes|no|on|off|y|n|null|e[-+]?\d+)$/i;

/** A value as one line of JSON. */
export function toJson(value: unknown): string {
  return `${escapeUnsafe(JSON.stringify(value))}\n`;
}

/**
 * A map as one YAML document, each string on one line. It is written here because loading a YAML library would
 * add a fifth to the time of a check. Whatever is not plainly safe is written as JSON, which is YAML too.
 */
export function toYaml(map: object): string {
  return entriesOf(map, "");
}

function entriesOf(map: object, indent: string): string {
  let yaml = "";
  for (const [key, value] of Object.entries(map)) {
    if (value !== undefined) yaml += `${indent}${scalar(key)}:${valueOf(value, `${indent}  `)}`;
  }
  return yaml;
}

/** What follows a key's colon. */
function valueOf(value: unknown, indent: string): string {
  if (!isCollection(value)) return ` ${scalar(value)}\n`;
  if (!Array.isArray(value)) return `\n${entriesOf(value, indent)}`;
  const items = value.map((item) =>
    isCollection(item) && !Array.isArray(item)
      ? entriesOf(item, `${indent}  `).slice(indent.length + 2)
      : `${scalar(item)}\n`
  );
  return `\n${items.map((item) => `${indent}- ${item}`).join("")}`;
}

function isCollection(value: unknown): value is object {
  return typeof value === "object" && value !== null && Object.values(value).some((part) => part !== undefined);
}

function scalar(value: unknown): string {
  const isPlain = typeof value === "string" && PLAIN.test(value) && !RESERVED.test(value) && !isUnsafe(value);
  return isPlain ? value : toJson(value).slice(0, -1);
}
