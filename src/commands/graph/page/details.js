// @ts-check
/// <reference lib="dom" />
/** @import { PageData, PageEdge, PageNode, View } from "./data.ts" */

const MOST_LISTED = 300;

/**
 * The only way in which the page is written to, so a string is always text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * The side panel: the chosen node's callers and callees, or else what the search finds.
 * @param {PageData} data
 * @param {View} view
 * @param {(index?: number) => void} select
 * @returns {Node[]}
 */
export function detailsOf({ nodes, edges }, { selected, search, hiddenTypes }, select) {
  /** @type {(index: number) => HTMLElement} */
  const link = (index) => {
    const { name, kind } = /** @type {PageNode} */ (nodes[index]);
    const button = element("button", kind === "skill" || kind === "file" ? name : `${name} (${kind})`);
    return Object.assign(button, { className: kind, onclick: () => select(index) });
  };
  /** @type {<Item>(title: string, items: Item[], row: (item: Item) => (Node | string)[]) => Node[]} */
  const list = (title, items, row) => {
    const rows = items.slice(0, MOST_LISTED).map((item) => element("li", ...row(item)));
    const more = items.length > MOST_LISTED ? `and ${items.length - MOST_LISTED} more` : "";
    return [element("h3", `${title} (${items.length})`), element("ul", ...rows, element("li", more))];
  };

  const chosen = nodes[selected ?? -1];
  if (!chosen) {
    /** @type {(kinds: string[]) => number[]} */
    const found = (kinds) =>
      nodes.flatMap(({ name, kind }, index) =>
        kinds.includes(kind) && name.toLowerCase().includes(search) ? [index] : []
      );
    const groups = {
      Missing: found(["missing"]),
      Skills: found(["skill"]),
      Others: found(["agent", "file", "external"]),
    };
    return [
      element("small", "Click a skill for its callers and callees, or a plugin to fold or unfold it. Scroll to zoom."),
      ...Object.entries(groups).filter(([title, indices]) => indices.length > 0 || title === "Skills")
        .flatMap(([title, indices]) => list(title, indices, (index) => [link(index)])),
    ];
  }

  /** @type {(edge: PageEdge) => Node[]} */
  const evidence = ({ quote, place }) => [element("blockquote", quote), element("small", place)];
  const own = edges.filter(({ from, to }) => from === selected || to === selected);
  const shown = own.filter(({ type }) => !hiddenTypes.has(type));
  const hidden = own.filter(({ type }) => hiddenTypes.has(type));
  /** @type {(edge: PageEdge) => (Node | string)[]} */
  const row = (edge) => [
    ...edge.to === selected ? [link(edge.from), ` ${edge.type} it`] : [`${edge.type} `, link(edge.to)],
    ...evidence(edge),
  ];
  return [
    Object.assign(element("button", "← The whole library"), { onclick: () => select() }),
    element("h2", chosen.name),
    element("small", chosen.path ?? (chosen.kind === "missing" ? "The library lacks it." : "It lives elsewhere.")),
    ...list("Callers", shown.filter(({ to }) => to === selected), row),
    ...list("Callees", shown.filter(({ to }) => to !== selected), row),
    ...hidden.length > 0 ? list("Edges that are not drawn", hidden, row) : [],
  ];
}
