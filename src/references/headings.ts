// Which heading a link's anchor leads to.
import Slugger from "github-slugger";
import { unlessBlocked } from "../blocked.ts";
import { asPlainText } from "../markdown/markdown.ts";
import type { CachedPath } from "../system/cached_path.ts";
import { MARKDOWN } from "../workspace/document_kinds.ts";
import type { AnchorTarget, FoundAnchor, Site } from "./reference.ts";
import { decoded } from "./find/paths.ts";
import { targetOfPath } from "./routes.ts";

const anchors = new WeakMap<CachedPath, Set<string> | undefined>();
const SET_BY_HAND = /\b(?:id|name)=["']([^"'\n]{1,200})["']|\{#([\w-]{1,200})\}/g;

/** Renderers differ in what they do with punctuation, and an agent finds the heading whichever was meant. */
const loosely = (anchor: string): string => anchor.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** `outside` where the file is not at hand, or is no Markdown. */
export function targetOfHeading(found: FoundAnchor, site: Site): AnchorTarget {
  const { document, inventory } = site;
  const [, address, anchor] = /^([^#]*)#(.*)/s.exec(found.written.name)!;
  const file = address
    ? targetOfPath({ ...found, means: "path", syntax: "link", written: { name: address } }, site)
    : undefined;
  const path = file ? file.kind === "file" && file.route!.path : document.path;
  // GitHub has anchors of its own for lines and for the top.
  if (!path || !MARKDOWN.test(path) || /^(?:L\d+(?:-L?\d+)?|top|readme)$/.test(anchor!)) return { kind: "outside" };
  const place = inventory.workspace.at(path);
  if (!anchors.has(place)) anchors.set(place, unlessBlocked(() => anchorsIn(inventory.textOf({ path }))));
  const isThere = anchors.get(place)?.has(loosely(decoded(anchor!))) ?? true;
  return isThere ? { kind: "heading" } : { kind: "nothing", holder: path };
}

function anchorsIn(content: string): Set<string> {
  const { text, leaves } = asPlainText(content);
  const slugger = new Slugger();
  const titles = leaves.filter(({ kind }) => kind === "heading").map(({ contentStart, end }) =>
    text.slice(contentStart, Math.min(end, contentStart + 500))
  );
  const slugs = titles.flatMap((title) => [
    slugger.slug(title.replace(/\]\([^()]*\)|<\/?[a-z][^<>]*>|&\w+;/g, "").trim()),
    title,
  ]);
  const tagged = [...text.matchAll(/<h[1-6][^<>]{0,200}>([^<>]{1,500})</g)].map((match) => match[1]!);
  return new Set(
    [...slugs, ...tagged, ...[...text.matchAll(SET_BY_HAND)].map((match) => match[1] ?? match[2]!)].map(loosely),
  );
}
