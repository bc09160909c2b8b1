import ignore, { type Ignore } from "ignore";
import { Blocked, orBlocked } from "../../blocked.ts";
import { LIMITS } from "../../limits.ts";
import type { FileCache } from "../../system/file_cache.ts";
import { join } from "../../system/paths.ts";
import { HOSTS } from "../hosts.ts";

/** The rules of one `.gitignore`, with those of the folders above it. */
export interface IgnoreRules {
  prefix: string;
  rules: Ignore;
  outer?: IgnoreRules;
}

const HOST_FOLDERS = HOSTS.flatMap(({ skills, commands = [], agents = [] }) => [
  skills,
  ...[...commands, ...agents].map(({ folder }) => folder).filter(Boolean),
]).map((folder) => `/${folder}`);
const HOST_HOMES = HOST_FOLDERS.map((folder) => folder.slice(0, folder.indexOf("/", 1) + 1));

/** Reads the `.gitignore` in the folder `prefix`. Returns `Blocked` if it cannot be read. */
export function readIgnoreRules(
  files: FileCache,
  root: string,
  prefix: string,
  outer?: IgnoreRules,
): IgnoreRules | Blocked {
  const path = `${prefix}.gitignore`;
  const text = orBlocked(() => files.text(join(root, path), path, LIMITS.settingsBytes));
  return text instanceof Blocked
    ? text
    : { prefix, outer, rules: ignore({ ignorecase: false, allowRelativePaths: true }).add(text) };
}

/** Whether git ignores a path from the root. That of a folder ends in a slash. */
export function isIgnored(nearest: IgnoreRules | undefined, path: string): boolean {
  for (let scope = nearest; scope; scope = scope.outer) {
    const { ignored, unignored } = scope.rules.test(path.slice(scope.prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Whether a path is, leads to or lies in a folder that a host loads, whatever git makes of it. */
export function isLoadedByHost(path: string): boolean {
  const rooted = `/${path}`;
  return HOST_HOMES.some((home) => rooted.endsWith(home)) || HOST_FOLDERS.some((folder) => rooted.includes(folder));
}
