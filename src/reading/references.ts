import { isName, NAME, splitPrefix, type WrittenName } from "../names.ts";
import { NOT_PLUGINS } from "./outside_names.ts";

/** How a name is written. `plain` is a bare word; `folder` is a path that stops short of `SKILL.md`. */
export type Mark = "call" | "path" | "folder" | "slash" | "dollar" | "at" | "code" | "bold" | "quote" | "plain";

/** A piece of text with the shape of a skill reference. */
export interface Reference extends WrittenName {
  /** Where the name begins, with its plugin prefix. */
  offset: number;
  mark: Mark;
  /** What follows the name inside the same code span. */
  arguments?: "flags" | "words";
  path?: string;
  /** "Skill" follows it inside a list of names, as in "the `a` skill and `b`". */
  isCalledSkill?: boolean;
}

const SIGNS: Record<string, Mark> = { "/": "slash", $: "dollar", "@": "at" };
const QUALIFIED = `(?:${NAME}:){0,2}${NAME}`;
const SIGNED = new RegExp(`^([/$@]?)(${QUALIFIED})(?:$|\\s+(\\S[^]*))`);
const SKILL_FILE = new RegExp(`(?:^|[/\\\\@])(${NAME})[/\\\\]SKILL\\.md(?:#.*)?$`);
const SKILL_FOLDER = new RegExp(`(?:^\\.\\./|(?:^|/)skills/)(${NAME})/?$`);

/** The source of a pattern for the names of tools that load a skill. */
export const SKILL_TOOL =
  "(?:Skill|SlashCommand|skill|(?:use|load|invoke|run|activate|call|read)_?[sS]kill|skill_view)";
const KEY = `["']?(?:skill|name|skill_name|command)["']?\\s*[:=]\\s*`;
const CALL = new RegExp(
  `^(?:${SKILL_TOOL}\\(\\s*(?:\\{\\s*)?(?:${KEY})?|[Ss]kill(?: tool)?\\s*[:=]\\s*)["'\`]?/?(?=[a-z0-9])`,
);
const CALLED_NAME = new RegExp(`^${QUALIFIED}(?![\\w*<{:=-])`);

/** Reads a word, or the content of a code span, that begins at `offset`. */
export function referenceIn(text: string, offset: number, mark: "code" | "bold" | "plain"): Reference | undefined {
  if (text.length > 600) return undefined;
  const signed = SIGNED.exec(text);
  if (!signed) return callIn(text, offset) ?? pathIn(text, offset);
  const [, sign = "", written = "", rest] = signed;
  const reference = named(written, offset + sign.length, SIGNS[sign] ?? mark);
  if (reference && rest) reference.arguments = /(?:^|\s)--?\w/.test(rest) ? "flags" : "words";
  return reference?.name === "skill" ? callIn(text, offset) : reference;
}

/** Reads a link by its address. The reference points into the label if the name stands there. */
export function linkReference(
  label: string,
  labelAt: number,
  address: string,
  addressAt: number,
): Reference | undefined {
  const target = /^\s*<?([^\s>]{0,600})/.exec(address)!;
  const path = target[1]!;
  const lastSegment = /([^/]+)\/?$/.exec(path)?.[1] ?? "";
  const isOwnLabel = label.replace(/[`*]/g, "") === lastSegment && !path.includes("://") && isName(lastSegment);
  const reference = pathIn(path, addressAt + target[0].length - path.length) ??
    (isOwnLabel ? named(lastSegment, labelAt, "folder") : undefined);
  const inLabel = reference ? label.indexOf(reference.name) : -1;
  return reference && inLabel >= 0 ? { ...reference, offset: labelAt + inLabel } : reference;
}

function callIn(text: string, offset: number): Reference | undefined {
  const opening = CALL.exec(text)?.[0];
  const written = opening && CALLED_NAME.exec(text.slice(opening.length))?.[0];
  return written && written !== "s" ? named(written, offset + opening.length, "call") : undefined;
}

function pathIn(path: string, offset: number): Reference | undefined {
  if (!/[/\\]/.test(path) || path.includes("://") || /\s/.test(path)) return undefined;
  const file = SKILL_FILE.exec(path);
  const match = file ?? SKILL_FOLDER.exec(path);
  if (!match) return undefined;
  const name = match[1]!;
  const at = match.index + (file ? match[0].indexOf(name) : match[0].lastIndexOf(name));
  const reference = named(name, offset + at, file ? "path" : "folder");
  return reference && { ...reference, path: path.replace(/#.*/, "") };
}

function named(written: string, offset: number, mark: Mark): Reference | undefined {
  const { name, plugin } = splitPrefix(written);
  if (!isName(name) || !/[a-z]/.test(name) || (plugin && !/[a-z]/.test(plugin))) return undefined;
  return plugin ? { name, plugin, offset, mark } : { name, offset, mark };
}

/** Whether the name bears one of the marks that hosts call skills by: `/`, `$` or a plugin prefix. */
export function hasCallMark({ mark, plugin }: Reference): boolean {
  return mark === "slash" || mark === "dollar" || mark === "call" || (plugin !== undefined && !NOT_PLUGINS.has(plugin));
}
