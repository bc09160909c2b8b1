// Stands in for @std/path.
import { isAbsolute, relative, sep } from "node:path";

export { basename, dirname, isAbsolute, join, posix, relative, resolve } from "node:path";

/** A system's rules for paths. Tests pass those of Windows. */
interface PathRules {
  relative(from: string, to: string): string;
  isAbsolute(path: string): boolean;
  sep: string;
}

const NATIVE: PathRules = { relative, isAbsolute, sep };

/** The way from `folder` to `path`, with forward slashes on every system. */
export function portablePath(folder: string, path: string, rules = NATIVE): string {
  return rules.relative(folder, path).split(rules.sep).join("/");
}

/** Whether `path` is `folder` or lies under it, by their spelling alone. */
export function isWithin(folder: string, path: string, rules = NATIVE): boolean {
  const way = portablePath(folder, path, rules);
  return way !== ".." && !way.startsWith("../") && !rules.isAbsolute(way);
}
