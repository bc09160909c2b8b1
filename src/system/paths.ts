// Stands in for @std/path.
// @ts-types="@types/path-browserify"
import posix from "path-browserify";

export { posix };

/** The runtime's own module takes 20 ms to load, and only Windows needs it. */
const native: Omit<typeof posix, "posix" | "win32" | "format" | "parse"> = Deno.build.os === "windows"
  ? await import("node:path")
  : posix;

export const { basename, dirname, isAbsolute } = native;

export function join(...paths: string[]): string {
  return native.join(...paths);
}

export function resolve(...paths: string[]): string {
  return paths.some(isAbsolute) ? native.resolve(...paths) : native.resolve(Deno.cwd(), ...paths);
}

export function relative(from: string, to: string): string {
  return native.relative(resolve(from), resolve(to));
}

/** A system's rules for paths. Tests pass those of Windows. */
interface PathRules {
  relative(from: string, to: string): string;
  isAbsolute(path: string): boolean;
  sep: string;
}

const NATIVE: PathRules = { relative, isAbsolute, sep: native.sep };

/** The way from `folder` to `path`, with forward slashes on every system. */
export function portablePath(folder: string, path: string, rules = NATIVE): string {
  return rules.relative(folder, path).split(rules.sep).join("/");
}

/** Whether `path` is `folder` or lies under it, by their spelling alone. */
export function isWithin(folder: string, path: string, rules = NATIVE): boolean {
  const way = portablePath(folder, path, rules);
  return way !== ".." && !way.startsWith("../") && !rules.isAbsolute(way);
}
