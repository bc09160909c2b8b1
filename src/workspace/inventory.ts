import { LIMITS } from "../limits.ts";
import { compareText, splitPrefix } from "../names.ts";
import { basename, isWithin, join, portablePath, posix } from "../system/paths.ts";
import { lazy, lookup, memo } from "../values.ts";
import { declaredName } from "./catalog/declared_name.ts";
import { DiscoveredCatalog } from "./catalog/discovered_catalog.ts";
import { isIgnored } from "./catalog/git_ignore.ts";
import { foldersAbove } from "./catalog/plugins.ts";
import { CONTRACT_FILE } from "./chain_contract.ts";
import { type Component, definitionOf, type Document, homeOf, parentOf } from "./document.ts";
import { isDisabled, isRecordFile, isSampleComponent, isSampleFile, MARKDOWN, type Placed } from "./document_kinds.ts";
import { agentKey, HOSTS, manifestAt, PLUGIN_SETTINGS } from "../hosts/hosts.ts";
import { importsOf } from "./imports.ts";
import { INDEX_FILE, LEFT_OUT, PROPOSALS, SKILL_FILE } from "./layout.ts";
import { ownRepositories } from "./own_repository.ts";
import { definesTasks, type Runner, type TaskFile, taskFileOf } from "./tasks.ts";
import { usagesIn } from "./usages.ts";
import type { Workspace } from "./workspace.ts";

const CALLER =
  /\.(?:[mc]?js|ts|py|rb|sh|bash|ps1)$|\/(?:[Mm]akefile|justfile|package\.json|\.gitlab-ci\.yml|\.pre-commit-config\.yaml|agents\/openai\.yaml|\.github\/workflows\/.*)$/;

