// @ts-check
/// <reference lib="dom" />
/** @import { PageData, View } from "./data.ts" */
import { detailsOf, element } from "./details.js";
import { arrange, arrangeAround } from "./layout.js";
import { colourOf, createPicture, elementsOf } from "./picture.js";

/** @type {(id: string) => HTMLElement} */
const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {PageData} */
const data = JSON.parse(part("data").textContent ?? "");
const plugins = [...new Set(data.nodes.flatMap(({ plugin }) => plugin ?? []))];
/** @type {View} */
const view = { hiddenTypes: new Set(data.hiddenTypes), folded: new Set(data.isFolded ? plugins : []), search: "" };

document.title = part("title").textContent = data.title;
part("folding").hidden = plugins.length === 0;
part("fold").onclick = () => fold(plugins);
part("unfold").onclick = () => fold([]);
part("search").oninput = ({ target }) => {
  view.search = /** @type {HTMLInputElement} */ (target).value.trim().toLowerCase();
  select(undefined);
};
for (const type of new Set(data.edges.map((edge) => edge.type).sort())) {
  const box = Object.assign(element("input"), { type: "checkbox", checked: !view.hiddenTypes.has(type) });
  box.onchange = () => {
    view.hiddenTypes[box.checked ? "delete" : "add"](type);
    redraw();
  };
  const label = element("label", box, ` ${type} (${data.edges.filter((edge) => edge.type === type).length})`);
  label.style.color = colourOf(type);
  part("types").append(label);
}

const picture = createPicture(part("picture"));
picture.on("tap", ({ target }) => {
  const { index, plugin } = target === picture ? {} : target.data();
  if (plugin === undefined) return select(index);
  fold(plugins.filter((name) => view.folded.has(name) !== (name === plugin)));
});
redraw();

/** @param {string[]} names */
function fold(names) {
  Object.assign(view, { folded: new Set(names), selected: undefined });
  redraw();
}

/** @param {number | undefined} index */
function select(index) {
  const isSame = view.selected === index;
  view.selected = index;
  part("details").scrollTop = 0;
  if (isSame) describe();
  else redraw();
}

function redraw() {
  picture.elements().remove();
  picture.add(elementsOf(data, view));
  if (view.selected === undefined) arrange(picture);
  else arrangeAround(picture, picture.getElementById(`n${view.selected}`));
  describe();
}

/** Fills the side panel, and fades what the search does not find. */
function describe() {
  const found = data.nodes.filter(({ name }) => name.toLowerCase().includes(view.search));
  const [nodes, holders] = [new Set(found), new Set(found.map(({ plugin }) => plugin))];
  const others = picture.elements(":childless, edge").filter((each) => {
    const own = data.nodes[each.data("index")];
    return each.isEdge() || !(own ? nodes.has(own) : holders.has(each.data("plugin")));
  });
  picture.elements().removeClass("faded");
  if (view.search !== "" && view.selected === undefined) others.addClass("faded");
  part("details").replaceChildren(...detailsOf(data, view, select));
}
