// @ts-check
/** @import { Core, NodeCollection, NodeSingular } from "cytoscape" */

const CELL = { width: 176, height: 54 };
/** A node that has edges gets a taller cell, which leaves room for the arrows. */
const LINKED_HEIGHT = 84;
const BLOCK_GAP = 44;
/** The forces take time that is quadratic in the nodes. */
const MOST_FORCED = 300;
const MOST_IN_A_COLUMN = 16;

/**
 * Puts each open plugin's nodes in a block of cells, and the blocks on shelves. Forces alone would leave labels on top
 * of one another, or too far apart to read, so they only decide which cells are neighbours.
 * @param {Core} picture
 * @returns {void}
 */
export function arrange(picture) {
  const groups = [picture.nodes(":orphan:childless"), ...picture.nodes(":parent").map((box) => box.children())]
    .filter((nodes) => nodes.nonempty()).sort((a, b) => b.length - a.length);
  const leaves = picture.nodes(":childless");
  const area = (leaves.length + 2 * (groups.length - 1)) * CELL.height +
    linkedOf(leaves).length * (LINKED_HEIGHT - CELL.height);
  const mostColumns = Math.ceil(Math.sqrt(area * picture.width() / Math.max(picture.height(), 1) / CELL.width));
  const shelf = { x: 0, y: 0, bottom: 0 };
  for (const nodes of groups) {
    const columns = Math.min(mostColumns, Math.ceil(nodes.length / (groups.length === 1 ? 1 : 3)));
    if (shelf.x + columns * CELL.width > (mostColumns + 1) * CELL.width) {
      Object.assign(shelf, { x: 0, y: shelf.bottom });
    }
    const bottom = fillBlock(nodes, columns, shelf);
    shelf.x += columns * CELL.width + BLOCK_GAP * 1.5;
    shelf.bottom = Math.max(shelf.bottom, bottom + BLOCK_GAP);
  }
  // An arrow past a neighbour bends, so that it does not hide behind it.
  picture.edges().filter((edge) => {
    const [from, to] = [edge.source().position(), edge.target().position()];
    return Math.hypot(from.x - to.x, from.y - to.y) > 1.7 * CELL.width;
  }).addClass("long");
  spread(picture, leaves);
  fit(picture);
}

/**
 * Puts one node in the middle, its callers to the left and its callees to the right.
 * @param {Core} picture
 * @param {NodeSingular} centre
 * @returns {void}
 */
export function arrangeAround(picture, centre) {
  const callees = centre.outgoers("node").difference(centre).nodes();
  const callers = centre.incomers("node").difference(centre).difference(callees).nodes();
  centre.position({ x: 0, y: 0 });
  for (const { nodes, side } of [{ nodes: callers, side: -1 }, { nodes: callees, side: 1 }]) {
    const rows = Math.ceil(nodes.length / Math.ceil(nodes.length / MOST_IN_A_COLUMN));
    nodes.forEach((node, index) => {
      node.position({
        x: side * (2.6 + Math.floor(index / rows)) * CELL.width,
        y: (index % rows - (rows - 1) / 2) * CELL.height,
      });
    });
  }
  fit(picture);
}

/**
 * Stretches a small picture over the room that there is.
 * @type {(picture: Core, leaves: NodeCollection) => void}
 */
function spread(picture, leaves) {
  const { w, h } = leaves.boundingBox();
  const room = Math.max(1, w / picture.width(), h / picture.height());
  const [across, down] = [picture.width() / w, picture.height() / h].map((factor) => Math.min(2, factor * room));
  leaves.positions((node) => ({ x: node.position("x") * Number(across), y: node.position("y") * Number(down) }));
}

/** @type {(picture: Core) => void} */
function fit(picture) {
  picture.fit(undefined, 16);
  if (picture.zoom() > 1.3) picture.zoom(1.3).center();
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
    const left = x + (columns > 1 ? row % 2 * CELL.width / 3 : 0);
    downward.splice(0, columns).sort((a, b) => a.position("x") - b.position("x"))
      .forEach((node, column) => node.position({ x: left + column * CELL.width, y }));
  }
  for (; alone.length > 0; y += CELL.height) {
    alone.splice(0, columns).forEach((node, column) => node.position({ x: x + column * CELL.width, y }));
  }
  return y;
}
