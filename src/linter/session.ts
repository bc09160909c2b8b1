import { blaming, Blocked, unlessBlocked } from "../blocked.ts";
import { Changes } from "../changes/changes.ts";
import { reachOf } from "../changes/reach.ts";
import { type ChangeSummary, summarize } from "../changes/summary.ts";
import type { SkillNode } from "../graph/skill_graph.ts";
import { ReferenceIndex } from "../references/index.ts";
import { ProseCache } from "../references/prose_cache.ts";
import { readingAhead } from "../references/read_ahead.ts";
import { Baseline } from "../rules/baseline.ts";
import type { Problem } from "../rules/problem.ts";
import { FileCache } from "../system/file_cache.ts";
import { MemorySystem } from "../system/memory.ts";
import { wrongCaseAdvice } from "../workspace/catalog/catalog.ts";
import type { Component, Document } from "../workspace/document.ts";
import { Inventory } from "../workspace/inventory.ts";
import { CONFIG_FILE } from "../workspace/layout.ts";
import { Workspace, type WorkspaceOptions } from "../workspace/workspace.ts";
import { Linter } from "./linter.ts";
import { Novelty } from "./novelty.ts";
import { settle, vetRules } from "./settle.ts";

/** How to lint. */
export interface LintOptions extends WorkspaceOptions {
  removed?: readonly string[];
  noExemptions?: boolean;
  /** The earlier state of the same root. */
  base?: FileCache;
  /** What stands in for the configuration's baseline. It is read anew for each run. */
  baseline?: (() => Baseline) | "none";
  /** Reads also the documents that a change cannot bear on, for tests of that shortcut. */
  readsAll?: boolean;
}

/** What one run found. */
export interface LintRun {
  workspace: Workspace;
  inventory: Inventory;
  baseline?: Baseline;
  problems: Problem[];
  changes?: ChangeSummary;
  files: number;
  /** What the base could not show. */
  notices: string[];
  /** How many references to names that the library lacks were spared. With a base, only changed documents count. */
  exempt: number;
}

/** Thrown where there is nothing to lint. */
export class NoSkills extends Blocked {}

/** Lints a repository, again and again if need be. It reads anew only what has changed. */
export class LintSession {
  #prose: ProseCache | undefined;

  constructor(
    private readonly files: FileCache,
    private readonly root: string,
    private readonly options: LintOptions,
  ) {}

  /** The rules, ready to run on the files as they are now. Throws `Blocked`. */
  async open(): Promise<Linter> {
    const { files, root, options } = this;
    const workspace = await Workspace.open(files, root, options);
    await blaming(CONFIG_FILE, () => vetRules(workspace.config));
    const inventory = new Inventory(workspace);
    const before = options.base && new Inventory(await this.#openBase(options.base, workspace), inventory);
    const changes = before && new Changes(before, inventory);
    // Once a session has seen a library, deleting its last skill leaves lines that name it.
    if (!this.#prose && inventory.isEmpty() && (before?.isEmpty() ?? true)) {
      const faults = workspace.faults().map(({ message }) => message);
      const misnamed = inventory.paths.filter((path) => /(?:^|\/)skill\.md$/i.test(path)).slice(0, 1).map(
        wrongCaseAdvice,
      );
      throw new NoSkills(`There is no SKILL.md under ${root}. Check --root.`, ...misnamed, ...faults);
    }
    const removed = new Set(options.removed);
    const names = new Set([...changes?.names ?? [], ...removed]);
    const past = (changes || removed.size > 0)
      ? {
        names,
        removed,
        isRenamed: (each: Component) => !!changes?.isRenamed(each),
        siteOf: (each: Document) => changes?.siteOf(each),
      }
      : undefined;
    // What was a skill is read as it was then, when the catalog had its name.
    const assumed = new Set([...names].filter((name) => removed.has(name) || before!.layout.names.has(name)));
    this.#prose ??= new ProseCache(workspace, { noExemptions: options.noExemptions }, true);
    this.#prose.update(workspace, assumed);
    const inFocus = changes && !options.readsAll
      ? reachOf({ ...changes.differences, names: [...changes.differences.names, ...names] }, [before, inventory])
      : undefined;
    return new Linter(new ReferenceIndex(this.#prose, inventory, past), changes, inFocus);
  }

  /** Throws `Blocked`. */
  async run(
    onProgress?: (done: number, total: number) => void,
    workerModule?: string,
  ): Promise<LintRun> {
    const linter = await this.open();
    const { index: { prose }, inventory, changes } = linter;
    const baseline = await this.baselineOf(prose.workspace);
    const documents = inventory.documents.filter(linter.inFocus);
    const found = new Map<Document, Problem[]>();
    for await (const document of readingAhead(prose, documents, workerModule)) {
      onProgress?.(found.size, documents.length);
      found.set(document, linter.problemsIn(document));
    }
    const callers = changes?.hasLosses ? inventory.callers().filter(linter.inFocus) : [];
    let problems = [
      ...documents.flatMap((document) => found.get(document)!),
      ...callers.flatMap((caller) => linter.problemsIn(caller)),
      ...linter.stepsBetween().flatMap((step) => step()),
    ];
    let summary: ChangeSummary | undefined;
    if (changes) {
      const index = new ReferenceIndex(prose.fork(changes.before.workspace), changes.before);
      const basePicking = (isPicked: (node: SkillNode) => boolean): Linter =>
        new Linter(index, undefined, ({ path }) => {
          const node = linter.graph.nodeAt(changes.moves.pathNow(path));
          return !node || isPicked(node);
        });
      // The base must know of all the skills that the rules have looked at, or an old problem would seem new.
      const base = basePicking(({ path }) => linter.graph.hasRead(path));
      problems = new Novelty(base, linter).among(problems);
      summary = summarize(changes, basePicking(linter.inFocus).graph, linter.graph);
    }
    baseline?.mark(problems);
    const exempt = documents.filter(({ kind }) => kind !== "manifest" && kind !== "sample")
      .filter(({ path }) => changes?.differences.documents.has(path) ?? true)
      .flatMap((document) => unlessBlocked(() => prose.referencesIn(document)) ?? [])
      .filter(({ exemption, target }) => exemption && target.kind !== "component");
    return {
      workspace: prose.workspace,
      inventory,
      baseline,
      problems: settle(problems, inventory),
      changes: summary,
      files: inventory.documents.length,
      notices: this.options.base?.system.notices ?? [],
      exempt: exempt.length,
    };
  }

  /** Throws `Blocked`. */
  async baselineOf(workspace: Workspace): Promise<Baseline | undefined> {
    const { baseline } = this.options;
    if (baseline) return baseline === "none" ? undefined : baseline();
    return await blaming(CONFIG_FILE, () => Baseline.configuredIn(workspace));
  }

  /** A base whose index or configuration was broken is discovered, under the present configuration. */
  async #openBase(base: FileCache, { config }: Workspace): Promise<Workspace> {
    const { root, options } = this;
    const otherCatalogs = options.otherCatalogs;
    return await Workspace.open(base, root, options).catch((error) => {
      if (!(error instanceof Blocked)) throw error;
      return Workspace.open(base.at(root).kind === "folder" ? base : new FileCache(new MemorySystem(root)), root, {
        catalog: "discover",
        otherCatalogs,
        config,
      });
    });
  }
}
