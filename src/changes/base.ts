import { Blocked } from "../blocked.ts";
import { FileCache } from "../system/file_cache.ts";
import { CommitSystem } from "../system/git/commit_system.ts";
import { GitError } from "../system/git/git_folder.ts";
import { Repository } from "../system/git/repository.ts";
import { baseOf } from "../system/git/revision.ts";
import { isWithin, join, relative, resolve } from "../system/paths.ts";
import type { System } from "../system/system.ts";
import { findGitRoot } from "../workspace/root.ts";

/** The files as they were at `--since`: a folder, or the merge base of a revision and HEAD. Throws `Blocked` or `GitError`. */
export function baseFiles(since: string, files: FileCache, root: string, cwd: string): FileCache {
  const folder = resolve(cwd, since);
  const isFolder = since !== "" && files.at(folder).kind === "folder";
  const top = findGitRoot(files, root);
  // As in git, a branch goes before a folder of its name.
  if (isFolder && !(top && hasRevision(files, top, since))) return new FileCache(mount(files.system, folder, root));
  if (!top) {
    throw new Blocked(`${root} is in no git repository, and "${since}" is no folder. Check --since and --root.`);
  }
  const repository = new Repository(files.system, top);
  return new FileCache(new CommitSystem(repository, top, baseOf(repository, since)?.tree, root));
}

/** A folder serves as the base where git's files cannot be read. */
function hasRevision({ system }: FileCache, top: string, name: string): boolean {
  try {
    return new Repository(system, top).find(name) !== undefined;
  } catch (error) {
    if (error instanceof GitError) return false;
    throw error;
  }
}

/** A system in which the folder `source` stands at `root`. Other paths are as they were. */
function mount(system: System, source: string, root: string): System {
  const move = (path: string, from: string, to: string): string =>
    isWithin(from, path) ? join(to, relative(from, path)) : path;
  const inner = (path: string): string => move(path, root, source);
  return {
    stat: (path) => system.stat(inner(path)),
    readFile: (path) => system.readFile(inner(path)),
    readFolder: (path) => system.readFolder(inner(path)),
    realPath(path) {
      const real = system.realPath(inner(path));
      return real && move(real, system.realPath(source)!, system.realPath(root)!);
    },
  };
}
