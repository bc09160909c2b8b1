import { Blocked } from "../../blocked.ts";
import { LIMITS } from "../../limits.ts";
import { compareText } from "../../names.ts";
import type { CachedPath } from "../../system/cached_path.ts";
import type { FileCache } from "../../system/file_cache.ts";
import { basename, join } from "../../system/paths.ts";
import { lazy, uniqueBy } from "../../values.ts";
import type { Component } from "../document.ts";
import { CONFIG_FILE, INDEX_FILE, indexedPath, SKILL_FILE } from "../layout.ts";
import { type Catalog, isDefinitionFile, type PassedOver, wrongCaseAdvice } from "./catalog.ts";
import { declaredName } from "./declared_name.ts";
import { type IndexEntries, indexEntries } from "./index_entries.ts";
import { ManifestReader } from "./manifests.ts";
import { Plugins } from "./plugins.ts";

const DISCOVER_ADVICE =
  `Pass --discover, or put "discover: true" in ${CONFIG_FILE}, to take every SKILL.md under the root as the catalog.`;
const DEEPEST_CATEGORY = 3;

/** The names that `skills/INDEX.md` lists and that are on disk. It looks for a skill only when asked for it. */
export class IndexedCatalog implements Catalog {
  readonly isIndexed = true;
  /** Each listed name, with its line. */
  readonly names: Map<string, number>;
  readonly lockedNames = new Set<string>();
  readonly #manifests: ManifestReader;
  readonly #ignoresCase = lazy(() => this.#at("skills/iNDEX.MD").kind !== "none");

  /** Throws `Blocked` if the index is missing, unreadable or lists nothing. */
  static open(files: FileCache, root: string): IndexedCatalog {
    const index = files.at(join(root, INDEX_FILE));
    if (index.isAbsent) throw new Blocked(`There is no ${INDEX_FILE} at the root.`, DISCOVER_ADVICE);
    const catalog = new IndexedCatalog(
      files,
      root,
      indexEntries(files.text(index.path, INDEX_FILE, LIMITS.indexBytes)),
    );
    if (catalog.names.size > 0) return catalog;
    const invalid = catalog.invalidEntries().slice(0, 3).map(({ message }) => message);
    throw new Blocked(
      `${INDEX_FILE} lists no skill. List each as in "- [name](name/SKILL.md)".`,
      ...invalid,
      DISCOVER_ADVICE,
    );
  }

  private constructor(
    private readonly files: FileCache,
    private readonly root: string,
    private readonly entries: IndexEntries,
  ) {
    this.names = entries.names;
    this.#manifests = new ManifestReader(files, root);
  }

