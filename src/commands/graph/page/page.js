// @ts-check
/// <reference lib="dom" />
/** @import { PageData, View } from "./data.ts" */
import cytoscape from "cytoscape";
import { absenceAt, addressOf, indexAt } from "./address.js";
import { frame, isAllInView, move } from "./camera.js";
import { detailsOf, isFound, listingOf } from "./details.js";
import { element, part } from "./dom.js";
import { arrange, arrangeAround } from "./layout.js";
import { edgeFiltersOf, nodeSamplesOf } from "./legend.js";
import { neighbourhoodOf, overviewOf } from "./picture.js";
import { pictureStyle } from "./theme.js";
import { firstView, keep, keptView } from "./view.js";

/** @type {PageData} */
const data = JSON.parse(part("data").textContent ?? "");
const plugins = [...new Set(data.nodes.flatMap(({ plugin }) => plugin ?? []))];
const edgeTypes = [...new Set(data.edges.map(({ type }) => type))];
const focus = data.nodes[data.focus?.node ?? -1];
const title = focus ? `${data.title}: around ${focus.name}` : data.title;
const search = /** @type {HTMLInputElement} */ (part("search"));
/** @type {View} */
const view = { ...keptView(data), selected: indexAt(data.nodes, location.hash) };
search.value = view.search;
/** @type {{ top: number, pageTop: number, link: string } | undefined} Where the list was left for a selection. */
let placeInList;
/** The camera as it was last set for the reader, who may have moved it since. */
let framed = "";

const missing = data.nodes.filter(({ kind }) => kind === "missing").length;
const skills = data.nodes.filter(({ kind }) => kind === "skill").length;
part("title").textContent = title;
part("extent").textContent = data.focus
  ? `A part of the library: ${skills} of ${data.focus.librarySkills} skills`
  : `${skills} ${skills === 1 ? "skill" : "skills"}`;
if (missing > 0) {
  part("extent").append(" · ", Object.assign(element("strong", `${missing} missing`), { className: "missing" }));
}
part("kinds").append(...nodeSamplesOf(data));
part("types").append(...edgeFiltersOf(data, view, refilter));
// On a phone an open legend would push the picture off the screen.
part("legend").toggleAttribute("open", matchMedia("(min-width: 761px) and (min-height: 500px)").matches);
part("folding").hidden = plugins.length === 0;
part("fold").onclick = () => fold(plugins);
part("unfold").onclick = () => fold([]);

const picture = cytoscape({
  container: part("picture"),
  style: pictureStyle(edgeTypes),
  maxZoom: 3,
  autounselectify: true,
  // On a touch screen every drag must pan, wherever it starts.
  autoungrabify: true,
  boxSelectionEnabled: false,
});
picture.on("add", "node", ({ target }) => target.panify());
picture.on("tap", "node", ({ target }) => {
  const node = data.nodes[target.data("index")];
  if (node && target.data("canFold")) toggle(node.name);
  else location.hash = addressOf(node);
});
picture.on("viewport", () => part("more").hidden = isAllInView(picture));
// Cytoscape remembers where it stands on the screen, and a search may have moved it since.
for (const type of ["pointerdown", "wheel"]) part("picture").addEventListener(type, () => picture.resize(), true);
for (const button of part("camera").querySelectorAll("button")) button.onclick = () => move(picture, button.value);
part("reset").onclick = reset;
matchMedia("(prefers-color-scheme: dark)").onchange = () => picture.style(pictureStyle(edgeTypes));

let drawnWidth = part("picture").clientWidth;
new ResizeObserver(() => {
  picture.resize();
  if (part("picture").clientWidth !== drawnWidth) draw();
}).observe(part("picture"));

addEventListener("hashchange", () => {
  if (view.selected === undefined) {
    placeInList = { top: part("details").scrollTop, pageTop: scrollY, link: location.hash };
  }
  view.selected = indexAt(data.nodes, location.hash);
  redraw();
  const place = view.selected === undefined ? placeInList : undefined;
  part("details").scrollTop = place?.top ?? 0;
  if (document.activeElement === search && view.selected === undefined) return;
  // The link that had the keyboard's focus is gone.
  (part("details").querySelector("h2") ?? links().find(({ hash }) => hash === place?.link))?.focus({
    preventScroll: true,
  });
  scrollTo(0, place?.pageTop ?? 0);
});

