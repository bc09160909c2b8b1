import { type DocumentNode, parse, type ValueNode } from "@humanwhocodes/momoa";
import type { Span } from "./source.ts";

/** A string of a JSON file or of a frontmatter field, without its quotes. */
export interface JsonString extends Span {
  value: string;
  /** The keys and list positions that lead to it, joined by slashes, as in `plugins/0/source`. A key's ends in one. */
  place: string;
}

/** The strings of a JSON text, keys included, in order. It may have comments and trailing commas. None if it is invalid. */
export function jsonStringsIn(text: string): JsonString[] {
  const strings: JsonString[] = [];
  const add = (node: ValueNode | DocumentNode["body"], place: string): void => {
    if (node.type === "String") {
      strings.push({ value: node.value, place, start: node.loc.start.offset + 1, end: node.loc.end.offset - 1 });
    }
    if (node.type === "Array") node.elements.forEach(({ value }, index) => add(value, `${place}/${index}`));
    for (const { name, value } of node.type === "Object" ? node.members : []) {
      const inner = `${place}/${name.type === "String" ? name.value : name.name}`;
      if (name.type === "String") add(name, `${inner}/`);
      add(value, inner);
    }
  };
  try {
    add(parse(text, { mode: "jsonc", allowTrailingCommas: true }).body, "");
  } catch {
    return [];
  }
  return strings;
}

/** Where a text stops being JSON, and why. */
export function jsonFaultIn(text: string, allowsComments = false): { offset: number; reason: string } | undefined {
  try {
    parse(text, { mode: allowsComments ? "jsonc" : "json", allowTrailingCommas: allowsComments });
    return undefined;
  } catch (error) {
    const { offset, message } = error as Error & { offset?: number };
    if (offset === undefined) return { offset: 0, reason: "it nests too deeply" };
    return { offset, reason: message.replace(/(?: found)?\.? \(\d+:\d+\)$/, "").replace(/^U/, "u") };
  }
}

/** The node at a place, as `JsonString` has it, in a text that is valid. */
export function jsonNodeAt(text: string, place: string): ValueNode | undefined {
  const inside = (node: ValueNode | undefined, key: string): ValueNode | undefined =>
    node?.type === "Array"
      ? node.elements[Number(key)]?.value
      : node?.type === "Object"
      ? node.members.findLast(({ name }) => name.type === "String" && name.value === key)?.value
      : undefined;
  return place.split("/").slice(1).reduce(inside, parse(text, { mode: "jsonc", allowTrailingCommas: true }).body);
}
