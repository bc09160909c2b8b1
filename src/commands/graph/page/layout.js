// @ts-check
/** @import { Core, EdgeSingular, NodeCollection, NodeSingular } from "cytoscape" */
import { MARGIN, READABLE_ZOOM } from "./camera.js";
import { NODE_SIZE } from "./theme.js";

const CELL = { width: 172, height: 58 };
/** A node that has edges gets a taller cell, which leaves room for the arrows. */
const LINKED_HEIGHT = 84;
const BLOCK_GAP = 52;
/** The forces take time that is quadratic in the nodes. */
const MOST_FORCED = 300;
/** Past this many nodes, the picture is a map to zoom into, and no longer a strip to read. */
const MOST_IN_A_STRIP = 250;
/** So many nodes fit into a phone's first view. */
const MOST_AT_A_GLANCE = 10;
/** How far a neighbour stands beside the selection. */
const REACH = { wide: 340, narrow: 190 };

/**
 * Puts each open plugin's nodes in a block of cells, and the blocks on shelves. Forces alone would leave labels on top
 * of one another, or too far apart to read, so they only decide which cells are neighbours.
 * @param {Core} picture
 * @returns {void}
 */
export function arrange(picture) {
  // What is missing comes first, so that it is in view however long the picture is.
  const missing = picture.nodes(":childless").length > MOST_AT_A_GLANCE
    ? picture.nodes(".missing")
    : picture.collection();
  const others = [
    picture.nodes(":orphan:childless").not(missing),
    ...picture.nodes(":parent").map((box) => box.children()),
  ];
  const groups = [missing, ...others.sort((a, b) => b.length - a.length)].filter((nodes) => nodes.nonempty());
  const leaves = picture.nodes(":childless");
  if (leaves.empty()) return;
  const area = (leaves.length + 2 * (groups.length - 1)) * CELL.height +
    linkedOf(leaves).length * (LINKED_HEIGHT - CELL.height);
  const toFill = Math.ceil(Math.sqrt(area * picture.width() / Math.max(picture.height(), 1) / CELL.width));
  const toRead = Math.floor((picture.width() - 2 * MARGIN) / READABLE_ZOOM / CELL.width - 0.2);
  const mostColumns = Math.max(1, leaves.length > MOST_IN_A_STRIP ? toFill : Math.min(toFill, toRead));
  const shelf = { x: 0, y: 0, bottom: 0 };
  for (const nodes of groups) {
    const columns = Math.min(mostColumns, Math.ceil(nodes.length / (groups.length === 1 || mostColumns < 3 ? 1 : 2)));
    if (shelf.x + columns * CELL.width > (mostColumns + 0.5) * CELL.width) {
      Object.assign(shelf, { x: 0, y: shelf.bottom });
    }
    const bottom = fillBlock(nodes, columns, shelf);
    shelf.x += columns * CELL.width + BLOCK_GAP;
    shelf.bottom = Math.max(shelf.bottom, bottom + BLOCK_GAP);
  }
  // An arrow past a neighbour bends, so that it does not hide behind it.
  picture.edges().filter((edge) => {
    const [from, to] = [edge.source().position(), edge.target().position()];
    const isInLine = from.x === to.x && Math.abs(from.y - to.y) > 1.6 * LINKED_HEIGHT;
    return edge.target().isChildless() && (isInLine || Math.hypot(from.x - to.x, from.y - to.y) > 1.7 * CELL.width);
  }).addClass("long");
  spread(picture, leaves);
}

/**
 * Puts the selection in the middle, what leads to it on the left and what it leads to on the right. Where the picture is
 * too narrow for that, they stand above and below.
 * @param {Core} picture
 * @param {NodeSingular} centre
 * @returns {void}
 */
