// The folders and files at which a rule's patterns begin, as `src/pump/` in `paths: ["src/pump/**/*.ts"]`.
import type { WithFrontmatter } from "../../markdown/fields.ts";
import type { Span } from "../../markdown/source.ts";
import { isOfProject } from "../../workspace/installation.ts";
import type { FoundPath, RepositoryPage } from "../reference.ts";

/** The keys under which hosts keep the patterns that make a rule or a skill load. */
const GLOB_FIELDS = ["paths", "globs", "applyTo"];
const FIXED_START =
  /(?<=^|[\s"'[,])(?<!\{[^}]{0,200})(?:(?:[\w.@+-]{1,100}\/){1,20}(?:[\w.@+-]{1,100}(?=$|[\s"'\],]))?)/g;

export function fixedStartsIn({ text, frontmatter }: WithFrontmatter): Span[] {
  return GLOB_FIELDS.flatMap((key) => frontmatter.fields.get(key) ?? []).flatMap(({ start, end }) =>
    [...text.slice(start, end).matchAll(FIXED_START)].map(({ 0: fixed, index }) => ({
      start: start + index,
      end: start + index + fixed.length,
    }))
  );
}

export function findGlobs({ document, installation, markdown }: RepositoryPage): FoundPath[] {
  if (!isOfProject(document, installation)) return [];
  const bases = [installation.project ?? document.path.replace(/(?<=^|\/)\.\w+\/.*|[^/]*$/, "")];
  return fixedStartsIn(markdown).map((span) => (
    { means: "path", syntax: "glob", written: { name: markdown.source.slice(span) }, ...span, bases }
  ));
}
