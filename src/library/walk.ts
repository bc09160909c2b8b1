import { Blocked } from "../blocked.ts";
import { join } from "../deps/path.ts";
import { LIMITS } from "../limits.ts";
import { type Files, isWithin } from "./files.ts";
import { LEFT_OUT } from "./layout.ts";
import { pluginNamesAt } from "./plugins.ts";

/** A folder under the root. */
export interface Folder {
  /** From the root, with a final slash; empty for the root. */
  prefix: string;
  realPath: string;
  /** The names of the nearest plugin that holds it. */
  plugins: readonly string[];
  /** The names of what it holds, folders aside. */
  fileNames: string[];
  /** Set where a link leads to a folder that was already reached. */
  sameAs?: Folder;
  failure?: string;
}

/** Every folder under `root`. Links come last, so a folder that has several paths goes by its own. */
export function walk(files: Files, root: string): Folder[] {
  const realRoot = files.at(root).realPath() ?? root;
  const folders: Folder[] = [];
  const reached = new Map<string, Folder>();
  const pending: Folder[] = [{ prefix: "", realPath: realRoot, plugins: [], fileNames: [] }];
  const links: Folder[] = [];
  let outside = 0;
  for (let folder; (folder = pending.pop() ?? links.shift());) {
    folders.push(folder);
    folder.sameAs = reached.get(folder.realPath);
    if (folder.sameAs) continue;
    reached.set(folder.realPath, folder);
    if (!folder.realPath.startsWith(realRoot) && ++outside > LIMITS.linkedFolders) {
      throw new Blocked(
        `Links lead to more than the limit of ${LIMITS.linkedFolders} folders outside the root, at ${folder.prefix}.`,
      );
    }
    const path = folder.prefix ? join(root, folder.prefix.slice(0, -1)) : root;
    const entries = files.at(path).entries();
    folder.failure = files.at(path).failure;
    const ownPlugins = entries.some(({ name }) => /^\..*-plugin$|^plugin\.json$/.test(name))
      ? pluginNamesAt(files, path)
      : [];
    if (ownPlugins.length > 0) folder.plugins = ownPlugins;

    for (const { name, isDirectory, isSymlink } of entries) {
      if (LEFT_OUT.includes(name)) continue;
      const target = isSymlink ? files.at(join(path, name)) : undefined;
      const child = { prefix: `${folder.prefix}${name}/`, plugins: folder.plugins, fileNames: [] };
      if (isDirectory) pending.push({ ...child, realPath: join(folder.realPath, name) });
      else if (target?.kind !== "folder") folder.fileNames.push(name);
      else if (!isWithin(target.realPath() ?? realRoot, realRoot)) {
        links.push({ ...child, realPath: target.realPath()! });
      }
    }
  }
  return folders;
}
