// Adds to and takes from the lists of a JSON file, in its own layout.
import { jsonNodeAt } from "../markdown/json.ts";
import type { Span } from "../markdown/source.ts";

/** New text for a span. An addition replaces the character before it too, since an edit is never empty. */
export type Replacement = Span & { text: string };

type Node = { loc: { start: { offset: number }; end: { offset: number } } };
const spanOf = ({ loc }: Node): Span => ({ start: loc.start.offset, end: loc.end.offset });

/** Adds paths under `place`, which is made if need be. A lone path may stay a string. `undefined` if a map stands there. */
export function withItems(text: string, place: string, items: string[]): Replacement[] | undefined {
  const quoted = items.map((item) => JSON.stringify(item));
  const node = jsonNodeAt(text, place);
  if (!node) return withMember(text, place, quoted.length === 1 ? quoted[0]! : `[${quoted.join(", ")}]`);
  const { start, end } = spanOf(node);
  if (node.type === "Array") return [appended(text, node, node.elements.at(-1), quoted)];
  if (node.type !== "String") return undefined;
  return [{ start, end: start + 1, text: '["' }, { start: end - 1, end, text: `", ${quoted.join(", ")}]` }];
}

function withMember(text: string, place: string, value: string): Replacement[] | undefined {
  const [, outer, key] = /^(.*)\/([^/]*)$/.exec(place)!;
  const [holder, member] = [jsonNodeAt(text, outer!), `${JSON.stringify(key)}: ${value}`];
  if (!holder) return withMember(text, outer!, `{ ${member} }`);
  return holder.type === "Object" ? [appended(text, holder, holder.members.at(-1), [member])] : undefined;
}

function appended(text: string, holder: Node, last: Node | undefined, items: string[]): Replacement {
  const end = last ? spanOf(last).end : spanOf(holder).start + 1;
  const gap = last ? `,${/\n[ \t]*$/.exec(text.slice(spanOf(holder).start, spanOf(last).start))?.[0] ?? " "}` : ", ";
  return { start: end - 1, end, text: text[end - 1] + (last ? gap : "") + items.join(gap) };
}

/** Takes out the strings at some places of lists. One that stands alone leaves an empty list. */
export function withoutItems(text: string, places: string[]): Replacement[] {
  return [...Map.groupBy(places, (place) => place.replace(/\/\d+$/, ""))].flatMap(([place, own]) => {
    const list = jsonNodeAt(text, place)!;
    const items = list.type === "Array" ? list.elements.map(spanOf) : [];
    const isGone = (index: number): boolean => own.includes(`${place}/${index}`);
    const lastKept = items.findLastIndex((_, index) => !isGone(index));
    if (lastKept < 0) return [{ ...spanOf(list), text: "[]" }];
    return items.flatMap(({ start, end }, index) =>
      !isGone(index)
        ? []
        : index < lastKept
        ? [{ start, end: items[index + 1]!.start, text: "" }]
        : [{ start: items[index - 1]!.end, end, text: "" }]
    );
  });
}
