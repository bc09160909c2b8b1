import ignore, { type Ignore } from "ignore";
import { Blocked, orBlocked } from "../../blocked.ts";
import { LIMITS } from "../../limits.ts";
import type { FileCache } from "../../system/file_cache.ts";
import { askGit } from "../../system/git/git_folder.ts";
import { trackedPaths } from "../../system/git/index_file.ts";
import { join, portablePath } from "../../system/paths.ts";
import { lazy } from "../../values.ts";
import { HOSTS } from "../../hosts/hosts.ts";
import { findGitRoot } from "../root.ts";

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
  ignoresCase: boolean,
  outer?: IgnoreRules,
): IgnoreRules | Blocked {
  const path = `${prefix}.gitignore`;
  const text = orBlocked(() => files.text(join(root, path), path, LIMITS.settingsBytes));
  return text instanceof Blocked ? text : { prefix, outer, rules: rulesOf(text, ignoresCase) };
}

const rulesOf = (text: string, ignorecase: boolean): Ignore =>
  ignore({ ignorecase, allowRelativePaths: true }).add(text);

/** What git's own files say: the rules of `.git/info/exclude`, and which paths are tracked whatever the rules say. */
export function readGitState(
  files: FileCache,
  root: string,
): { excluded?: IgnoreRules; ignoresCase: boolean; isTracked(path: string): boolean } {
  if (files.system.isCommit) return { ignoresCase: false, isTracked: () => true };
  const top = findGitRoot(files, root);
  const ignoresCase = !!askGit(files.system, top, (git) => git.flag("ignorecase"));
  const folded = (path: string): string => ignoresCase ? path.toLowerCase() : path;
  const tracked = lazy(() => new Set([...askGit(files.system, top, trackedPaths)?.keys() ?? []].map(folded)));
  const inGit = (path: string): string =>
    top === root && !files.system.trackedAs
      ? path.replace(/\/$/, "")
      : portablePath(top!, files.system.trackedAs?.(join(root, path)) ?? join(root, path));
  const text = top === root && askGit(files.system, top, (git) => git.text("info/exclude"));
  return {
    excluded: text && /^[^#\s]/m.test(text) ? { prefix: "", rules: rulesOf(text, ignoresCase) } : undefined,
    ignoresCase,
    isTracked: (path) => !!top && tracked().has(folded(inGit(path))),
  };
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

/** Whether the checkout leaves tracked files off the disk. */
export function isSparseCheckout(files: FileCache, root: string): boolean {
  return !!askGit(
    files.system,
    findGitRoot(files, root),
    (git) => git.text("info/sparse-checkout") && [...trackedPaths(git).values()].includes(true),
  );
}
