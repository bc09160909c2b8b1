import { blaming, Blocked, unlessBlocked } from "../blocked.ts";
import { LIMITS } from "../limits.ts";
import { type Markdown, openMarkdown } from "../markdown/markdown.ts";
import type { NearName, WrittenName } from "../names.ts";
import type { CachedPath } from "../system/cached_path.ts";
import type { FileCache } from "../system/file_cache.ts";
import { basename, dirname, join, portablePath, resolve } from "../system/paths.ts";
import { lazy, memo, remember } from "../values.ts";
import { type Catalog, notUtf8Advice, type PassedOver } from "./catalog/catalog.ts";
import { IndexedCatalog } from "./catalog/indexed_catalog.ts";
import { type Config, readConfig } from "./config.ts";
import { type Component, type Definition, definitionOf, type Document, type Origin } from "./document.ts";
import { MARKETPLACE_CLONES } from "../hosts/hosts.ts";
import { CONFIG_FILE, INDEX_FILE, proposalPath, PROPOSALS } from "./layout.ts";
import { NameIndex } from "./name_index.ts";
import { NearNameIndex } from "./near_name_index.ts";
import { type Resolution, resolveName } from "./resolution.ts";

/** How to open a workspace. */
export interface WorkspaceOptions {
  /** `index` yields to the configuration; `either` goes by whether there is an index. */
  catalog: "index" | "discover" | "either";
  /** Further folders of skills, as absolute paths. */
  otherCatalogs?: readonly string[];
  /** Stands in for the root's own, and adds no catalogs. */
  config?: Config;
}

const KEPT_OUTLINES = 12;

/** A repository as hosts see it: its configuration, catalog and documents. */
export class Workspace {
  readonly #near = new Map<string, NearName[]>();
  readonly #nearIndex = lazy(() => new NearNameIndex(this.catalog.names));
  readonly #whole = memo((path: string) => join(this.root, path.replace(/\/$/, "")));
  readonly #outlines = new Map<CachedPath, Markdown>();
  readonly nameIndex = lazy(() => new NameIndex(this.catalog.names));

  /** Throws `Blocked` if the root, the configuration, the index or a further catalog is unusable. */
  static async open(files: FileCache, root: string, options: WorkspaceOptions): Promise<Workspace> {
    vetFolder(files.at(root), "root", "Check --root.");
    const config = options.config
      ? { ...options.config, catalogs: [] }
      : await blaming(CONFIG_FILE, () => readConfig(files, root));
    const others = [...options.otherCatalogs ?? [], ...config.catalogs.map((folder) => resolve(root, folder))];
    const otherCatalogs: Catalog[] = [];
    for (const folder of others) otherCatalogs.push(await blaming(CONFIG_FILE, () => openOtherCatalog(files, folder)));
    const inside = others.map((folder) => portablePath(root, folder));
    const isLeftOut = (path: string): boolean => config.isExcluded(path) || inside.includes(path);
    const lacksIndex = options.catalog === "either" && files.at(join(root, INDEX_FILE)).isAbsent;
    const catalog = options.catalog === "discover" || config.discover || lacksIndex
      ? await discover(files, root, isLeftOut)
      : await blaming(INDEX_FILE, () => IndexedCatalog.open(files, root));
    const opening = { catalog: options.catalog, otherCatalogs: options.otherCatalogs };
    return new Workspace(files, root, opening, config, catalog, otherCatalogs, isLeftOut);
  }

  private constructor(
    readonly files: FileCache,
    readonly root: string,
    /** What opens the same workspace again, as plain data. */
    readonly opening: WorkspaceOptions,
    readonly config: Config,
    readonly catalog: Catalog,
    readonly otherCatalogs: Catalog[],
    /** Whether a path is excluded, or is a further catalog's. */
    readonly isLeftOut: (path: string) => boolean,
  ) {}

