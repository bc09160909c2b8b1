// Some file systems cannot hold all that git tracks. Its index then has the truth.
import { memo } from "../../values.ts";
import { decode } from "../decode.ts";
import { basename, dirname, join, resolve } from "../paths.ts";
import type { System } from "../system.ts";
import { askGit } from "./git_folder.ts";
import { indexEntries } from "./index_file.ts";

const [LINK, MOST_LINKS] = [0o120000, 40];

/** The working tree with the executable bits that `core.fileMode` leaves out, and the links that `core.symlinks` makes plain files. */
export function asTracked(disk: System, top: string | undefined): System {
  const { lacksModes, lacksLinks, entries = [] } = askGit(disk, top, (git) => {
    const [lacksModes, lacksLinks] = ["filemode", "symlinks"].map((key) => git.flag(key) === false);
    return { lacksModes, lacksLinks, entries: lacksModes || lacksLinks ? indexEntries(git) : [] };
  }) ?? {};
  const modes = new Map(entries.map(({ path, mode }) => [join(top!, path), mode]));
  const links = new Map(
    [...modes].filter(([path, mode]) => lacksLinks && mode === LINK && disk.stat(path)?.kind === "file")
      // One that was made a real link by hand has its target's content.
      .filter(([path]) => !disk.readFolder(dirname(path))?.find(({ name }) => name === basename(path))?.isSymlink)
      .map(([path]) => [path, decode(disk.readFile(path)!)]),
  );
  if (!lacksModes && links.size === 0) return disk;

  let depth = 0;
  const followed: (path: string) => string = links.size === 0 ? (path) => path : memo((path) => {
    const own = dirname(path) === path ? path : join(followed(dirname(path)), basename(path));
    if (!links.has(own) || depth >= MOST_LINKS) return own;
    depth++;
    const target = followed(resolve(dirname(own), links.get(own)!));
    depth--;
    return target;
  });
  return {
    stat(path) {
      const [stat, mode] = [disk.stat(followed(path)), modes.get(followed(path))];
      return stat && lacksModes
        ? { ...stat, isExecutable: mode === undefined ? undefined : (mode & 0o100) !== 0 }
        : stat;
    },
    readFile: (path) => disk.readFile(followed(path)),
    readRange: (...range) => disk.readRange!(...range),
    readFolder: (path) =>
      disk.readFolder(followed(path))?.map((entry) =>
        links.has(join(followed(path), entry.name)) ? { ...entry, isSymlink: true } : entry
      ),
    realPath: (path) => disk.realPath(followed(path)),
    readLink: (path) => links.get(join(followed(dirname(path)), basename(path))) ?? disk.readLink?.(path),
    watch: disk.watch?.bind(disk),
  };
}
