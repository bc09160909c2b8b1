// @ts-check
/// <reference lib="dom" />
/** @import { PageData, PageEdge, PageNode, Relation, View } from "./data.ts" */
import { addressOf } from "./address.js";
import { element } from "./dom.js";

const MOST_LISTED = 300;

/** @type {Record<PageNode["kind"], string>} */
const KIND_TITLES = {
  plugin: "Plugins",
  missing: "Missing",
  skill: "Skills",
  agent: "Agents",
  file: "Commands and files",
  external: "External",
};

/**
 * The types of edge whose names are no verbs.
 * @type {Record<string, string>}
 */
const VERBS = {
  workflow_next: "comes before",
  compose_with: "goes with",
  similar_to: "is similar to",
  belong_to: "belongs to",
};

/** @type {{ relation: Relation, incoming: string, outgoing: string }[]} */
const RELATION_TITLES = [
  { relation: "call", incoming: "Callers", outgoing: "Callees" },
  { relation: "ban", incoming: "Forbidden by", outgoing: "Forbids" },
  { relation: "order", incoming: "Comes after", outgoing: "Comes before" },
  { relation: "mention", incoming: "Mentioned by", outgoing: "Mentions" },
];

/**
 * The side panel with nothing selected: what the search finds.
 * @param {PageData} data
 * @param {View} view
 * @param {(plugin: string) => void} toggle
 * @returns {Node[]}
 */
export function listingOf({ nodes }, { search, folded, listed }, toggle) {
  const found = nodes.filter((node) => isFound(node, search));
  if (found.length === 0) return [element("p", search ? "No name matches." : "The library is empty.")];
  return listsByKind(found, listed, (node) => {
    if (node.kind !== "plugin" || !nodes.some(({ plugin }) => plugin === node.name)) return [linkTo(node)];
    const isFolded = folded.has(node.name);
    const button = Object.assign(element("button", isFolded ? "Unfold" : "Fold"), {
      value: node.name,
      ariaLabel: `${isFolded ? "Unfold" : "Fold"} ${node.name}`,
      onclick: () => toggle(node.name),
    });
    return [linkTo(node), button];
  });
}

/**
 * @param {PageNode} node
 * @param {string} search
 * @returns {boolean}
 */
export function isFound({ name }, search) {
  return name.toLowerCase().includes(search);
}

/**
 * The side panel of a selection: its edges with their sentences. A plugin's are those that cross its border.
 * @param {PageData} data
 * @param {PageNode} chosen
 * @returns {Node[]}
 */
export function detailsOf({ nodes, edges, focus }, chosen) {
  const nodeAt = (/** @type {number} */ index) => /** @type {PageNode} */ (nodes[index]);
  const isPlugin = chosen.kind === "plugin";
  const members = isPlugin ? nodes.filter(({ plugin }) => plugin === chosen.name) : [];
  const listed = new Map();
  const inside = new Set([chosen, ...members]);
  const own = edges.filter(({ from, to }) => !isPlugin || inside.has(nodeAt(from)) !== inside.has(nodeAt(to)));

  /** @type {(title: string, relation: Relation, near: "from" | "to", far: "from" | "to") => Node[]} */
  const side = (title, relation, near, far) => {
    const touching = own.filter((edge) => edge.relation === relation && inside.has(nodeAt(edge[near])));
    if (touching.length === 0 && (relation !== "call" || !(isPlugin || chosen.path))) return [];
    return list(
      title,
      [...Map.groupBy(touching, (edge) => edge[far]).values()],
      listed,
      (same) => same.flatMap(sentenceOf),
    );
  };
  /** @type {(edge: PageEdge) => Node[]} */
  const sentenceOf = ({ from, to, type, quote, place }) => {
    const subject = nodeAt(from) === chosen ? [] : [linkTo(nodeAt(from)), " "];
    const said = element(
      "div",
      ...subject,
      `${VERBS[type] ?? type} `,
      nodeAt(to) === chosen ? "it" : linkTo(nodeAt(to)),
    );
    return [said, element("blockquote", quote), element("small", place)];
  };

  const centre = nodes[focus?.node ?? -1];
  const plugin = nodes.find(({ kind, name }) => kind === "plugin" && name === chosen.plugin);
  const isPartial = centre && centre !== chosen && centre !== plugin;
  const absence = chosen.kind === "missing" ? "The library lacks it." : "It lives elsewhere.";
  return [
    Object.assign(element("a", centre ? `← All around ${centre.name}` : "← The whole library"), { href: "#" }),
    Object.assign(element("h2", chosen.name), { tabIndex: -1 }),
    element("small", isPlugin ? "A plugin." : chosen.path ?? absence),
    ...plugin ? [element("p", "In the plugin ", linkTo(plugin))] : [],
    ...isPartial ? [element("p", `Only the edges that bear on ${centre.name} are listed.`)] : [],
    ...listsByKind(members, listed, (node) => [linkTo(node)]),
    ...RELATION_TITLES.flatMap(({ relation, incoming, outgoing }) => [
      ...side(incoming, relation, "to", "from"),
      ...side(outgoing, relation, "from", "to"),
    ]),
  ];
}

/** @type {(node: PageNode) => HTMLElement} */
function linkTo(node) {
  return Object.assign(element("a", node.name), { className: node.kind, href: addressOf(node) });
}

/** @type {(nodes: PageNode[], listed: View["listed"], row: (node: PageNode) => Node[]) => Node[]} */
function listsByKind(nodes, listed, row) {
  return Object.entries(KIND_TITLES).flatMap(([kind, title]) => {
    const own = nodes.filter((node) => node.kind === kind).sort((a, b) => a.name.localeCompare(b.name));
    return own.length > 0 ? list(title, own, listed, row) : [];
  });
}

/** @type {<Item>(title: string, items: Item[], listed: View["listed"], row: (item: Item) => Node[]) => Node[]} */
function list(title, items, listed, row) {
  const rows = element("ul");
  /** @type {(from: number, to: number) => void} */
  const add = (from, to) => {
    rows.append(...items.slice(from, to).map((item) => element("li", ...row(item))));
    if (to >= items.length) return;
    const more = element("button", `Show ${Math.min(MOST_LISTED, items.length - to)} more`);
    more.onclick = () => {
      more.parentElement?.remove();
      listed.set(title, to + MOST_LISTED);
      add(to, to + MOST_LISTED);
      rows.children[to]?.querySelector("a")?.focus();
    };
    rows.append(element("li", more));
  };
  add(0, listed.get(title) ?? MOST_LISTED);
  return [element("h3", `${title} (${items.length})`), rows];
}
