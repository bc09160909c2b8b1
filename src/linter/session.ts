import { Analysis } from "../analysis/analysis.ts";
import { Changes } from "../analysis/changes.ts";
import { readingAhead } from "../analysis/read_ahead.ts";
import { isDead } from "../analysis/references.ts";
import { Blocked, orBlocked } from "../blocked.ts";
import type { Baseline } from "../rules/baseline.ts";
import type { Problem } from "../rules/problem.ts";
import type { FileCache } from "../system/file_cache.ts";
import { wrongCaseAdvice } from "../workspace/catalog/catalog.ts";
import { Inventory } from "../workspace/inventory.ts";
import { Workspace, type WorkspaceOptions } from "../workspace/workspace.ts";
import { Linter } from "./linter.ts";
import { settle, vetRules } from "./settle.ts";
import { type ChangeSummary, newProblems, summarize } from "./since.ts";

/** How to lint. */
export interface LintOptions extends WorkspaceOptions {
  removed?: readonly string[];
  noExemptions?: boolean;
  /** The earlier state of the same root. */
  base?: FileCache;
}

/** What one run found. */
export interface LintRun {
  workspace: Workspace;
  problems: Problem[];
  changes?: ChangeSummary;
  files: number;
  /** How many references to names that the library lacks were spared. */
  exempt: number;
}

/** Thrown where there is nothing to lint. */
export class NoSkills extends Blocked {}

/** Lints a repository, again and again if need be. It reads anew only what has changed. */
export class LintSession {
  #analysis: Analysis | undefined;

  constructor(
    private readonly files: FileCache,
    private readonly root: string,
    private readonly options: LintOptions,
  ) {}

  /** The rules, ready to run on the files as they are now. Throws `Blocked`. */
  async open(): Promise<{ linter: Linter; changes?: Changes }> {
    const { files, root, options } = this;
    const workspace = await Workspace.open(files, root, options);
    vetRules(workspace.config);
    this.#analysis?.update(workspace);
    this.#analysis ??= new Analysis(workspace, { noExemptions: options.noExemptions }, true);
    const inventory = new Inventory(workspace);
    const before = options.base && await this.#openBase(options.base);
    const changes = before && new Changes(before, inventory);
    if (inventory.components().length + (before?.components().length ?? 0) === 0) {
      const faults = workspace.faults().map(({ message }) => message);
      const misnamed = inventory.paths.filter((path) => /(?:^|\/)skill\.md$/i.test(path)).slice(0, 1).map(
        wrongCaseAdvice,
      );
      throw new NoSkills(`There is no SKILL.md under ${root}. Check --root.`, ...misnamed, ...faults);
    }
    return { linter: new Linter(this.#analysis, inventory, { changes, removed: options.removed }), changes };
  }

  /** Throws `Blocked`. */
  async run(
    baseline?: Baseline,
    onProgress?: (done: number, total: number) => void,
    workerModule?: string,
  ): Promise<LintRun> {
    const { linter, changes } = await this.open();
    const { analysis, inventory } = linter;
    const { documents } = inventory;
    const found: Problem[][] = [];
    for await (const document of readingAhead(analysis, documents, workerModule)) {
      onProgress?.(found.length, documents.length);
      found.push(linter.problemsIn(document));
    }
    let problems = found.flat().concat(linter.problemsBetween());
    let summary: ChangeSummary | undefined;
    if (changes) {
      const base = new Linter(analysis.fork(changes.before.workspace), changes.before);
      problems = newProblems(problems, base, changes);
      summary = summarize(changes, base.graph, linter.graph);
    }
    for (const problem of problems) problem.isBaselined = baseline?.holds(problem.path!, problem.code, problem.target);
    const exempt = documents.filter(({ kind }) => kind !== "manifest" && kind !== "sample").flatMap((document) => {
      const references = orBlocked(() => analysis.referencesIn(document));
      return references instanceof Blocked
        ? []
        : references.filter((each) => each.exemption && isDead({ ...each, exemption: undefined }));
    });
    return {
      workspace: analysis.workspace,
      problems: settle(problems, inventory),
      changes: summary,
      files: documents.length,
      exempt: exempt.length,
    };
  }

  /** A base whose index or configuration was broken is discovered, under the present configuration. */
  async #openBase(base: FileCache): Promise<Inventory> {
    const { root, options } = this;
    const otherCatalogs = options.otherCatalogs;
    const workspace = await Workspace.open(base, root, options).catch((error) => {
      if (!(error instanceof Blocked)) throw error;
      return Workspace.open(base, root, {
        catalog: "discover",
        otherCatalogs,
        config: this.#analysis!.workspace.config,
      });
    });
    return new Inventory(workspace);
  }
}
