// The folders that a maintainer does not write: generated ones, other people's, and backups.
import { posix } from "../../system/paths.ts";
import { foldersAbove } from "../../workspace/catalog/plugins.ts";
import { type Component, type Document, homeOf } from "../../workspace/document.ts";
import { VENDOR_FOLDER } from "../../workspace/document_kinds.ts";
import { HOSTS, LOCK_FILE } from "../../hosts/hosts.ts";
import type { Inventory } from "../../workspace/inventory.ts";

/** A folder to leave out, with its final slash. */
export interface Unwritten {
  folder: string;
  reason: string;
  /** Its skills are the only ones of their names, so they must stay known. */
  isCatalog?: boolean;
}

/** What a folder's name suggests. It counts only together with what the folder holds. */
const NAMED = {
  "Generated": /^[._]?(?:dist|build|out|output|gen|generated|compiled|site)$/i,
  "A backup": /(?:^|[-_. ])(?:backups?|bak|old|orig|copy|snapshots?)(?:[-_. ]?\d[\d._-]*)?$/i,
  "Vendored": VENDOR_FOLDER,
};
const DO_NOT_EDIT =
  /@generated|generated\b[^]{0,200}\b(?:do not|don't|never) (?:edit|modify)|do not edit[^]{0,80}generated/i;
const ATTRIBUTE = /^\/?([^\s*?[#]+?)\/\*\*?(?:\/\*)?[ \t].*(?<![-!])linguist-(generated|vendored)(?!=false)/gm;
const MOST = 0.8;

/** The outermost of them. None holds all of the library's skills. */
export function unwrittenFolders(inventory: Inventory): Unwritten[] {
  const { documents, layout, workspace } = inventory;
  const attributes = new Map(
    [...workspace.textIfAny(".gitattributes").matchAll(ATTRIBUTE)].map(([, path, mark]) => [`${path}/`, mark]),
  );
  const submodules = inventory.submodules().map((path) => `${path}/`);
  const held = new Map<string, Document[]>();
  for (const document of documents.filter(({ kind }) => kind !== "manifest")) {
    for (const folder of foldersAbove(document.path).slice(0, -1)) {
      held.get(folder)?.push(document) ?? held.set(folder, [document]);
    }
  }
  const hasTwin = (component: Component, folder: string): boolean =>
    [...inventory.namesOf(component).flatMap((name) => [...layout.find(name), ...inventory.agentsNamed(name)])]
      .some(({ path }) => !path.startsWith(folder));
  const isMost = <T>(items: T[], test: (item: T) => boolean): boolean =>
    items.filter(test).length >= MOST * items.length;

  const judge = (folder: string, own: Document[]): Unwritten | undefined => {
    const name = posix.basename(folder);
    const components = own.flatMap(({ path, owner }) => owner?.path === path ? [owner] : []);
    const isCopy = isMost(components, (each) => hasTwin(each, folder));
    const skill = inventory.componentAt(folder.slice(0, -1));
    const foreign = (reason: string): Unwritten => ({
      folder,
      reason,
      isCatalog: !isCopy && components.some(({ kind }) => kind === "skill"),
    });
    // A skill's own `build` or `vendor` ships with it, and a skill may have such a name.
    if (inventory.skillHolding(folder.slice(0, -1))) return undefined;
    if (
      skill && layout.lockedNames.has(name) &&
      HOSTS.some(({ skills }) => skills[0] === "." && homeOf(skill) === `${skills}${name}/`)
    ) {
      return { folder, reason: `Installed from elsewhere, as ${LOCK_FILE} says` };
    }
    if (submodules.includes(folder) && !layout.plugins().isPluginFolder(folder)) return foreign("A git submodule");
    if (attributes.get(folder) === "vendored") return foreign("Marked as vendored in .gitattributes");
    if (attributes.has(folder) && isCopy) return { folder, reason: "Marked as generated in .gitattributes" };
    // Deeper down, a folder without skills is as likely to be about building as to be built.
    if (components.length === 0 && folder !== `${name}/`) return undefined;
    const kind = Object.entries(NAMED).find(([, pattern]) => pattern.test(name))?.[0];
    if (skill) {
      return kind === "A backup" && inventory.namesOf(skill).length > 1 && isCopy
        ? { folder, reason: "A backup of another skill" }
        : undefined;
    }
    const isListed = layout.plugins().marketplaces.some(({ entries }) =>
      [...entries.values()].some((plugin) => plugin?.folder === folder)
    );
    if (kind === "Vendored" && !isListed) return foreign("Named as other people's work is");
    if (!isCopy) return undefined;
    if (kind && !isListed) {
      return {
        folder,
        reason: `${kind}, by its name; it has ${
          components.length > 0 ? "copies of skills that stand elsewhere" : "no skill"
        }`,
      };
    }
    const isMarked = components.length > 0 &&
      isMost(components, ({ path }) => DO_NOT_EDIT.test(workspace.textIfAny(path).slice(0, 2000)));
    return isMarked
      ? { folder, reason: "Its files say that they are generated, and have their sources elsewhere" }
      : undefined;
  };

  const found: Unwritten[] = [];
  const isFound = (path: string): boolean => found.some(({ folder }) => path.startsWith(folder));
  const skills = inventory.components("skill").filter((each) => !inventory.isShelved(each));
  for (const [folder, own] of [...held].sort(([a], [b]) => a.length - b.length)) {
    // No pattern can name a folder such as `*` alone.
    const unwritten = isFound(folder) || /[*?\\]/.test(folder) ? undefined : judge(folder, own);
    if (unwritten && skills.some(({ path }) => !path.startsWith(folder) && !isFound(path))) found.push(unwritten);
  }
  return found;
}
