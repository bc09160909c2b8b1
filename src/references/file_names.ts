// A file that a text gives by its name alone, or by the end of its path, as in "Run `heat.py` first".
import { posix } from "../system/paths.ts";
import { homeOf } from "../workspace/document.ts";
import type { PathReference, Site } from "./reference.ts";

/** Whether a text that leads nowhere as a path is the end of this one. */
export function endsLike(path: string, { syntax, written, target }: PathReference): boolean {
  return syntax === "path" && target.kind !== "file" && `/${path}`.endsWith(`/${written.name}`);
}

/** The only such file of the document's skill or plugin. The user has a README.md too, so further off it takes a name of several words. */
export function fileMeantBy(
  reference: PathReference,
  { document: { path, owner }, inventory }: Site,
): string | undefined {
  const name = posix.basename(reference.written.name);
  const homes = [
    owner?.kind === "skill" && homeOf(owner),
    ...inventory.layout.plugins().holding(path).map(({ folder }) => folder),
  ]
    .filter((home) => !!home).concat(/[a-z][-_][a-z]/.test(name) ? [""] : []) as string[];
  const [only, other] =
    homes.map((home) => inventory.filesNamed(name).filter((each) => each.startsWith(home))).find(({ length }) =>
      length > 0
    ) ?? [];
  return only && !other && endsLike(only, reference) ? only : undefined;
}
