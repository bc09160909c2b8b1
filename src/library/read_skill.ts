import { Blocked } from "../blocked.ts";
import { basename, dirname, join } from "../deps/path.ts";
import { extract, type Reading } from "../extract/extract.ts";
import type { Surroundings } from "../extract/surroundings.ts";
import { LIMITS } from "../limits.ts";
import { type Document, openDocument } from "../markdown/document.ts";
import { fieldWord } from "../markdown/frontmatter.ts";
import { splitPrefix } from "../names.ts";
import { indexedPath } from "./layout.ts";
import type { Library } from "./library.ts";
import { vetSubject } from "./subject.ts";

/** A skill's file with the references in it. */
export interface ReadSkill {
  /** From the root. */
  path: string;
  /** Its folder's name, then its frontmatter name. */
  ownNames: string[];
  document: Document;
  readings: Reading[];
}

/** What to look for beside edges and dead references. */
export interface ReadOptions {
  /** Names that are known to have been skills. */
  removed?: ReadonlySet<string>;
  /** Every reference, also those in samples and the skill's own name. */
  explain?: boolean;
}

/** Likeness from which a near name counts as evidence, and not only as a suggestion. */
const TELLING_LIKENESS = 0.75;

/** Reads a `SKILL.md`. Throws `Blocked`. */
export function readSkill(library: Library, path: string, options: ReadOptions = {}): ReadSkill {
  vetSubject(library, path);
  const content = library.text(path, LIMITS.skillBytes);
  if (content.trim() === "") throw new Blocked(`${path} is empty. Write the skill first.`);
  const document = openDocument(content);
  const declared = splitPrefix(fieldWord(document.text, document.frontmatter, "name")).name;
  const ownNames = [basename(dirname(join(library.root, path))), ...declared ? [declared] : []];
  return { path, ownNames, document, readings: extract(document, surroundingsOf(library, path, ownNames, options)) };
}

function surroundingsOf(
  library: Library,
  path: string,
  ownNames: string[],
  { removed = new Set(), explain = false }: ReadOptions,
): Surroundings {
  const { catalog } = library;
  const folder = dirname(path);
  const holds = (place: string, name: string): boolean =>
    library.at(place).entries().some((entry) => entry.name === name || entry.name.startsWith(`${name}.`));
  const subfolders = (): string[] =>
    library.at(folder).entries().filter(({ isDirectory }) => isDirectory).slice(0, 20).map(({ name }) =>
      `${folder}/${name}`
    );
  return {
    ownNames,
    wantsAll: explain || removed.size > 0,
    isIndexed: catalog.isIndexed,
    knows: (name) => catalog.names.has(name) || removed.has(name),
    wasRemoved: (name) => removed.has(name),
    hasTraceOf: (name) =>
      library.hasProposal(name) ||
      (catalog.isIndexed ? library.at(indexedPath(name)).kind !== "none" : catalog.explainAbsence(name) !== undefined),
    hasNearName: (name) =>
      library.namesNear(name).some((near) => near.likeness >= TELLING_LIKENESS && !ownNames.includes(near.name)),
    hasFamilyOf: (name) => library.hasFamilyOf(name),
    hasAgent: (name) => catalog.hasAgent(name),
    hasPlugin: (name) => catalog.hasPlugin(name),
    ownsFile: (pathOrName) =>
      pathOrName.includes("/")
        ? !pathOrName.includes("..") && library.at(`${folder}/${pathOrName}`).kind === "file"
        : [folder, ...subfolders()].some((place) => holds(place, pathOrName)),
  };
}
