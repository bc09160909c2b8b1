// @ts-check
/// <reference lib="dom" />
/** @import { Core, ElementDefinition, StylesheetJson } from "cytoscape" */
/** @import { PageData, PageEdge, PageNode, View } from "./data.ts" */
import cytoscape from "cytoscape";

/** @type {Record<string, string>} */
const COLOURS = {
  invokes: "#475569",
  forbids: "#dc2626",
  requires: "#2563eb",
  uses: "#15803d",
  workflow_next: "#b45309",
};

/** @type {StylesheetJson} */
const STYLE = [
  {
    selector: "node",
    style: {
      label: "data(label)",
      shape: "round-rectangle",
      width: 146,
      height: 44,
      "font-size": 13.5,
      "font-family": "system-ui, sans-serif",
      "text-wrap": "wrap",
      "text-max-width": "140px",
      "text-valign": "center",
      "background-color": "#e0edff",
      "background-opacity": 0.8,
      "border-color": "#64748b",
      "border-width": 1,
    },
  },
  { selector: "node.alone", style: { "background-color": "#fff", "border-color": "#cbd5e1" } },
  { selector: ".agent", style: { "background-color": "#dcfce7" } },
  { selector: ".file", style: { shape: "rectangle", "background-color": "#f5f3ff" } },
  { selector: ".external", style: { "background-color": "#f3f4f6", "border-style": "dotted" } },
  {
    selector: ".missing",
    style: {
      color: "#b91c1c",
      "background-color": "#fef2f2",
      "border-color": "#dc2626",
      "border-style": "dashed",
      "border-width": 2,
    },
  },
  { selector: "node.plugin", style: { "background-color": "#fef3c7", "font-weight": "bold" } },
  {
    selector: ":parent",
    style: { "background-opacity": 0.3, "text-valign": "top", "text-max-width": "600px", padding: "8px" },
  },
  {
    selector: "edge",
    style: {
      width: 1.3,
      opacity: 0.6,
      "curve-style": "bezier",
      "line-color": "data(colour)",
      "target-arrow-color": "data(colour)",
      "target-arrow-shape": "triangle",
    },
  },
  { selector: "edge.long", style: { "curve-style": "unbundled-bezier", "control-point-distances": "data(bend)" } },
  { selector: ".forbids", style: { "line-style": "dashed", "target-arrow-shape": "tee" } },
  {
    selector: "edge.near",
    style: {
      width: 2,
      opacity: 1,
      label: "data(type)",
      color: "data(colour)",
      "font-size": 12,
      "text-background-color": "#fff",
      "text-background-opacity": 1,
    },
  },
  { selector: "node.chosen", style: { "border-color": "#111827", "border-width": 3 } },
  { selector: ".faded", style: { opacity: 0.15 } },
];

/**
 * @param {string} type
 * @returns {string}
 */
export function colourOf(type) {
  return COLOURS[type] ?? "#9333ea";
}

/**
 * @param {HTMLElement} container
 * @returns {Core}
 */
export function createPicture(container) {
  return cytoscape({ container, style: STYLE, maxZoom: 3, autounselectify: true, boxSelectionEnabled: false });
}

/**
 * The nodes and arrows of a view. A folded plugin is one node, and takes over its members' edges.
 * @param {PageData} data
 * @param {View} view
 * @returns {ElementDefinition[]}
 */
export function elementsOf({ nodes, edges }, { folded, hiddenTypes, selected }) {
  if (selected !== undefined) return elementsAround({ nodes, edges }, selected, hiddenTypes);
  const plugins = [...new Set(nodes.flatMap(({ plugin }) => plugin ?? []))];
  const ids = nodes.map(({ plugin }, index) =>
    plugin && folded.has(plugin) ? `p${plugins.indexOf(plugin)}` : `n${index}`
  );
  const types = [...new Set(edges.map(({ type }) => type))];
  const shown = edges.filter(({ from, to, type }) => !hiddenTypes.has(type) && (ids[from] !== ids[to] || from === to));
  const arrows = new Map(shown.map(({ from, to, type }) => {
    const data = { source: ids[from], target: ids[to], colour: colourOf(type), bend: 60 + 9 * types.indexOf(type) };
    return [`${ids[from]} ${type} ${ids[to]}`, { data, classes: type }];
  }));
  const touched = new Set(shown.flatMap(({ from, to }) => [from, to]));
  const boxes = plugins.map((plugin, index) => {
    const count = nodes.filter((node) => node.plugin === plugin && node.kind === "skill").length;
    return { data: { id: `p${index}`, plugin, label: breakable(`${plugin} (${count})`) }, classes: "plugin" };
  });
  const members = nodes.flatMap(({ name, kind, plugin }, index) => {
    const isAbsent = kind === "missing" || kind === "external";
    if (ids[index] !== `n${index}` || (isAbsent && !touched.has(index))) return [];
    const label = labelOf({ name: name.replace(`${plugin}:`, ""), kind });
    const parent = plugin && `p${plugins.indexOf(plugin)}`;
    return [{ data: { id: `n${index}`, index, label, parent }, classes: touched.has(index) ? kind : `${kind} alone` }];
  });
  return [...boxes, ...members, ...arrows.values()];
}

/**
 * One node with its callers and callees, whatever their plugins.
 * @param {Pick<PageData, "nodes" | "edges">} data
 * @param {number} centre
 * @param {Set<string>} hiddenTypes
 * @returns {ElementDefinition[]}
 */
function elementsAround({ nodes, edges }, centre, hiddenTypes) {
  const own = edges.filter(({ from, to, type }) => (from === centre || to === centre) && !hiddenTypes.has(type));
  const touched = new Set([centre, ...own.flatMap(({ from, to }) => [from, to])]);
  return [
    ...nodes.flatMap((node, index) => {
      const classes = index === centre ? `${node.kind} chosen` : node.kind;
      return touched.has(index) ? [{ data: { id: `n${index}`, index, label: labelOf(node) }, classes }] : [];
    }),
    ...[...Map.groupBy(own, ({ from, to }) => `${from} ${to}`).values()].map((pair) => {
      const { from, to, type } = /** @type {PageEdge} */ (pair[0]);
      const types = pair.map((edge) => edge.type).join(", ");
      return {
        data: { source: `n${from}`, target: `n${to}`, type: types, colour: colourOf(type) },
        classes: `${type} near`,
      };
    }),
  ];
}

/** @type {(node: PageNode) => string} */
function labelOf({ name, kind }) {
  return breakable(kind === "missing" || kind === "external" ? `${name} (${kind})` : name);
}

/**
 * A label wraps only at spaces, and names have none. Of a long path, the end says most.
 * @param {string} label
 * @returns {string}
 */
function breakable(label) {
  return (label.length > 40 ? `…${label.slice(-38)}` : label).replace(/[-/:]/g, "$&\u200b");
}
