import {
  type AnyNode as Node,
  type DocumentNode,
  type ElementNode,
  type MemberNode,
  type ObjectNode,
  parse,
  type ValueNode,
} from "@humanwhocodes/momoa";
import { memo } from "../values.ts";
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

/** A function that gives where a value, or its key, stands in a text. For one that is not there, it gives what would hold it. */
export function jsonLocator(text: string): (keys: readonly (string | number)[], isKey?: boolean) => Span {
  const root = jsonFaultIn(text, true) ? undefined : parse(text, { mode: "jsonc", allowTrailingCommas: true }).body;
  const membersOf = memo((node: ObjectNode) =>
    new Map(node.members.map((member) => [member.name.type === "String" ? member.name.value : "", member]))
  );
  return (keys, isKey) => {
    let [node, name]: (Node | undefined)[] = [root];
    for (const key of keys) {
      const inner: MemberNode | ElementNode | false | undefined = node?.type === "Object"
        ? membersOf(node).get(`${key}`)
        : node?.type === "Array" && node.elements[Number(key)];
      if (!inner) break;
      [node, name] = [inner.value, "name" in inner ? inner.name : undefined];
    }
    const shown = isKey || node?.type === "Object" || node?.type === "Array" ? name ?? node : node;
    const [start, end] = [shown?.loc.start.offset ?? 0, shown?.loc.end.offset ?? 0];
    if (shown?.type === "String") return { start: start + 1, end: end - 1 };
    return { start, end: shown?.type === "Object" || shown?.type === "Array" ? start + 1 : end };
  };
}
