import { parseYaml } from "../../markdown/yaml.ts";
import { isRecord } from "../../values.ts";

export interface Insertion {
  offset: number;
  text: string;
  /** Where the text that it replaces ends. The default is `offset`. */
  end?: number;
}

/** What adds a name to a list of the configuration, and keeps its comments and layout. Absent for a layout that it cannot extend. */
export function insertionFor(config: string, key: string, name: string): Insertion | undefined {
  const item = /^[a-z]+(?:-[a-z\d]+)+$/.test(name) ? name : JSON.stringify(name);
  const insertion = draft(config, key, item);
  const { value } = parseYaml(
    config.slice(0, insertion.offset) + insertion.text + config.slice(insertion.end ?? insertion.offset),
  );
  const list = isRecord(value) ? value[key] : undefined;
  return Array.isArray(list) && list.includes(name) ? insertion : undefined;
}

function draft(config: string, key: string, item: string): Insertion {
  const found = new RegExp(`^["']?${key}["']? *:`, "m").exec(config);
  if (!found) return { offset: config.length, text: `${/[^\n]$/.test(config) ? "\n" : ""}${key}: [${item}]\n` };
  const end = found.index + found[0].length;
  const rest = config.slice(end);
  const nothing = /^[ \t]+(?:~|null|Null|NULL)(?=[ \t]*(?:#|$))/m.exec(rest.split("\n")[0]!);
  const [gap, opener = ""] = /^(?:\s|#.*\n)*?(\[\s*\]?|(?<=\n) *- )/.exec(rest) ?? [];
  if (gap === undefined) return { offset: end, end: end + (nothing?.[0].length ?? 0), text: ` [${item}]` };
  // A comment above the first entry explains that entry, so the new one goes straight below the key.
  if (opener[0] !== "[") return { offset: end + rest.indexOf("\n") + 1, text: `${opener}${item}\n` };
  return { offset: end + gap.length - opener.length + 1, text: opener.endsWith("]") ? item : `${item}, ` };
}
