// @ts-check
/** @import { ElementDefinition } from "cytoscape" */
/** @import { PageData, PageEdge, PageNode, View } from "./data.ts" */

/**
 * The nodes and arrows of the library, or of a selected plugin and what it touches. A folded plugin is one node, and
 * takes over its members' edges.
 * @param {PageData} data
 * @param {View} view
 * @returns {ElementDefinition[]}
 */
export function overviewOf(data, { folded, hiddenTypes, selected }) {
  const { nodes, edges, focus } = data;
  const plugins = new Map(nodes.flatMap(({ name, kind }, index) => kind === "plugin" ? [[name, index]] : []));
  const holders = nodes.map(({ plugin }) => plugin === undefined ? undefined : plugins.get(plugin));
  const counts = Map.groupBy(holders, (holder) => holder);
  /** @type {(index: number) => boolean} */
  const isFolded = (index) => selected === undefined ? folded.has(nodes[index]?.name ?? "") : index !== selected;
  /** @type {(index: number) => number} */
  const drawnAs = (index) => {
    const holder = holders[index];
    return holder !== undefined && isFolded(holder) ? holder : index;
  };
  /** @type {(index: number) => boolean} */
  const isInView = (index) => selected === undefined || index === selected || holders[index] === selected;

  const shown = edges.filter((edge) => {
    const { from, to } = edge;
    const isWithinPlugin = holders[from] === to || (drawnAs(from) === drawnAs(to) && drawnAs(from) !== from);
    return isDrawn(edge, data, hiddenTypes) && !isWithinPlugin && (isInView(from) || isInView(to));
  });
  const types = [...new Set(edges.map(({ type }) => type))];
  const arrows = new Map(shown.map(({ from, to, type, relation }) => {
    const data = { source: `n${drawnAs(from)}`, target: `n${drawnAs(to)}`, bend: 60 + 9 * types.indexOf(type) };
    return [`${data.source} ${type} ${data.target}`, { data, classes: `${type} ${relation}` }];
  }));
  const touched = new Set(shown.flatMap(({ from, to }) => [drawnAs(from), drawnAs(to)]));

  const boxes = nodes.flatMap((node, index) => {
    const isOwn = node.kind !== "missing" && node.kind !== "external";
    if (drawnAs(index) !== index || !(touched.has(index) || (isOwn && isInView(index)))) return [];
    const count = counts.get(index)?.length ?? 0;
    const size = count === node.size ? count : `${count} of ${node.size}`;
    const canFold = count > 0 && selected === undefined;
    const mark = !canFold ? "" : isFolded(index) ? "▸\u00a0" : "▾\u00a0";
    const label = node.kind === "plugin" ? `${mark}${breakable(node.name)} (${size})` : labelOf(node, node.plugin);
    const parent = holders[index] === undefined ? undefined : `n${holders[index]}`;
    const classes = index === (selected ?? focus?.node) ? `${node.kind} chosen` : node.kind;
    return [{ data: { id: `n${index}`, index, label, parent, canFold }, classes }];
  });
  return [...boxes, ...arrows.values()];
}

/**
 * One node with its neighbours, whatever their plugins. A neighbour is drawn once for each way in which it is related.
 * @param {PageData} data
 * @param {number} centre
 * @param {Set<string>} hiddenTypes
 * @returns {ElementDefinition[]}
 */
export function neighbourhoodOf(data, centre, hiddenTypes) {
  const { nodes, edges } = data;
  /** @type {(index: number, id: string, role: string) => ElementDefinition} */
  const box = (index, id, role) => {
    const node = /** @type {PageNode} */ (nodes[index]);
    return { data: { id, index, label: labelOf(node) }, classes: `${node.kind} ${role}` };
  };
  const own = edges.filter((edge) => (edge.from === centre || edge.to === centre) && isDrawn(edge, data, hiddenTypes));
  const pairs = [...Map.groupBy(own, ({ from, to, relation }) => `${from} ${to} ${relation}`).values()]
    .map((pair) => ({ .../** @type {PageEdge} */ (pair[0]), types: pair.map(({ type }) => type).join("\n") }))
    .sort((a, b) => a.type.localeCompare(b.type));
  return [
    box(centre, "centre", "chosen"),
    ...pairs.flatMap(({ from, to, type, types, relation }, number) => {
      const id = `neighbour${number}`;
      const side = to === centre ? "incoming" : "outgoing";
      const ends = to === centre ? { source: id, target: "centre" } : { source: "centre", target: id };
      return [
        box(to === centre ? from : to, id, side),
        { data: { ...ends, type, types }, classes: `${type} ${relation} near ${side}` },
      ];
    }),
  ];
}

/**
 * A type that is hidden at first is still drawn where it leads to something missing.
 * @type {(edge: PageEdge, data: PageData, hiddenTypes: Set<string>) => boolean}
 */
function isDrawn({ to, type }, data, hiddenTypes) {
  return !hiddenTypes.has(type) || (data.nodes[to]?.kind === "missing" && data.hiddenTypes.includes(type));
}

/**
 * Inside its plugin's box, a node needs neither the prefix nor the folders that tell it from its namesakes.
 * @type {(node: PageNode, box?: string) => string}
 */
function labelOf({ name, kind }, box) {
  const short = box === undefined ? name : name.replace(`${box}:`, "").replace(/^.*\/(?=[^/]+\/[^/]+\.md$)/, "");
  return breakable(short) + (["missing", "external", "plugin"].includes(kind) ? ` (${kind})` : "");
}

/**
 * A label wraps only at spaces, and names have none. Long names differ at their start or at their end.
 * @param {string} label
 * @returns {string}
 */
function breakable(label) {
  return (label.length > 36 ? `${label.slice(0, 16)}…${label.slice(-18)}` : label).replace(/[-_/:]/g, "$&\u200b");
}
