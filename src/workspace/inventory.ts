import { orBlocked } from "../blocked.ts";
import { LIMITS } from "../limits.ts";
import { compareText } from "../names.ts";
import { basename, isWithin, portablePath } from "../system/paths.ts";
import { groupBy, lazy } from "../values.ts";
import { DiscoveredCatalog } from "./catalog/discovered_catalog.ts";
import { isIgnored } from "./catalog/git_ignore.ts";
import { foldersAbove } from "./catalog/plugins.ts";
import { CONTRACT_FILE } from "./chain_contract.ts";
import { type Component, definitionOf, type Document, homeOf } from "./document.ts";
import { HOSTS } from "./hosts.ts";
import { INDEX_FILE, SKILL_FILE } from "./layout.ts";
import type { Workspace } from "./workspace.ts";

const MARKDOWN = /\.md[cx]?$/i;
const LOG_FILE = /(?:^|[-_.])(?:change-?log|changes|history|news|releases?(?:[-_]notes)?)(?:[-_.][^/]*)?\.md[cx]?$/i;
const DATE = /(?<!\d)20\d\d[-_]?(?:0\d|1[0-2])[-_]?[0-3]\d(?!\d)/;
const ARCHIVE_FOLDER = /\/[._]*(?:archived?|archives|attic)\//i;
const SHELF = /[/._-](?:disabled|inactive|retired|trash)[/._-]/i;
const RECORD_FOLDER =
  /\/[._]*(?:plans?|planning|decisions?|adrs?|changelogs?|changesets?|release[-_]notes|releases|history|retros?|retrospectives?|post-?mortems?)\//i;
const SAMPLE = /[/._-](?:templates?|examples?|samples?|fixtures?|testdata)[_]*[/._-]|\/_*(?:tests?|evals?|assets)_*\//i;
/** What tells of skills that may exist one day, or did when some work was done. */
const WORKING_PAPER =
  /[/._-](?:roadmap|backlog|todos?|ideas|proposals)[/._-]|\/(?:research|artifacts|logs|reports|transcripts|audits)\/|[-_]log\.md$/i;
/** In a skill's folder, a name in lower case is as likely that of a guide to logs. */
const WORK_LOG = /[-_]LOG\.md$/;
const TEST_DATA = /\/_*(?:tests?|fixtures?|testdata)_*\//i;
const PROGRAM_EXTENSIONS = ["ts", "js", "mjs", "py", "sh", "rb", "go", "rs"];
const MANIFESTS = HOSTS.flatMap(({ manifest, marketplace }) => [manifest ?? [], marketplace ?? []]).flat();