  /** What stands at a path from the root. */
  at(path: string): CachedPath {
    return this.files.at(this.#whole(path));
  }

  /** The text at a path from the root. Throws `Blocked` if there is none. */
  text(path: string, limit: number = LIMITS.skillBytes): string {
    return this.files.text(this.#whole(path), path, limit);
  }

  /** The same, or nothing where it cannot be read. */
  textIfAny(path: string, limit?: number): string {
    return unlessBlocked(() => this.text(path, limit)) ?? "";
  }

  /** A document, outlined. Throws `Blocked`. */
  markdown({ path }: Document): Markdown {
    const file = this.at(path);
    // Several rules look at one document in turn, and the files of a skill's folder are looked at with the skill.
    if (!this.#outlines.has(file) && this.#outlines.size >= KEPT_OUTLINES) this.#outlines.clear();
    return remember(this.#outlines, file, () => openMarkdown(this.text(path)));
  }

  /** The document of the `SKILL.md` at a path, which may be a draft or otherwise outside the catalog. */
  skillAt(path: string): Definition {
    const name = basename(dirname(join(this.root, path)));
    const plugins = this.catalog.plugins().holding(path);
    const outsider: Component = {
      kind: "skill",
      name,
      path,
      prefixes: plugins.flatMap(({ names }) => names),
      plugin: plugins[0],
    };
    return definitionOf(this.catalog.find(name).find((skill) => skill.path === path) ?? outsider);
  }

  /** The catalog's skills, less the excluded ones. */
  skills(): Definition[] {
    return this.#included(this.catalog.skills()).map(definitionOf);
  }

  agents(): Definition[] {
    return this.#included(this.catalog.agents()).map(definitionOf);
  }

  proposals(): Definition[] {
    const drafts = this.at(PROPOSALS).entries().map(({ name }) => this.skillAt(proposalPath(name)));
    return this.#included(drafts).filter(({ path }) => !this.at(path).isAbsent);
  }

  hasProposal(name: string): boolean {
    return this.at(PROPOSALS).entries().some((entry) => entry.name === name) &&
      this.at(proposalPath(name)).kind !== "none";
  }

  /** What cannot be read, and so may make any name resolve wrongly. */
  faults(): PassedOver[] {
    const ofOthers = this.otherCatalogs.flatMap((other) => other.faults())
      .map((fault) => ({ ...fault, message: `In a further catalog: ${fault.message}` }));
    return [...this.#included(this.catalog.faults()), ...ofOthers];
  }

  /** Skills and proposals that should be there, and cannot be read. */
  gaps(): PassedOver[] {
    const folder = this.at(PROPOSALS);
    const isMisnamed = folder.entries().some(({ name }) =>
      name.includes("\ufffd") && this.at(`${PROPOSALS}/${name}`).isAbsent
    );
    const message = folder.failure
      ? `The folder ${PROPOSALS}/ cannot be read: ${folder.failure}.`
      : isMisnamed && notUtf8Advice(`${PROPOSALS}/`);
    return this.#included([...this.catalog.gaps(), ...message ? [{ path: PROPOSALS, message }] : []]);
  }

  /** Finds what a name means in a document. */
  resolve(written: WrittenName, document: Document): Resolution {
    return resolveName(this, written, this.originOf(document));
  }

  originOf({ owner, path }: Document): Origin {
    return owner ?? { path, plugin: this.catalog.plugins().holding(path)[0] };
  }

  /** The catalog's names that are near `name`, best first. */
  namesNear(name: string): NearName[] {
    return remember(this.#near, name, () => this.#nearIndex().near(name))
      .filter((near) => this.catalog.find(near.name).length > 0);
  }

  /** Takes over the searches of an earlier state that had the same names. */
  adoptNearNames(earlier: Workspace): void {
    for (const [name, near] of earlier.#near) if (this.#near.size < LIMITS.keptSearches) this.#near.set(name, near);
  }

  #included<T extends { path: string }>(items: T[]): T[] {
    return items.filter(({ path }) => !this.config.isExcluded(path));
  }
}

function vetFolder({ kind, path, failure }: CachedPath, role: string, advice: string): void {
  if (kind === "folder") return;
  throw new Blocked(`The ${role} ${path} ${failure ? `cannot be read: ${failure}.` : `is not a folder. ${advice}`}`);
}

async function discover(files: FileCache, root: string, isExcluded: (path: string) => boolean): Promise<Catalog> {
  const { DiscoveredCatalog } = await import("./catalog/discovered_catalog.ts");
  return DiscoveredCatalog.open(files, root, isExcluded);
}

async function openOtherCatalog(files: FileCache, folder: string): Promise<Catalog> {
  const advice = `Check --catalog, and "catalogs" in ${CONFIG_FILE}.`;
  vetFolder(files.at(folder), "catalog", advice);
  const catalog = await discover(files, folder, (path) => MARKETPLACE_CLONES.test(`/${basename(folder)}/${path}`));
  if (catalog.names.size === 0) throw new Blocked(`The catalog ${folder} holds no skill. ${advice}`);
  return catalog;
}
