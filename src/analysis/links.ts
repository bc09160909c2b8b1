import { posix } from "../system/paths.ts";
import { foldersAbove } from "../workspace/catalog/plugins.ts";
import { type Document, homeOf } from "../workspace/document.ts";
import type { Inventory } from "../workspace/inventory.ts";

const VARIABLE = /^(?:\$\{?(\w+)\}?|\{baseDir\})\//;

/**
 * The paths from the root that a written path may mean, the likeliest first. An agent tries the document's folder, and
 * then those above it. None for an address, an absolute path, a placeholder or a path that leaves the repository.
 */
export function meaningsOf(written: string, document: Document, { workspace }: Inventory): string[] {
  const [variable = "", name = "SKILL_DIR"] = VARIABLE.exec(written) ?? [];
  const path = unescaped(written.slice(variable.length));
  if (/^[/~]|[:<>{}$*|\\[\]…]|\.\.\./.test(path)) return [];
  const skillFolder = document.owner?.kind === "skill" ? [homeOf(document.owner)] : [];
  const above = foldersAbove(document.path);
  const folders = !variable
    ? path.startsWith("../") ? [above[0]!, ...skillFolder] : above
    : /PLUGIN_(?:ROOT|DIR)$/.test(name)
    ? [workspace.originOf(document).plugin?.folder ?? []].flat()
    : /SKILL_(?:DIR|ROOT)$/.test(name)
    ? skillFolder
    : [];
  const paths = folders.map((folder) => posix.join(folder, ".", path).replace(/\/$/, ""));
  return /^\.\.(?:\/|$)/.test(paths[0] ?? "") ? [] : paths.filter((each) => !each.startsWith("../"));
}

/** Whether something stands at a path, in that letter case. */
export function isPresent(path: string, { workspace }: Inventory): boolean {
  if (workspace.at(path).isAbsent) return false;
  const name = posix.basename(path);
  return path === "." || workspace.at(posix.dirname(path)).entries().some((entry) => entry.name === name);
}

/** The nearest folder above a path that is there, with a final slash. */
export function anchorOf(path: string, inventory: Inventory): string {
  return foldersAbove(path).find((folder) => folder === "" || isPresent(folder.slice(0, -1), inventory))!;
}

function unescaped(address: string): string {
  try {
    return decodeURI(address);
  } catch {
    return address;
  }
}