search.oninput = () => {
  view.search = search.value.trim().toLowerCase();
  placeInList = undefined;
  if (view.selected === undefined) describe();
  else location.hash = "";
};
search.onkeydown = (/** @type {KeyboardEvent} */ { key }) => {
  if (key !== "Enter" || view.search === "") return;
  const found = data.nodes.filter((node) => isFound(node, view.search));
  const best = found.find(({ name }) => name.toLowerCase() === view.search);
  if (found.length > 0) location.hash = best ? addressOf(best) : part("details").querySelector("a")?.hash ?? "";
};

addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (ctrlKey || metaKey || altKey) return;
  if (key === "Escape" && view.selected !== undefined) location.hash = "";
  else if (key === "Escape") {
    view.search = search.value = "";
    describe();
  } else if (key === "/" && target !== search) search.select();
  else if (/^Arrow(?:Up|Down)$/.test(key) && [search, ...links()].some((each) => each === target)) {
    const stops = [search, ...links()];
    stops[stops.findIndex((each) => each === target) + (key === "ArrowUp" ? -1 : 1)]?.focus();
  } else if (target !== part("picture") || !move(picture, key)) return;
  event.preventDefault();
});

redraw();

function links() {
  return [...part("details").querySelectorAll("a")];
}

function reset() {
  Object.assign(view, firstView(data), { selected: undefined });
  [search.value, placeInList] = ["", undefined];
  if (location.hash) history.pushState(null, "", "#");
  part("types").replaceChildren(...edgeFiltersOf(data, view, refilter));
  redraw();
  part("details").scrollTop = 0;
}

function cameraNow() {
  return JSON.stringify({ zoom: picture.zoom(), pan: picture.pan() });
}

/** Where the reader has moved the camera, it stays. */
function refilter() {
  const camera = cameraNow();
  const wasMoved = camera !== framed;
  draw();
  keep(view);
  if (wasMoved) picture.viewport(JSON.parse(camera));
}

/** @param {string[]} names */
function fold(names) {
  view.folded = new Set(names);
  if (view.selected === undefined) redraw();
  else location.hash = "";
}

/** @param {string} plugin */
function toggle(plugin) {
  const hadFocus = part("details").contains(document.activeElement);
  if (!view.folded.delete(plugin)) view.folded.add(plugin);
  draw(data.nodes.findIndex(({ kind, name }) => kind === "plugin" && name === plugin));
  describe();
  if (hadFocus) [...part("details").querySelectorAll("button")].find(({ value }) => value === plugin)?.focus();
}

function redraw() {
  draw();
  describe();
}

/** @param {number} [anchor] The node to keep in view. */
function draw(anchor) {
  const { selected, hiddenTypes } = view;
  drawnWidth = part("picture").clientWidth;
  picture.resize().elements().remove();
  if (selected === undefined || data.nodes[selected]?.kind === "plugin") {
    picture.add(overviewOf(data, view));
    arrange(picture);
  } else {
    picture.add(neighbourhoodOf(data, selected, hiddenTypes));
    arrangeAround(picture, picture.getElementById("centre"));
  }
  frame(picture, picture.nodes(anchor === undefined ? ".chosen" : `#n${anchor}`));
  framed = cameraNow();
  fadeUnfound();
}

function describe() {
  const chosen = data.nodes[view.selected ?? -1];
  document.title = chosen ? `${chosen.name} · ${title}` : title;
  const absence = absenceAt(data.nodes, location.hash);
  part("details").replaceChildren(
    ...absence ? [Object.assign(element("p", absence), { role: "alert", className: "missing" })] : [],
    ...chosen ? detailsOf(data, chosen) : listingOf(data, view, toggle),
  );
  keep(view);
  document.body.classList.toggle("searching", view.search !== "" && !chosen);
  fadeUnfound();
}

/** A plugin that is found keeps its members bright, and a member its plugin. */
function fadeUnfound() {
  picture.elements().removeClass("faded");
  if (view.search === "" || view.selected !== undefined) return;
  const found = new Set(data.nodes.filter((node) => isFound(node, view.search)));
  const holders = new Set([...found].map(({ plugin }) => plugin));
  picture.elements().filter((each) => {
    const node = data.nodes[each.data("index")];
    if (!node) return true;
    const isKin = node.kind === "plugin" ? holders.has(node.name) : node.plugin?.toLowerCase().includes(view.search);
    return !found.has(node) && !isKin;
  }).addClass("faded");
}