export function arrangeAround(picture, centre) {
  const isNarrow = picture.width() < (2 * REACH.wide + CELL.width) * READABLE_ZOOM;
  centre.position({ x: 0, y: 0 });
  for (const [role, side] of Object.entries({ ".incoming": -1, ".outgoing": 1 })) {
    const nodes = picture.nodes(role);
    nodes.forEach((node, row) => {
      node.position(
        isNarrow
          ? { x: REACH.narrow, y: side * (row + 1.2) * CELL.height }
          : { x: side * REACH.wide, y: (row - (nodes.length - 1) / 2) * CELL.height },
      );
    });
    const edges = picture.edges(role);
    const types = [...new Set(edges.map((edge) => edge.data("type")))];
    edges.forEach((edge) => {
      // Each type has its own trunk, so that a ban and a call never share a line.
      const lane = (types.length - 1) / 2 - types.indexOf(edge.data("type"));
      const { x, y } = (side < 0 ? edge.source() : edge.target()).position();
      const end = { x: x - Math.sign(x) * NODE_SIZE.width / 2, y };
      const start = isNarrow
        ? { x: lane * 14 - 20, y: side * NODE_SIZE.height / 2 }
        : { x: side * NODE_SIZE.width / 2, y: -lane * Math.min(14, 36 / types.length) };
      const trunk = isNarrow ? start.x : side * (NODE_SIZE.width / 2 + 56 - Math.abs(lane + 0.25) * 10);
      const way = [start, ...isNarrow ? [] : [{ x: trunk, y: start.y }], { x: trunk, y }, end];
      route(edge, side < 0 ? way.reverse() : way);
    });
  }
}

/**
 * Leads an arrow through points. Cytoscape wants its ends relative to the nodes, and its corners to the line between those.
 * @type {(edge: EdgeSingular, way: { x: number, y: number }[]) => void}
 */
function route(edge, way) {
  const [from, to] = [edge.source().position(), edge.target().position()];
  const [across, down] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(across, down);
  const [first = from, last = to] = [way[0], way.at(-1)];
  const corners = way.slice(1, -1).filter(({ x, y }, at) => x !== way[at]?.x || y !== way[at]?.y)
    .map(({ x, y }) => ({ x: x - from.x, y: y - from.y }));
  edge.style({
    "curve-style": "segments",
    "edge-distances": "node-position",
    "source-endpoint": `${first.x - from.x}px ${first.y - from.y}px`,
    "target-endpoint": `${last.x - to.x}px ${last.y - to.y}px`,
    "segment-weights": corners.map(({ x, y }) => (x * across + y * down) / length ** 2),
    "segment-distances": corners.map(({ x, y }) => (y * across - x * down) / length),
  });
}

/**
 * Stretches a small picture over the room that there is.
 * @type {(picture: Core, leaves: NodeCollection) => void}
 */
function spread(picture, leaves) {
  const { w, h } = picture.nodes().boundingBox();
  const [across = 1, down = 1] = [picture.width() / w, picture.height() / h]
    .map((factor) => Math.max(1, Math.min(1.5, factor * 0.9)));
  leaves.positions((node) => ({ x: node.position("x") * across, y: node.position("y") * down }));
}

/** @type {(nodes: NodeCollection) => NodeCollection} */
function linkedOf(nodes) {
  return nodes.filter((node) => node.degree(true) > 0);
}

/**
 * The nodes that have edges come first, near their neighbours. The others follow by name. Returns where the block ends.
 * @param {NodeCollection} nodes
 * @param {number} columns
 * @param {{ x: number, y: number }} corner
 * @returns {number}
 */
function fillBlock(nodes, columns, { x, y }) {
  const linked = linkedOf(nodes);
  const inner = linked.edgesWith(linked);
  if (inner.nonempty() && linked.length <= MOST_FORCED) {
    linked.forEach((node, index) => void node.position({ x: 300 * Math.cos(index), y: 300 * Math.sin(index) }));
    linked.union(inner).union(linked.parents()).layout({ name: "cose", animate: false, fit: false, numIter: 300 })
      .run();
  }
  const downward = linked.map((node) => node).sort((a, b) => a.position("y") - b.position("y"));
  const alone = nodes.difference(linked).nodes().map((node) => node);
  for (let row = 0; downward.length > 0; row++, y += LINKED_HEIGHT) {
    // Every other row is set to the side, so that few arrows run through a third node.
    const left = x + (columns > 2 ? row % 2 * CELL.width / 4 : 0);
    downward.splice(0, columns).sort((a, b) => a.position("x") - b.position("x"))
      .forEach((node, column) => node.position({ x: left + column * CELL.width, y }));
  }
  for (; alone.length > 0; y += CELL.height) {
    alone.splice(0, columns).forEach((node, column) => node.position({ x: x + column * CELL.width, y }));
  }
  return y;
}