/** All that a repository holds: its documents with their kinds and owners, its components, and its other files. */
export class Inventory {
  /** All that is on disk, whatever an index lists. */
  readonly layout: DiscoveredCatalog;
  /** Sorted by path. Records are left out. */
  readonly documents: Document[];
  /** Every file that discovery would see, of any kind. */
  readonly paths: string[];
  readonly #components: Map<string, Component>;
  readonly #byPath: Map<string, Document>;
  readonly #importers: Set<string>;
  /** The files that have a name, in any folder. */
  readonly filesNamed = lookup(() => this.paths, (path) => basename(path));
  readonly agentsNamed = lookup(() => this.components("agent"), (each) => this.namesOf(each)[0]);
  /** The agents that a host takes a name for, by the name's `agentKey`. */
  readonly agentsKeyed = lookup(() => this.components("agent"), ({ name, path }) => {
    const declared = declaredName(this.workspace.files, join(this.workspace.root, path));
    return agentKey(splitPrefix(declared).name || name);
  });
  /** The documents in a skill's folder, by the path of its `SKILL.md`. */
  readonly supportingFilesOf = lookup(() => this.documents, ({ kind, owner }) => kind === "supporting" && owner!.path);
  readonly #storedAs = lookup(() => this.components(), (each) => posix.basename(homeOf(each)));
  readonly #skillsIn = lookup(() => this.components("skill"), ({ path }) => foldersAbove(path)[1]);
  readonly #folderAt = lookup(() => this.layout.tree.folders, ({ prefix }) => prefix);
  readonly #entriesIn = memo((folder: string) => lookup(() => this.workspace.at(folder).entries(), ({ name }) => name));
  readonly #caselessIn = memo((folder: string) =>
    lookup(() => this.workspace.at(folder).entries(), ({ name }) => name.toLowerCase())
  );
  /** The scripts, settings files and the like that have a name, less its extension. */
  readonly otherFilesNamed = lookup(() => this.paths, (path) => !MARKDOWN.test(path) && basename(path).split(".")[0]);
  readonly foldersNamed = lookup(() => this.layout.tree.folders, ({ name }) => name);
  /** An earlier state goes by the present one's, which spares reading all of a commit. */
  readonly usagesOf: ReturnType<typeof usagesIn>;
  readonly submodules = lazy((): string[] =>
    this.workspace.textIfAny(".gitmodules").match(/(?<=^\s*path *= *)\S.*/gm) ?? []
  );
  readonly #repositories = lazy(() => ownRepositories(this.workspace));

  /**
   * For an earlier state, which has no `.git` of its own, `present` is the present one. The `SKILL.md` files in `drafts`
   * count as live skills wherever they lie. Throws `Blocked` past a limit.
   */
  constructor(
    readonly workspace: Workspace,
    private readonly present?: Inventory,
    private readonly drafts: readonly string[] = [],
  ) {
    const { catalog, files, root, isLeftOut } = workspace;
    this.layout = catalog instanceof DiscoveredCatalog ? catalog : DiscoveredCatalog.open(files, root, isLeftOut);
    this.usagesOf = present?.usagesOf ?? usagesIn(workspace, () => this.paths, (path) => !!this.skillHolding(path));
    const { folders, otherFiles, links } = this.layout.tree;
    const outsiders = [...workspace.proposals(), ...drafts.map((path) => workspace.skillAt(path))].map(({ owner }) =>
      owner
    );
    this.#components = new Map(this.layout.components().map((each) => [each.path, each]));
    for (const each of outsiders) if (!this.#components.has(each.path)) this.#components.set(each.path, each);
    this.paths = [
      ...new Set([
        ...folders.flatMap(({ prefix, fileNames }) => fileNames.map((name) => prefix + name)),
        ...otherFiles.filter((path) => !isLeftOut(path)),
        ...outsiders.map(({ path }) => path),
        ...drafts.map(folderOf).filter((folder) => !this.isWalked(folder)).flatMap((folder) => this.#filesIn(folder)),
      ]),
    ].sort(compareText);
    this.#byPath = new Map(this.paths.flatMap((path) => this.#classify(path) ?? []).map((each) => [each.path, each]));
    // A file that has two paths is read once: by its own, unless only the link makes it a loaded file.
    for (const link of links.filter((path) => this.#byPath.has(path))) {
      const real = this.realPathOf(link);
      if (real && this.#byPath.has(real)) this.#byPath.delete(this.#byPath.get(real)!.kind === "manual" ? real : link);
    }
    this.#importers = new Set(this.paths.filter((path) => HOSTS.some(({ importers }) => importers?.test(`/${path}`))));
    for (const path of this.#importers) {
      for (const imported of importsOf(path, workspace.textIfAny(path))) {
        if (this.#byPath.get(imported)?.kind === "manual") {
          this.#byPath.set(imported, { path: imported, kind: "instructions" });
        }
        if (this.#byPath.get(imported)?.kind === "instructions") this.#importers.add(imported);
      }
    }
    this.documents = [...this.#byPath.values()];
  }

  documentAt(path: string): Document | undefined {
    return this.#byPath.get(path);
  }

  /** Whether `@path` in a file brings in another: it is a `CLAUDE.md` or the like, or is itself brought in. */
  takesImports(path: string): boolean {
    return this.#importers.has(path);
  }

  /** The files that define tasks for a runner, or for any. */
  readonly taskFilesOf = memo((runner?: Runner): TaskFile[] =>
    this.paths.filter((path) => definesTasks(path, runner)).map(this.#taskFileAt)
  );

  readonly #taskFileAt = memo((path: string) => taskFileOf(path, this.workspace.textIfAny(path, LIMITS.manifestBytes)));

  /** A script, a workflow or a settings file that is no document, and may still name what the library holds. */
  callerAt(path: string): Document | undefined {
    if (!CALLER.test(`/${path}`) || this.#byPath.has(path) || !this.has(path) || this.isRecord(path)) return undefined;
    const placed = this.#place(path);
    const isLive = placed.owner ? !this.isShelved(placed.owner) : !isSampleFile(placed);
    return isLive && (this.layout.tree.isTracked(path) || !this.isUntracked(path))
      ? { path, kind: "caller", owner: placed.owner }
      : undefined;
  }

  callers(): Document[] {
    return this.paths.flatMap((path) => this.callerAt(path) ?? []);
  }

  /** A document's text, for searching. Throws `Blocked`. */
  textOf({ path }: Pick<Document, "path">): string {
    return this.workspace.text(path, LIMITS.manifestBytes);
  }

  /** Whether it holds nothing that a host would load as a library: no component, instructions, manifest, hook or server. */
  isEmpty(): boolean {
    return this.#components.size === 0 &&
      !this.documents.some(({ kind }) => kind === "manifest" || kind === "instructions");
  }

  /** The component that the file at a path defines. */
  definedAt(path: string): Component | undefined {
    return this.#components.get(path);
  }

  /** The skills, commands and agents on disk, proposals included. */
  components(kind?: Component["kind"]): Component[] {
    return [...this.#components.values()].filter((each) => !kind || each.kind === kind);
  }

  /** Its folder's or file's name, then its frontmatter's. Hosts know an agent by the latter alone. */
  namesOf({ kind, name, path }: Component): string[] {
    const declared = splitPrefix(declaredName(this.workspace.files, join(this.workspace.root, path))).name;
    if (declared === name || !/^[a-z][a-z\d-]*$/.test(declared)) return [name];
    return kind === "agent" ? [declared] : [name, declared];
  }

  /** The skill whose folder, or the command or agent whose file, stands at a path or behind a link there. */
  componentAt(path?: string): Component | undefined {
    if (path === undefined) return undefined;
    const at = (real?: string): Component | undefined =>
      this.#components.get(`${real}/${SKILL_FILE}`) ??
        (real?.endsWith(SKILL_FILE) ? undefined : this.#components.get(real!));
    return at(path) ?? (this.layout.tree.links.length > 0 && this.has(path) ? at(this.realPathOf(path)) : undefined);
  }

  /** The live components whose folder or file has this name, those nearest to a document first. */
  componentsStoredAs(name: string, { path }: Document): Component[] {
    const folders = foldersAbove(path);
    const distance = (each: Component): number => folders.findIndex((folder) => each.path.startsWith(folder));
    return this.#storedAs(name).filter((each) => !this.isShelved(each)).sort((a, b) => distance(a) - distance(b));
  }

  /** The longest beginning of a path that exists, in that letter case. That of the root is `.`. */
  reachedOf(path: string): string {
    const [folder, name] = splitPath(path);
    const reached = this.#reachedFolder(folder);
    return reached === folder ? this.#stepFrom(folder, name) ?? folder : reached;
  }

  readonly #reachedFolder = memo((folder: string): string => {
    let reached = ".";
    for (const name of folder === "." ? [] : folder.split("/")) {
      const next = this.#stepFrom(reached, name);
      if (!next) break;
      reached = next;
    }
    return reached;
  });

  #stepFrom(folder: string, name: string): string | undefined {
    const [entry] = this.#entriesIn(folder)(name);
    const path = entry && (folder === "." ? name : `${folder}/${name}`);
    return entry?.isSymlink && this.workspace.at(path!).isAbsent ? undefined : path;
  }

  /** The path that exists and differs from this one at most in letter case. */
  spellingOf(path: string): string | undefined {
    const [folder, name] = splitPath(path);
    return this.#spelledIn(this.#spelledFolder(folder), name);
  }

  readonly #spelledFolder = memo((folder: string) =>
    folder === "." ? folder : folder.split("/").reduce<string | undefined>((at, name) => this.#spelledIn(at, name), ".")
  );

  #spelledIn(folder: string | undefined, written: string): string | undefined {
    const name = folder && this.#caselessIn(folder)(written.toLowerCase())[0]?.name;
    return name && posix.join(folder, this.#entriesIn(folder)(written)[0]?.name ?? name);
  }

  /** Whether some file's name ends so, after a dot and in any letter case. */
  hasEnding(ending: string): boolean {
    return this.#endings().has(ending.toLowerCase());
  }

  readonly #endings = lazy(() =>
    new Set(this.paths.map((path) => path.slice(path.lastIndexOf(".") + 1).toLowerCase()))
  );

  /** The names of files and folders that have more than Latin letters, digits and `_.@+-`. */
  readonly unusualNames = lazy((): ReadonlySet<string> => {
    const isUnusual = (text: string): boolean => /[^\w./@+-]/.test(text);
    return new Set(this.paths.filter(isUnusual).flatMap((path) => path.split("/").filter(isUnusual)));
  });

  has(path: string): boolean {
    return this.reachedOf(path) === path;
  }

  /** The innermost skill whose folder holds a path. One at the root holds only its references. */
  skillHolding(path: string): Component | undefined {
    const atRoot = /^references?\//.test(path) ? this.#components.get(SKILL_FILE) : undefined;
    return this.#skillAround(folderOf(path)) ?? atRoot;
  }

  readonly #skillAround = memo((folder: string) =>
    foldersAbove(folder).slice(0, -1).map((each) => this.#components.get(each + SKILL_FILE)).find(Boolean)
  );

  /** Whether discovery has entered a folder, with its final slash. */
  isWalked(folder: string): boolean {
    return this.#folderAt(folder).length > 0;
  }

  /** Whether a folder, with its final slash, has a skill's folder in it. */
  holdsSkills(folder: string): boolean {
    return this.#skillsIn(folder).length > 0;
  }

  /** The hosts' folders, such as `.claude/skills/`, that hold less than half of the skills. A manual means its reader's. */
  readonly readersFolders = lazy((): string[] => {
    const all = this.components("skill").length;
    return HOSTS.map(({ skills }) => skills)
      .filter((folder) => folder.startsWith(".") && 2 * this.#skillsIn(folder).length < all);
  });

  /** Whether git ignores a path, so that a build may make what should stand there. The rules are those above `from`. */
  isUntracked(path: string, from = path): boolean {
    return isIgnored(this.#rulesIn(folderOf(from)), path);
  }

  readonly #rulesIn = memo((folder: string) =>
    foldersAbove(folder).map((each) => this.#folderAt(each)[0]?.ignoreRules).find(Boolean)
  );

  /** Whether what a path lacks may be yet to come: made by a build, or fetched as a submodule. */
  isToCome(path: string): boolean {
    const reached = this.reachedOf(path);
    const skill = this.skillHolding(path);
    const isOfIgnoredDraft = this.isDraft(skill) && this.isUntracked(skill!.path);
    return (!isOfIgnoredDraft && this.isUntracked(path)) || /(?:^|\/)(?:node_modules|\.?venv)\//.test(path) ||
      (this.submodules().includes(reached) && this.workspace.at(reached).entries().length === 0);
  }

  /** A path without links, from the root; `undefined` where it leads outside. */
  realPathOf(path: string): string | undefined {
    const [root, real] = [this.workspace.at(".").realPath()!, this.workspace.at(path).realPath()];
    return real && isWithin(root, real) ? portablePath(root, real) : undefined;
  }

  /** Whether the repository's own folder has this name. */
  isNamed(name: string): boolean {
    return basename(this.workspace.root) === name;
  }

  /** Whether `owner/name` is this repository. */
  isOwnRepository(slug: string): boolean {
    return this.#repositories().has(slug.toLowerCase()) || !!this.present?.isOwnRepository(slug);
  }

  knowsOwnRepository(): boolean {
    return this.#repositories().size > 0 || !!this.present?.knowsOwnRepository();
  }

  /** Whether a file tells of the past, and is right to keep old names. */
  isRecord(path: string): boolean {
    const placed = this.#place(path);
    if (this.isDraft(placed.owner) && isRecordFile(this.#place(placed.owner!.path))) return false;
    return this.workspace.config.isRecord?.(path) ?? isRecordFile(placed);
  }

  /** Whether a component lies in an archive, in test data or in a disabled folder, where no host loads it. */
  readonly isShelved = memo((component: Component): boolean =>
    !this.isDraft(component) &&
    (this.isRecord(component.path) || this.#isSample(component) || isDisabled(this.#place(component.path)))
  );

  /** Whether a skill was asked for, and so is live wherever it lies. */
  isDraft(component?: Component): boolean {
    return !!component && this.drafts.includes(component.path);
  }

  /** For a draft that is in no plugin's folder: one of the skills that it would stand among. */
  readonly peerOf = memo((draft?: Component): Component | undefined => {
    if (!this.isDraft(draft) || draft!.plugin?.folder) return undefined;
    const live = this.components("skill").filter((each) =>
      !this.isDraft(each) && !this.isShelved(each) && !each.path.startsWith(PROPOSALS)
    );
    const shelves = [...Map.groupBy(live, parentOf).values()].sort((a, b) => b.length - a.length);
    return shelves[0]?.[0];
  });

  #filesIn(folder: string): string[] {
    return this.workspace.at(folder).entries().filter(({ name }) => !LEFT_OUT.includes(name))
      .flatMap(({ name, isDirectory }) => isDirectory ? this.#filesIn(`${folder}${name}/`) : folder + name);
  }

  /** Whether a file of any kind is part of a template, of test data or of what is shelved. */
  isInSample(path: string): boolean {
    const placed = this.#place(path);
    const { owner } = placed;
    return this.isRecord(path) || (!!owner && this.isShelved(owner)) || (owner?.path !== path && isSampleFile(placed));
  }

  #place(path: string): Placed {
    const pluginFolder = this.#pluginFolderAround(folderOf(path));
    return { path, owner: this.#components.get(path) ?? this.skillHolding(path), pluginFolder };
  }

  readonly #pluginFolderAround = memo((folder: string) =>
    foldersAbove(folder).find((each) => this.layout.plugins().isPluginFolder(each))
  );

  #isSample(component: Component): boolean {
    const parent = foldersAbove(component.path)[component.kind === "skill" ? 1 : 0];
    return isSampleComponent(this.#place(component.path), parent ? this.skillHolding(`${parent}-`) : undefined);
  }

  #classify(path: string): Document | undefined {
    const { catalog } = this.workspace;
    const rooted = `/${path}`;
    const component = this.#components.get(path);
    const isManifest = path === INDEX_FILE || path === CONTRACT_FILE || this.#isHostManifest(path);
    const isInstructions = HOSTS.some(({ instructions }) => instructions?.test(rooted));
    const isProse = MARKDOWN.test(path) || (component && path.endsWith(".toml")) ||
      (isInstructions && rooted.endsWith("rules"));
    if ((!isManifest && !isProse) || this.isRecord(path)) return undefined;
    const placed = this.#place(path);
    const { owner } = placed;
    if (isManifest) return { path, kind: "manifest" };
    // An index decides which skills there are. Any other is a fixture, or is reported as unlisted.
    const isUnlisted = catalog.isIndexed && owner?.kind === "skill" && !this.workspace.hasProposal(owner.name) &&
      catalog.find(owner.name)[0]?.path !== owner.path;
    if (!this.isDraft(owner) && (isUnlisted || (owner && this.#isSample(owner)))) {
      return { path, kind: "sample", owner };
    }
    if (component) return definitionOf(component);
    if (isSampleFile(placed)) return { path, kind: "sample", owner };
    return owner ? { path, kind: "supporting", owner } : { path, kind: isInstructions ? "instructions" : "manual" };
  }

  #isHostManifest(path: string): boolean {
    if (!/\.jsonc?$/.test(path)) return false;
    const isSettings = HOSTS.some(({ settings }) => settings?.test(`/${path}`)) || PLUGIN_SETTINGS.test(path);
    if (isSettings || this.layout.plugins().settingsFiles.has(path)) return true;
    const top = manifestAt(path)?.top;
    // Many other programs have a plugin.json.
    return path === `${top}plugin.json` ? this.workspace.at(`${top}skills`).kind === "folder" : top !== undefined;
  }
}

/** A path's folder, which is `.` at the root, and its last segment. */
function splitPath(path: string): [folder: string, name: string] {
  const slash = path.lastIndexOf("/");
  return slash < 0 ? [".", path] : [path.slice(0, slash), path.slice(slash + 1)];
}

/** With its final slash; empty at the root. */
function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}
