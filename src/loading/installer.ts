// The skills that the installer lists for a repository.
import type { SkillSearch } from "../hosts/host.ts";
import { INSTALLER, INSTALLER_LAST_SEARCH, INSTALLER_MANIFESTS, INSTALLER_SEARCHES } from "../hosts/installer.ts";
import { posix } from "../system/paths.ts";
import { isRecord, uniqueBy } from "../values.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { SKILL_FILE } from "../workspace/layout.ts";
import type { FrontmatterFile } from "./frontmatter.ts";
import { skillsUnder } from "./search.ts";
import { contentAt } from "./settings.ts";

/** Each skill's file by the name that it is listed under. */
export function listedByInstaller(
  inventory: Inventory,
  fileAt: (path: string) => FrontmatterFile,
): Map<string, string> {
  const isTaken = (path: string): boolean => isOffered(fileAt(path));
  const found = (searches: [string, SkillSearch][]): string[] =>
    searches.flatMap(([folder, search]) => skillsUnder(folder, search, inventory))
      .filter(({ obstacle, path }) => !obstacle && isTaken(path)).map(({ path }) => path);
  const ofPlugins = pluginFolders(inventory).map((
    folder,
  ): [string, SkillSearch] => [folder, INSTALLER_SEARCHES[0]![1]]);
  const paths = inventory.has(SKILL_FILE) && isTaken(SKILL_FILE)
    ? [SKILL_FILE]
    : found([...INSTALLER_SEARCHES, ...ofPlugins]);
  const named = (paths.length > 0 ? paths : found([["", INSTALLER_LAST_SEARCH]]))
    .map((path): [string, string] => [`${fileAt(path).readAs(INSTALLER.dialect).fields.name}`, path]);
  return new Map(uniqueBy(named, ([name]) => name));
}

/** Whether it offers a skill that it comes upon. */
export function isOffered(file: FrontmatterFile): boolean {
  if (file.obstacle(INSTALLER.dialect, INSTALLER.needs!.skill)) return false;
  const { metadata } = file.readAs(INSTALLER.dialect).fields;
  return !isRecord(metadata) || metadata.internal !== true;
}

/** Each plugin's `skills`, and the folder above each skill that it lists. */
function pluginFolders(inventory: Inventory): string[] {
  // It parses these as plain UTF-8.
  const [marketplace, manifest] = [INSTALLER_MANIFESTS.marketplace, INSTALLER_MANIFESTS.plugin]
    .map((path) =>
      inventory.has(path) && inventory.workspace.at(path).bytes()?.[0] !== 0xef && contentAt(path, inventory)
    )
    .map((content) => isRecord(content) ? content : undefined);
  const base = (isRecord(marketplace?.metadata) ? marketplace.metadata.pluginRoot : undefined) ?? "./";
  const entries = isRelative(base) && Array.isArray(marketplace?.plugins) ? marketplace.plugins : [];
  return [...foldersOf(entries, base as string), ...foldersOf(manifest ? [{ skills: manifest.skills }] : [], ".")]
    .filter((folder) => !folder.startsWith("..")).map((folder) => folder === "." ? "" : `${folder}/`);
}

const isRelative = (path: unknown): path is string => typeof path === "string" && path.startsWith("./");

/** It gives up on a whole file at the first skill that is listed as anything but text. */
function* foldersOf(entries: unknown[], base: string): Generator<string> {
  for (const { source = "./", skills } of entries.filter(isRecord)) {
    if (!isRelative(source)) continue;
    for (const path of Array.isArray(skills) ? skills : []) {
      if (typeof path !== "string") return;
      if (isRelative(path)) yield posix.join(base, source, path, "..");
    }
    yield posix.join(base, source, "skills");
  }
}
