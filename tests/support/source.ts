import { git, repositoryWith } from "./git.ts";

/** Settings that stop any Deno that reads them. */
export const FOREIGN_PROJECT = { "deno.json": "{", "deno.lock": "{", "package.json": "{" };

/** A git repository of the product as it is on disk, committed or not. */
export function repositoryOfSource() {
  const parts = [":(glob)*", "src", "integrations", "scripts/build", "scripts/bundle.ts"];
  const listed = (...flags) => git(".", "ls-files", "-z", ...flags, "--", ...parts).split("\0").filter(Boolean);
  const deleted = listed("--deleted");
  const paths = listed("--cached", "--others", "--exclude-standard").filter((path) => !deleted.includes(path));
  return repositoryWith(Object.fromEntries(paths.map((path) => [path, Deno.readFileSync(path)])));
}
