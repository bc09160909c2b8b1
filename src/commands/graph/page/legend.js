// @ts-check
/// <reference lib="dom" />
/** @import { PageData, PageNode, View } from "./data.ts" */
import { element } from "./dom.js";

/** @type {Record<PageNode["kind"], string>} */
const KIND_NAMES = {
  skill: "skill",
  agent: "agent",
  file: "command or file",
  plugin: "plugin",
  missing: "missing",
  external: "external",
};

/**
 * A sample of each kind of node that the page has.
 * @param {PageData} data
 * @returns {Node[]}
 */
export function nodeSamplesOf({ nodes }) {
  return Object.entries(KIND_NAMES).filter(([kind]) => nodes.some((node) => node.kind === kind))
    .map(([kind, name]) => Object.assign(element("span", name), { className: `sample ${kind}` }));
}

/**
 * A sample of each type of edge, with a box that hides or shows the type.
 * @param {PageData} data
 * @param {View} view
 * @param {() => void} redraw
 * @returns {Node[]}
 */
export function edgeFiltersOf({ edges }, { hiddenTypes }, redraw) {
  const relations = ["call", "ban", "order", "mention"];
  const ordered = edges.toSorted((a, b) => relations.indexOf(a.relation) - relations.indexOf(b.relation));
  return [...Map.groupBy(ordered, ({ type }) => type)].map(([type, same]) => {
    const box = Object.assign(element("input"), {
      type: "checkbox",
      checked: !hiddenTypes.has(type),
      autocomplete: "off",
    });
    box.onchange = () => {
      hiddenTypes[box.checked ? "delete" : "add"](type);
      redraw();
    };
    const line = Object.assign(element("span"), { className: `line ${same[0]?.relation}` });
    line.style.color = `var(--${type})`;
    return element("label", box, line, `${type} (${same.length})`);
  });
}
