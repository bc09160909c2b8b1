// The files that a host comes upon in a folder, and those that it passes over.
import type { SkillSearch } from "../hosts/host.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { LEFT_OUT, SKILL_FILE } from "../workspace/layout.ts";

/** Why a host does not come upon a file that lies where it looks. */
export type Obstacle =
  | NonNullable<SkillSearch["skips"]>[number]
  | "too deep"
  | "inside a skill"
  | "link out of the plugin";

export interface Place {
  /** Where the host sees it. */
  seenAt: string;
  /** Where it is, behind any links. */
  path: string;
  obstacle?: Obstacle;
}

/** How deep to look for what a host overlooks. */
const DEEPEST = 8;

/** The `SKILL.md` files under a folder, which has a final slash. */
export function skillsUnder(top: string, search: SkillSearch, inventory: Inventory): Place[] {
  const { depth, takesTop, entersSkills, skips = [] } = search;
  const places: Place[] = [];
  const entered = new Set<string>();
  const look = (folder: string, real: string, level: number, obstacle?: Obstacle): void => {
    const entries = inventory.workspace.at(real || ".").entries();
    const own = (level > 0 || takesTop) && entries.find(({ name }) => name === SKILL_FILE);
    const skipped = (kind: typeof skips[number], isSo?: boolean): Obstacle | undefined =>
      isSo && skips.includes(kind) ? kind : undefined;
    const path = own && (own.isSymlink ? inventory.realPathOf(real + SKILL_FILE) : real + SKILL_FILE);
    if (own && path && inventory.workspace.at(path).kind === "file") {
      places.push({ seenAt: folder + SKILL_FILE, path, obstacle: obstacle ?? skipped("linked file", own.isSymlink) });
    }
    // What lies in a skill's folder is that skill's reading matter, unless the skill is the whole folder of them.
    if ((own && !entersSkills && level > 0) || level >= DEEPEST) return;
    for (const { name, isDirectory, isSymlink } of entries) {
      const inner = isSymlink ? inventory.realPathOf(real + name) : isDirectory ? real + name : undefined;
      if (!inner || LEFT_OUT.includes(name) || !inventory.isWalked(`${inner}/`)) continue;
      // Two links to one skill are two skills, but a ring of links has no end.
      if (level > 0 && entered.has(inner)) continue;
      entered.add(inner);
      look(
        `${folder}${name}/`,
        `${inner}/`,
        level + 1,
        obstacle ?? (own && !entersSkills ? "inside a skill" : level >= depth ? "too deep" : undefined) ??
          skipped("linked folder", isSymlink) ?? skipped("hidden folder", name[0] === "."),
      );
    }
  };
  const real = realFolder(top, inventory);
  if (real !== undefined) look(top, real, 0);
  return places;
}

/** The Markdown files under a folder. Of commands, a folder with a `SKILL.md` gives only that. */
export function markdownUnder(top: string, areCommands: boolean, inventory: Inventory): Place[] {
  const look = (folder: string, real: string, level: number): Place[] => {
    const entries = inventory.workspace.at(real || ".").entries().filter(({ name }) => !LEFT_OUT.includes(name));
    const skill = areCommands && entries.find(({ name }) => name === SKILL_FILE);
    return (skill ? [skill] : entries).flatMap(({ name, isDirectory, isSymlink }) => {
      if (isDirectory) return level < DEEPEST ? look(`${folder}${name}/`, `${real}${name}/`, level + 1) : [];
      const path = name.endsWith(".md") && (isSymlink ? inventory.realPathOf(real + name) : real + name);
      return path ? [{ seenAt: folder + name, path, obstacle: isSymlink ? "linked file" : undefined }] : [];
    });
  };
  const real = realFolder(top, inventory);
  return real === undefined ? [] : look(top, real, 0);
}

function realFolder(folder: string, inventory: Inventory): string | undefined {
  if (!folder) return "";
  const path = folder.slice(0, -1);
  if (!inventory.has(path)) return undefined;
  const real = inventory.layout.tree.links.length > 0 ? inventory.realPathOf(path) : path;
  return real === undefined ? undefined : real && real !== "." ? `${real}/` : "";
}
