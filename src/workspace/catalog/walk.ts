import { Blocked } from "../../blocked.ts";
import { LIMITS } from "../../limits.ts";
import type { FileCache } from "../../system/file_cache.ts";
import { isWithin, join } from "../../system/paths.ts";
import { LEFT_OUT, SKILL_FILE } from "../layout.ts";
import { notUtf8Advice, type PassedOver } from "./catalog.ts";
import { type IgnoreRules, isIgnored, isLoadedByHost, readGitState, readIgnoreRules } from "./git_ignore.ts";

/** A folder under the root. */
export interface Folder {
  name: string;
  /** From the root, with a final slash; empty for the root. */
  prefix: string;
  /** The names of what it holds, folders aside. */
  fileNames: string[];
  children: Folder[];
  ignoreRules?: IgnoreRules;
  /** Set where a link leads to a folder that was already reached. */
  sameAs?: Folder;
}

/** What a walk found. */
export interface Tree {
  /** Links come last, so a folder that has several paths goes by its own. */
  folders: Folder[];
  /** The files and folders that were left out, and by what. */
  skipped: { path: string; by: "exclude" | "git" }[];
  /** Every symbolic link that was met. */
  links: string[];
  /** The files of kinds that hosts do not load. */
  otherFiles: string[];
  faults: PassedOver[];
  isTracked(path: string): boolean;
}

const MANY_FOLDERS = 100;

interface Pending {
  folder: Folder;
  realPath: string;
  ignoreRules?: IgnoreRules;
}

/** Lists every folder under `root`. One that is excluded, ignored or a linked worktree is not entered. */
export function walk(files: FileCache, root: string, isExcluded: (path: string) => boolean): Tree {
  const realRoot = files.at(root).realPath() ?? root;
  const { excluded, ignoresCase, isTracked } = readGitState(files, root);
  const tree: Tree = { folders: [], skipped: [], links: [], otherFiles: [], faults: [], isTracked };
  const reached = new Map<string, Folder>();
  const top = { name: "", prefix: "", fileNames: [], children: [] };
  const pending: Pending[] = [{ folder: top, realPath: realRoot, ignoreRules: excluded }];
  const links: Pending[] = [];
  let outside = 0;
  for (let next; (next = pending.pop() ?? links.shift());) {
    const { folder, realPath } = next;
    const { prefix } = folder;
    tree.folders.push(folder);
    folder.sameAs = reached.get(realPath);
    if (folder.sameAs) continue;
    reached.set(realPath, folder);
    if (!realPath.startsWith(realRoot) && ++outside > LIMITS.linkedFolders) {
      throw new Blocked(
        `Links lead to more than the limit of ${LIMITS.linkedFolders} folders outside the root, at ${prefix}.`,
      );
    }
    const place = files.at(prefix ? join(root, prefix.slice(0, -1)) : root);
    const entries = place.entries();
    const holds = (wanted: string): boolean => entries.some(({ name }) => name === wanted);
    const fault = (message: string, path = prefix.slice(0, -1) || "."): number => tree.faults.push({ path, message });
    if (place.failure) fault(`The folder ${prefix || "at the root"} cannot be read: ${place.failure}.`);
    else if (place.isAbsent && folder.name.includes("\ufffd")) {
      fault(notUtf8Advice(prefix.slice(0, -folder.name.length - 1)));
    }
    if (prefix && holds(".git") && isLinkedWorktree(files, place.path)) continue;

    let { ignoreRules } = next;
    if (holds(".gitignore")) {
      const own = readIgnoreRules(files, root, prefix, ignoresCase, ignoreRules);
      if (own instanceof Blocked) fault(own.message, `${prefix}.gitignore`);
      else ignoreRules = own;
    }
    folder.ignoreRules = ignoreRules;
    const isSkill = holds(SKILL_FILE);
    for (const { name, isDirectory, isSymlink } of entries) {
      if (LEFT_OUT.includes(name)) continue;
      const target = isSymlink ? files.at(join(place.path, name)) : undefined;
      const isFolder = isDirectory || target?.kind === "folder";
      if (isSymlink) tree.links.push(prefix + name);
      if (!isFolder && !/\.(?:md[cx]?|jsonc?|toml|js)$/i.test(name)) {
        tree.otherFiles.push(prefix + name);
        continue;
      }
      const path = prefix + name + (isFolder ? "/" : "");
      // What an installed skill keeps in ignored folders of its own, such as a virtual environment, is not loaded.
      // In a large tree, git's index answers sooner than its patterns do.
      const isStray = !(ignoreRules && tree.folders.length > MANY_FOLDERS && isTracked(path)) &&
        isIgnored(ignoreRules, path) && ((isSkill && isFolder) || !isLoadedByHost(path)) && !isTracked(path);
      const by = isExcluded(prefix + name) ? "exclude" : isStray ? "git" : undefined;
      if (by) tree.skipped.push({ path, by });
      else if (!isFolder) folder.fileNames.push(name);
      else if (!target || !isWithin(target.realPath() ?? realRoot, realRoot)) {
        const child = { name, prefix: path, fileNames: [], children: [] };
        folder.children.push(child);
        (target ? links : pending).push({
          folder: child,
          realPath: target?.realPath() ?? join(realPath, name),
          ignoreRules,
        });
      }
    }
  }
  return tree;
}

/** A submodule has a `.git` file too, which points into `modules`. */
function isLinkedWorktree(files: FileCache, folder: string): boolean {
  const marker = files.at(join(folder, ".git"));
  const bytes = marker.size <= LIMITS.settingsBytes ? marker.bytes() : undefined;
  return bytes !== undefined && /^gitdir:.*[/\\]worktrees[/\\][^/\\]+\s*$/.test(new TextDecoder().decode(bytes));
}
