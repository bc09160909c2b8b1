/** Whether a name fits a pattern with `*` and `?`. No regular expression is built, so no pattern can be slow. */
export function matchesName(pattern: string, name: string): boolean {
  return matches([...pattern], [...name], "*", (wanted, found) => wanted === "?" || wanted === found);
}

/** Whether a path, or a folder that holds it, fits a pattern. One without a slash fits at any depth. */
export function matchesPath(pattern: string, path: string): boolean {
  const spelled = pattern.replaceAll("\\", "/").replace(/\/+$/, "");
  const segments = spelled.split("/").filter((segment) => segment !== "" && segment !== ".");
  return matches([...spelled.includes("/") ? [] : ["**"], ...segments, "**"], path.split("/"), "**", matchesName);
}

function matches(
  pattern: string[],
  items: string[],
  star: string,
  fits: (wanted: string, found: string) => boolean,
): boolean {
  let [at, starAt, resumeAt] = [0, -1, 0];
  for (let index = 0; index < items.length;) {
    if (pattern[at] === star) [starAt, resumeAt] = [at++, index];
    else if (at < pattern.length && fits(pattern[at]!, items[index]!)) [at, index] = [at + 1, index + 1];
    else if (starAt >= 0) [at, index] = [starAt + 1, ++resumeAt];
    else return false;
  }
  return pattern.slice(at).every((part) => part === star);
}
