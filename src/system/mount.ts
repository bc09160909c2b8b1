import { isWithin, join, relative } from "./paths.ts";
import type { System } from "./system.ts";

/** A system in which the folder `source` stands at `root`. Other paths are as they were. */
export function mount(system: System, source: string, root: string): System {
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
