// @ts-check
/// <reference lib="dom" />
/** @import { StylesheetJson } from "cytoscape" */

export const NODE_SIZE = { width: 146, height: 48 };

/**
 * How the picture looks. A canvas knows no CSS, so the colours of the present theme are read from `page.css`.
 * @param {string[]} edgeTypes
 * @returns {StylesheetJson}
 */
export function pictureStyle(edgeTypes) {
  const properties = getComputedStyle(document.documentElement);
  const colour = (/** @type {string} */ name) => properties.getPropertyValue(`--${name}`).trim();
  return [
    {
      selector: "node",
      style: {
        ...NODE_SIZE,
        label: "data(label)",
        shape: "round-rectangle",
        color: colour("text"),
        "font-size": 13.5,
        "font-family": "system-ui, sans-serif",
        "text-wrap": "wrap",
        "text-max-width": "136px",
        "text-valign": "center",
        "text-events": "yes",
        // An arrow that only passes behind a node must not seem to end there.
        "background-opacity": 0.7,
        "border-color": colour("outline"),
        "border-width": 1,
      },
    },
    ...["skill", "agent", "file", "plugin", "missing", "external"].map((kind) => (
      { selector: `node.${kind}`, style: { "background-color": colour(kind) } }
    )),
    { selector: ".agent", style: { "corner-radius": "22px" } },
    { selector: ".file", style: { shape: "rectangle" } },
    { selector: ".external", style: { "border-style": "dotted" } },
    {
      selector: ".missing",
      style: {
        color: colour("forbids"),
        "border-color": colour("forbids"),
        "border-style": "dashed",
        "border-width": 2,
      },
    },
    { selector: "node.plugin", style: { "font-weight": "bold", "font-size": 13 } },
    {
      selector: ":parent",
      style: {
        "background-opacity": 0.35,
        "font-size": 15,
        "text-valign": "top",
        "text-margin-y": -4,
        "text-max-width": "320px",
        padding: "10px",
      },
    },
    {
      selector: "edge",
      style: { width: 1.5, opacity: 0.75, "curve-style": "bezier", "target-arrow-shape": "triangle" },
    },
    ...edgeTypes.map((type) => ({
      selector: `edge.${type}`,
      style: { color: colour(type), "line-color": colour(type), "target-arrow-color": colour(type) },
    })),
    { selector: "edge.long", style: { "curve-style": "unbundled-bezier", "control-point-distances": "data(bend)" } },
    // By default a loop is too small to leave so wide a node.
    {
      selector: "edge:loop",
      style: { "loop-direction": "0deg", "loop-sweep": "70deg", "control-point-step-size": 42 },
    },
    { selector: "edge.ban", style: { "line-style": "dashed", "target-arrow-shape": "tee" } },
    { selector: "edge.mention", style: { "line-style": "dotted" } },
    {
      selector: "edge.near",
      style: {
        width: 2,
        opacity: 1,
        "font-size": 13,
        "text-wrap": "wrap",
        "text-background-color": colour("paper"),
        "text-background-opacity": 1,
        "text-background-padding": "2px",
      },
    },
    // Arrows crowd at the selection, so their words stand at the other end.
    { selector: "edge.incoming", style: { "source-label": "data(types)", "source-text-offset": 54 } },
    { selector: "edge.outgoing", style: { "target-label": "data(types)", "target-text-offset": 54 } },
    { selector: "node.chosen", style: { "border-color": colour("text"), "border-width": 3 } },
    { selector: ".faded", style: { opacity: 0.2 } },
  ];
}
