import cytoscape from "cytoscape/dist/cytoscape.esm.min.mjs" with { type: "text" };
import { toJson } from "../../report/data.ts";
import type { Graph } from "./graph.ts";
import address from "./page/address.js" with { type: "text" };
import camera from "./page/camera.js" with { type: "text" };
import details from "./page/details.js" with { type: "text" };
import dom from "./page/dom.js" with { type: "text" };
import layout from "./page/layout.js" with { type: "text" };
import legend from "./page/legend.js" with { type: "text" };
import styles from "./page/page.css" with { type: "text" };
import page from "./page/page.html" with { type: "text" };
import script from "./page/page.js" with { type: "text" };
import picture from "./page/picture.js" with { type: "text" };
import theme from "./page/theme.js" with { type: "text" };
import view from "./page/view.js" with { type: "text" };
import { pageDataOf, type PageOptions } from "./page_data.ts";

const OWN_MODULES = { address, camera, details, dom, layout, legend, picture, theme, view };

/** One page that needs no network. The library's text reaches it only as JSON, and is only ever shown as text. */
export function toHtml(graph: Graph, whole: Graph, options: PageOptions): string {
  const modules = Object.entries(OWN_MODULES).map(([name, code]) => [`page/${name}.js`, addressOf(byBareNames(code))]);
  const imports = { cytoscape: addressOf(cytoscape), ...Object.fromEntries(modules) };
  const asJson = (value: object): string => toJson(value).trimEnd().replaceAll("<", "\\u003c");
  const scripts = [
    `<script type="application/json" id="data">${asJson(pageDataOf(graph, whole, options))}</script>`,
    `<script type="importmap">${asJson({ imports })}</script>`,
    `<script type="module">${byBareNames(script)}</script>`,
  ];
  return page.replace("</head>", () => `<style>\n${styles}</style>\n</head>`)
    .replace("</body>", () => `${scripts.join("\n")}\n</body>`);
}

/** A module at a `data:` address cannot import by a relative path. */
function byBareNames(code: string): string {
  return code.replaceAll(' from "./', ' from "page/');
}

function addressOf(code: string): string {
  return `data:text/javascript;charset=utf-8,${code.replace(/[^ -~]+|[%#<"\\]/g, encodeURIComponent)}`;
}
