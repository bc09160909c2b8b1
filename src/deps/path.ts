// Stands in for @std/path.
export { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