  readonly plugins = lazy((): Plugins =>
    Plugins.read(this.#manifests, [{ prefix: "", has: (name) => !this.#at(name).isAbsent }], basename(this.root))
  );

  find(name: string): Component[] {
    if (!this.names.has(name) || !this.isOnDisk(name)) return [];
    const path = indexedPath(name);
    const plugins = this.plugins().holding(path);
    return [{ kind: "skill", name, path, prefixes: plugins.flatMap(({ names }) => names), plugin: plugins[0] }];
  }

  skills(): Component[] {
    return [...this.names.keys()].flatMap((name) => this.find(name)).sort((a, b) => compareText(a.path, b.path));
  }

  agents(): Component[] {
    return ["agents", ".claude/agents"].flatMap((folder) => this.#definitionsUnder(folder))
      .map((path) => ({ kind: "agent", name: basename(path).replace(/(?:\.agent)?\.md$/, ""), path, prefixes: [] }));
  }

  readonly agentNames = lazy((): ReadonlySet<string> =>
    new Set(this.agents().flatMap(({ name, path }) => [name, declaredName(this.files, join(this.root, path))]))
  );

  gaps(): PassedOver[] {
    const absent = [...this.names.keys()].filter((name) => !this.isOnDisk(name));
    return [
      ...absent.map((name) => ({ path: indexedPath(name), message: this.explainAbsence(name)! })),
      ...this.invalidEntries(),
    ];
  }

  /** The skills that the index lists by something that is no name. */
  invalidEntries(): PassedOver[] {
    const meant = this.entries.invalid.filter(({ written, isLink }) =>
      isLink || (this.#entries("skills").includes(written) && !this.#at(indexedPath(written)).isAbsent)
    );
    return uniqueBy(meant, ({ written }) => written).map(({ written, line }) => ({
      path: indexedPath(written),
      message: `At line ${line}, ${INDEX_FILE} lists "${written}", which is no valid name. ` +
        "Use lowercase letters, digits and single hyphens, at most 64.",
    }));
  }

  faults(): PassedOver[] {
    this.plugins();
    return this.#manifests.faults;
  }

  isOnDisk(name: string): boolean {
    if (this.#at(indexedPath(name)).kind !== "file") return false;
    // Listing folders is slow, and needless where the file system is seen to mind letter case.
    return !this.#ignoresCase() ||
      (this.#entries("skills").includes(name) && this.#entries(`skills/${name}`).includes(SKILL_FILE));
  }

  /** The entries of `skills/` that the index does not list. */
  unlisted(): string[] {
    return this.#entries("skills").filter((name) => !this.names.has(name));
  }

  explainAbsence(name: string): string | undefined {
    const path = indexedPath(name);
    if (this.isOnDisk(name)) return `${path} is on disk, but ${INDEX_FILE} does not list ${name}. Add it to the index.`;
    const misnamed = this.#entries(`skills/${name}`).find((file) => file !== SKILL_FILE && /^skill\.md$/i.test(file));
    if (misnamed) return wrongCaseAdvice(`skills/${name}/${misnamed}`);
    const unlisted = this.unlisted();
    const miscased = unlisted.find((folder) => folder !== name && folder.toLowerCase() === name);
    if (miscased) return `The folder skills/${miscased} must be named ${name}, in that letter case. Rename it.`;
    const nested = this.#findNested(name, unlisted.map((folder) => `skills/${folder}`));
    if (nested) {
      return `${name} is in a nested folder, ${nested}, where an index cannot list it. Move it to skills/${name}, or pass --discover.`;
    }
    if (!this.names.has(name)) return undefined;
    const { kind, failure } = this.#at(path);
    const fault = failure ? `cannot be read: ${failure}` : {
      none: "is not on disk",
      file: `cannot be read: ${this.#at(`skills/${name}`).failure ?? "its letter case differs"}`,
      folder: "is a folder, not a file",
      special: "is a named pipe, socket or device, not a regular file",
    }[kind];
    return `${INDEX_FILE} lists ${name}, but ${path} ${fault}. Restore the skill, or remove its entry and what refers to it.`;
  }

  #findNested(name: string, folders: string[]): string | undefined {
    for (let depth = 0; depth < DEEPEST_CATEGORY; depth++) {
      const children = folders.slice(0, 200).flatMap((folder) =>
        this.#entries(folder).map((entry) => `${folder}/${entry}`)
      );
      const found = children.find((child) => child.endsWith(`/${name}`) && this.#entries(child).includes(SKILL_FILE));
      if (found) return found;
      folders = children.filter((child) => !/\.\w+$/.test(child));
    }
    return undefined;
  }

  #definitionsUnder(folder: string): string[] {
    return this.#at(folder).entries().flatMap(({ name, isDirectory }) => {
      if (isDirectory) return this.#definitionsUnder(`${folder}/${name}`);
      return name.endsWith(".md") && isDefinitionFile(name) ? [`${folder}/${name}`] : [];
    });
  }

  #entries(folder: string): string[] {
    return this.#at(folder).entries().map(({ name }) => name);
  }

  #at(path: string): CachedPath {
    return this.files.at(join(this.root, path));
  }
}
