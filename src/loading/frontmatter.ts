// What a host makes of a file's frontmatter.
import type { Dialect, Needs } from "../hosts/host.ts";
import { parseYaml } from "../markdown/yaml.ts";
import { isRecord, memo, scalarText } from "../values.ts";
import type { Workspace } from "../workspace/workspace.ts";

/** Why a host has no fields of a file, or will not take those that it has. */
export type FormFault =
  | { kind: "byte order mark" | "no frontmatter" | "bad YAML" | "long name" }
  | { kind: "missing"; key: string }
  | { kind: "wrong type"; key: string; type: NonNullable<Needs["types"]>[string] }
  | { kind: "bad name"; reason: string };

export interface Fields {
  fields: Record<string, unknown>;
  /** Set where there are none. */
  fault?: FormFault;
}

/** For a host that was not asked. */
const LENIENT: Dialect = { block: /^---[ \t]*\n([^]*?)\n---/, allowsByteOrderMark: true, readsByLine: true };
// deno-lint-ignore no-control-regex
const CONTROL = /[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]/g;
const TAG = /(?<=^[ \t]*[\w-]+:[ \t]+)![\w!]+(?= )/gm;
const CLOSER = /^(?=[ \t]*[\]}])/gm;
/** A value that opens a quote or a bracket, with the lines up to the next key. */
const OPENED = /(?<=^[\w-]+:\s{1,40})["'[{].*(?:\n(?![\w-]+:(?:\s|$)).*)+/gm;
const INDENT = " ".repeat(12);

/** One file, as each host reads it. Most read a sound file alike, and share one parse. */
export class FrontmatterFile {
  readonly text: string;
  readonly #mark: "UTF-8" | "UTF-16" | undefined;
  readonly #strictly = memo((yaml: string) => parseYaml(yaml));

  constructor(workspace: Workspace, path: string) {
    this.text = workspace.textIfAny(path);
    const [first, second] = this.text ? workspace.at(path).bytes()! : [];
    this.#mark = first === 0xef && second === 0xbb ? "UTF-8" : first! >= 0xfe && second! >= 0xfe ? "UTF-16" : undefined;
  }

  readonly readAs = memo((dialect: Dialect = LENIENT): Fields => {
    const none = (kind: "byte order mark" | "no frontmatter" | "bad YAML"): Fields => ({ fields: {}, fault: { kind } });
    if (this.#mark === "UTF-16" || (this.#mark && !dialect.allowsByteOrderMark)) return none("byte order mark");
    const yaml = dialect.block.exec(this.text)?.[1]?.trimEnd();
    if (yaml === undefined) return none("no frontmatter");
    const strict = this.#strictly(yaml);
    const value = strict.error === undefined ? strict.value ?? {} : secondTry(yaml, dialect);
    if (dialect.readsByLine) return { fields: { ...byLine(yaml), ...isRecord(value) ? value : {} } };
    return isRecord(value) ? { fields: value } : none("bad YAML");
  });

  /** What makes a host skip the file. */
  obstacle(dialect: Dialect | undefined, needs: Needs = {}): FormFault | undefined {
    const { fields, fault } = this.readAs(dialect);
    const { required = [], types = {}, allowsEmpty, longestName = Infinity, badName } = needs;
    if (fault) return required.length > 0 ? fault : undefined;
    // Where a number will do, so that the value is made text, one of only spaces is none.
    const isBlank = (value: unknown): boolean =>
      value === null || (typeof value === "string" && (types.description === "scalar" ? value.trim() : value) === "");
    const isGiven = (value: unknown): boolean => value !== undefined && (!!allowsEmpty || !isBlank(value));
    const missing = required.find((key) => !isGiven(fields[key]));
    if (missing) return { kind: "missing", key: missing };
    for (const [key, type] of Object.entries(types)) {
      const value = key.split(".").reduce<unknown>((at, part) => isRecord(at) ? at[part] : undefined, fields);
      if (!hasType(value, type)) return { kind: "wrong type", key, type };
    }
    const name = scalarText(fields.name).trim();
    if ([...name].length > longestName) return { kind: "long name" };
    return badName?.[0].test(name) ? { kind: "bad name", reason: badName[1] } : undefined;
  }

  /** Why a host that loads the file has no description of it. */
  lackOfDescription(dialect: Dialect | undefined): FormFault | undefined {
    const { fields: { description = null }, fault } = this.readAs(dialect);
    if (fault) return fault;
    if (!hasType(description, "scalar")) return { kind: "wrong type", key: "description", type: "text" };
    return scalarText(description).trim() ? undefined : { kind: "missing", key: "description" };
  }
}

function hasType(value: unknown, type: "text" | "scalar" | "map"): boolean {
  if (value === undefined || type === "text") return value === undefined || typeof value === "string";
  return value === null || (type === "map" ? isRecord(value) : typeof value !== "object");
}

function secondTry(yaml: string, dialect: Dialect): unknown {
  const { allowsTabs, allowsControlCharacters, allowsMargin, uniqueKeys, requotes } = dialect;
  if (uniqueKeys?.some((key) => yaml.split(new RegExp(`^${key}:`, "m")).length > 2)) return undefined;
  const parse = (text: string): unknown => {
    let mended = text.replace(TAG, "").replace(CLOSER, INDENT);
    if (allowsControlCharacters) mended = mended.replace(CONTROL, " ");
    if (allowsMargin) mended = mended.replace(OPENED, (value) => value.replaceAll("\n", `\n${INDENT}`));
    return parseYaml(mended, { allowsRepeatedKeys: !!uniqueKeys }).value;
  };
  const quoted = (line: string, key: string, value: string): string =>
    /^[[{](?!.*: )/.test(value) && parseYaml(value).error === undefined ? line : key + JSON.stringify(value);
  const spaced = allowsTabs ? yaml.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length)) : yaml;
  return parse(yaml) ?? (requotes && parse(spaced.replace(requotes, quoted)));
}

function byLine(yaml: string): Record<string, string> {
  return Object.fromEntries([...yaml.matchAll(/^[ \t]*([\w-]+):(.*)/gm)].map(([, key, value]) => [key, value!.trim()]));
}
