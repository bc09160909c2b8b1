import picomatch from "picomatch";
import { spell, type WrittenName } from "../names.ts";

/** Only `*`, `?` and `**` are special, so a folder may be named `(old)` or `[id]`. */
function matcherOf(patterns: string[]): (text: string) => boolean {
  const literal = patterns.map((pattern) => pattern.replace(/[()[\]{}!+@|^$"]/g, "\\$&")).filter(Boolean);
  return literal.length === 0 ? () => false : picomatch(literal, { dot: true, windows: false });
}

/** Tests whether a name fits one of the patterns, with or without its plugin prefix. */
export function nameMatcher(patterns: string[]): (written: WrittenName) => boolean {
  const matches = matcherOf(patterns.map((pattern) => pattern.replace(/^[/$]/, "")));
  return (written) => matches(written.name) || matches(spell(written));
}

/** Tests whether a path, or a folder that holds it, fits one of the patterns. One without a slash fits at any depth. */
export function pathMatcher(patterns: string[]): (path: string) => boolean {
  return matcherOf(patterns.flatMap((pattern) => {
    const spelled = pattern.replaceAll("\\", "/").replace(/\/+$/, "");
    const segments = spelled.split("/").filter((segment) => segment !== "" && segment !== ".");
    const glob = [...spelled.includes("/") ? [] : ["**"], ...segments].join("/");
    return [glob, `${glob}/**`];
  }));
}
