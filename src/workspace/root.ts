import type { FileCache } from "../system/file_cache.ts";
import { dirname, join } from "../system/paths.ts";
import { CONFIG_FILE, INDEX_FILE } from "./layout.ts";

/** The nearest folder from `start` upward that is marked as a repository. */
export function findRoot(files: FileCache, start: string): string | undefined {
  return nearestWith(files, start, [INDEX_FILE, CONFIG_FILE, ".git"]);
}

/** The root of the git checkout that holds `start`. */
export function findGitRoot(files: FileCache, start: string): string | undefined {
  return nearestWith(files, start, [".git"]);
}

function nearestWith(files: FileCache, start: string, markers: string[]): string | undefined {
  for (let folder = start;; folder = dirname(folder)) {
    if (markers.some((marker) => files.at(join(folder, marker)).kind !== "none")) return folder;
    if (dirname(folder) === folder) return undefined;
  }
}