/** Every document of a repository, with its kind and owner. Records are left out. */
export class Inventory {
  /** All that is on disk, whatever an index lists. */
  readonly layout: DiscoveredCatalog;
  /** Sorted by path. */
  readonly documents: Document[];
  /** Every file that discovery would see, of any kind. */
  readonly paths: string[];
  readonly #components: Map<string, Component>;
  readonly #byPath: Map<string, Document>;
  readonly #byFileName = lazy(() => groupBy(this.paths, (path) => basename(path)));
  readonly #skillParents = lazy(() =>
    groupBy(this.components().filter(({ kind }) => kind === "skill"), ({ path }) => foldersAbove(path)[1])
  );
  readonly #ignoreRules = lazy(() => new Map(this.layout.tree.folders.map((each) => [each.prefix, each.ignoreRules])));
  readonly #byOwner = lazy(() =>
    groupBy(this.documents.filter(({ kind }) => kind === "supporting"), ({ owner }) => owner!.path)
  );

  /** Throws `Blocked` past a limit. */
  constructor(readonly workspace: Workspace) {
    const { catalog, files, root, isLeftOut } = workspace;
    this.layout = catalog instanceof DiscoveredCatalog ? catalog : DiscoveredCatalog.open(files, root, isLeftOut);
    const { folders, otherFiles, links } = this.layout.tree;
    const proposals = workspace.proposals().map(({ owner }) => owner);
    this.#components = new Map([...this.layout.components(), ...proposals].map((each) => [each.path, each]));
    this.paths = [
      ...folders.flatMap(({ prefix, fileNames }) => fileNames.map((name) => prefix + name)),
      ...otherFiles.filter((path) => !isLeftOut(path)),
      ...proposals.map(({ path }) => path),
    ].sort(compareText);
    this.#byPath = new Map(this.paths.flatMap((path) => this.#classify(path) ?? []).map((each) => [each.path, each]));
    // A file that has two paths is read once, by the one that makes more of it.
    for (const link of links.filter((path) => this.#byPath.has(path))) {
      const real = this.realPathOf(link);
      if (real && this.#byPath.has(real)) this.#byPath.delete(this.#byPath.get(real)!.kind === "manual" ? real : link);
    }
    this.documents = [...this.#byPath.values()];
  }

  documentAt(path: string): Document | undefined {
    return this.#byPath.get(path);
  }

  /** A document's text, for searching. Throws `Blocked`. */
  textOf({ path }: Document): string {
    return this.workspace.text(path, LIMITS.manifestBytes);
  }

  /** The skills, commands and agents on disk, proposals included. */
  components(): Component[] {
    return [...this.#components.values()];
  }

  /** The innermost skill whose folder holds a path. One at the root holds only its references. */
  skillHolding(path: string): Component | undefined {
    const folders = foldersAbove(path).filter((folder) => folder !== "" || /^references?\//.test(path));
    return folders.map((folder) => this.#components.get(folder + SKILL_FILE)).find(Boolean);
  }

  /** Whether a folder, with its final slash, has a skill's folder in it. */
  holdsSkills(folder: string): boolean {
    return this.#skillParents().has(folder);
  }

  /** The hosts' folders of skills that a manual means to be its reader's, since most of the library's lie elsewhere. */
  readonly readersFolders = lazy((): string[] => {
    const all = [...this.#skillParents().values()].flat().length;
    return HOSTS.map(({ skills }) => skills)
      .filter((folder) => folder.startsWith(".") && 2 * (this.#skillParents().get(folder)?.length ?? 0) < all);
  });

  /** Whether git ignores a path, so that what should stand there may be made by a build. */
  isUntracked(path: string): boolean {
    const rules = foldersAbove(path).map((folder) => this.#ignoreRules().get(folder)).find(Boolean);
    return isIgnored(rules, path);
  }

  supportingFilesOf(skill: Component): Document[] {
    return this.#byOwner().get(skill.path) ?? [];
  }

  /** The files that have this name, in any folder. */
  filesNamed(name: string): string[] {
    return this.#byFileName().get(name) ?? [];
  }

  /** Whether a script, a settings file or the like has this name, less its extension. */
  hasOtherFile(name: string): boolean {
    return this.#otherFileNames().has(name);
  }

  readonly #otherFileNames = lazy(() =>
    new Set(this.paths.filter((path) => !MARKDOWN.test(path)).map((path) => basename(path).split(".")[0]!))
  );

  /** Whether a program's source file, other than a test's, has this name. */
  hasProgram(name: string): boolean {
    return PROGRAM_EXTENSIONS.flatMap((extension) => this.filesNamed(`${name}.${extension}`))
      .some((path) => !SAMPLE.test(`/${path}`));
  }

  /** A path without links, from the root; `undefined` where it leads outside. */
  realPathOf(path: string): string | undefined {
    const [root, real] = [this.workspace.at(".").realPath()!, this.workspace.at(path).realPath()];
    return real && isWithin(root, real) ? portablePath(root, real) : undefined;
  }

  /** Whether `owner/name` is this repository, by its git remotes and its manifests. */
  isOwnRepository(slug: string): boolean {
    return this.#addresses().includes(slug.toLowerCase());
  }

  readonly #addresses = lazy((): string =>
    [".git/config", "package.json", ...MANIFESTS].map((path) => orBlocked(() => this.workspace.text(path)))
      .filter((text) => typeof text === "string").join().toLowerCase()
  );

  #classify(path: string): Document | undefined {
    const { catalog } = this.workspace;
    const rooted = `/${path}`;
    const component = this.#components.get(path);
    const isManifest = path === INDEX_FILE || path === CONTRACT_FILE || this.#isHostManifest(rooted);
    const isInstructions = HOSTS.some(({ instructions }) => instructions?.test(rooted));
    const isProse = MARKDOWN.test(path) || (component && path.endsWith(".toml")) ||
      (isInstructions && rooted.endsWith("rules"));
    if (!isManifest && !isProse) return undefined;
    const skill = this.skillHolding(path);
    if (this.isRecord(path)) return undefined;
    if (isManifest) return { path, kind: "manifest" };
    // An index decides which skills there are. Any other is a fixture, or is reported as unlisted.
    const isShipped = (each: Component): boolean =>
      !catalog.isIndexed || each.kind !== "skill" || this.workspace.hasProposal(each.name) ||
      catalog.find(each.name)[0]?.path === each.path;
    const owner = component ?? skill;
    if (owner && (!isShipped(owner) || this.#isSampleSkill(owner))) return { path, kind: "sample", owner };
    if (component) return definitionOf(component);
    if ((!skill && WORKING_PAPER.test(rooted)) || WORK_LOG.test(path)) return { path, kind: "sample", owner };
    if (SAMPLE.test(skill ? `/${path.slice(homeOf(skill).length)}` : rooted)) return { path, kind: "sample", owner };
    if (skill) return { path, kind: "supporting", owner: skill };
    return { path, kind: isInstructions ? "instructions" : "manual" };
  }

  /** Whether a component has been put where no host loads it, so that it keeps no name alive. */
  isShelved(component: Component): boolean {
    const above = homeOf(component).replace(/[^/]+\/?$/, "");
    return this.isRecord(component.path) || this.#isSampleSkill(component) || SHELF.test(`/${above}`);
  }

  /** Whether a `SKILL.md` is test data, or a template that another skill holds. */
  #isSampleSkill(skill: Component): boolean {
    const above = skill.kind === "skill" ? foldersAbove(skill.path)[1] : undefined;
    const holder = above ? this.skillHolding(`${above}-`) : undefined;
    return holder
      ? SAMPLE.test(`/${homeOf(skill).slice(homeOf(holder).length)}`)
      : TEST_DATA.test(`/${above?.replace(/skills\/.*/, "")}`);
  }

  #isHostManifest(rooted: string): boolean {
    if (HOSTS.some(({ hooks }) => hooks?.test(rooted))) return true;
    const manifest = rooted.endsWith(".json") && MANIFESTS.find((each) => rooted.endsWith(`/${each}`));
    // Many other programs have a plugin.json.
    return manifest === "plugin.json"
      ? this.workspace.at(rooted.slice(1).replace(/plugin\.json$/, "skills")).kind === "folder"
      : Boolean(manifest);
  }

  /** Whether a file tells of the past, and is right to keep old names. */
  isRecord(path: string): boolean {
    const [component, skill] = [this.#components.get(path), this.skillHolding(path)];
    const { isRecord } = this.workspace.config;
    if (isRecord) return isRecord(path);
    const owner = component ?? skill;
    if (ARCHIVE_FOLDER.test(owner ? `/${homeOf(owner).replace(/[^/]+\/?$/, "")}` : `/${path}`)) return true;
    if (component || !MARKDOWN.test(path)) return false;
    if (!skill) return LOG_FILE.test(basename(path)) || DATE.test(path) || RECORD_FOLDER.test(`/${path}`);
    const inner = path.slice(homeOf(skill).length);
    return /^change-?log\./i.test(inner) || DATE.test(inner);
  }
}
