import { blaming, Blocked, unlessBlocked } from "../blocked.ts";
import { Changes } from "../changes/changes.ts";
import { EVERYTHING, reachOf } from "../changes/reach.ts";
import type { ChangeSummary } from "../changes/summary.ts";
import { History, timelineOf } from "../history/history.ts";
import type { Timeline } from "../history/timeline.ts";
import { ReferenceIndex } from "../references/index.ts";
import { ProseCache } from "../references/prose_cache.ts";
import { readingAhead } from "../references/read_ahead.ts";
import { isDead, isOfName } from "../references/reference.ts";
import { Baseline } from "../rules/baseline.ts";
import type { Problem } from "../rules/problem.ts";
import { FileCache } from "../system/file_cache.ts";
import { MemorySystem } from "../system/memory.ts";
import { plural } from "../values.ts";
import { wrongCaseAdvice } from "../workspace/catalog/catalog.ts";
import { type Document, hasProse } from "../workspace/document.ts";
import { Inventory } from "../workspace/inventory.ts";
import { CONFIG_FILE } from "../workspace/layout.ts";
import { Workspace, type WorkspaceOptions } from "../workspace/workspace.ts";
import { Linter } from "./linter.ts";
import { type Operands, placesOf, Scope, skillsAt } from "./scope.ts";
import { settle, vetRules } from "./settle.ts";
import { isWorkingNote } from "./severity.ts";
import { newAmong, plainErrorsIn } from "./since.ts";

/** How to lint. */
export interface LintOptions extends WorkspaceOptions {
  removed?: readonly string[];
  noExemptions?: boolean;
  /** Gives the hints too. */
  hints?: boolean;
  /** Reports only on these, and on the manifests that load them. */
  only?: Operands;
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
  /** Whether every problem of the repository was looked for. */
  isWhole: boolean;
  /** Absent where there is none to read. */
  history?: History;
  /** What the base or the history could not show. */
  notices: string[];
  /** How many references to names that the library lacks were spared. With a base, only changed documents count. */
  exempt: number;
}

/** Thrown where there is nothing to lint. */
export class NoSkills extends Blocked {}

/** Lints a repository, again and again if need be. It reads anew only what has changed. */
export class LintSession {
  #prose: ProseCache | undefined;
  #timeline: Timeline | undefined;
  #scope: Scope | undefined;
  #reach = EVERYTHING;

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
    const places = options.only && placesOf(options.only, workspace);
    const inventory = new Inventory(workspace, undefined, places && skillsAt(places, workspace));
    const scope = this.#scope = places && new Scope(places, inventory);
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
    this.#timeline = timelineOf(files, root, this.#timeline);
    const past = { removed, changes, history: this.#timeline && new History(this.#timeline, inventory) };
    // What was a skill is read as it was then, when the catalog had its name.
    const assumed = new Set([...names].filter((name) => removed.has(name) || before!.layout.names.has(name)));
    this.#prose ??= new ProseCache(workspace, { noExemptions: options.noExemptions }, true);
    this.#prose.update(workspace, assumed);
    const reach = this.#reach = changes && !options.readsAll && !options.base!.system.gaps?.[0]
      ? reachOf({ ...changes.differences, names: [...changes.differences.names, ...names] }, [before, inventory])
      : EVERYTHING;
    const inFocus = (document: Document): boolean => (scope?.holds(document.path) ?? true) && reach.holds(document);
    return new Linter(new ReferenceIndex(this.#prose, inventory, past), inFocus, options.hints);
  }

  /** Throws `Blocked`. */
  async run(
    onProgress?: (done: number, total: number) => void,
    workerModule?: string,
  ): Promise<LintRun> {
    const linter = await this.open();
    const { index: { prose, past }, inventory } = linter;
    const [{ changes, history }, scope] = [past!, this.#scope];
    const baseline = await this.baselineOf(prose.workspace);
    const documents = inventory.documents.filter(linter.inFocus);
    const found = new Map<Document, Problem[]>();
    // A worker cannot see a base.
    const shared = readingAhead(prose, documents, changes ? undefined : workerModule, {
      ...this.options,
      baseline: "none",
    });
    for await (const [document, note] of shared) {
      onProgress?.(found.size, documents.length);
      if (note?.isWorthReading !== undefined) linter.worthReading.set(document.path, note.isWorthReading);
      if (note?.isHistoryPartial && history) history.timeline.isPartial = true;
      found.set(document, note?.isSound ? [] : linter.problemsIn(document));
    }
    const callers = changes?.hasLosses ? inventory.callers().filter(linter.inFocus) : [];
    const all = [
      ...documents.flatMap((document) => found.get(document)!),
      ...callers.flatMap((caller) => linter.problemsIn(caller)),
      ...linter.stepsBetween().flatMap((step) => step()),
      ...changes?.hasLosses ? plainErrorsIn(documents, linter) : [],
    ].filter(({ path }) => scope?.holds(path!) ?? true);
    baseline?.mark(all);
    const settled = settle(all, inventory);
    const { problems, summary } = changes
      ? newAmong(settled, linter, changes, this.#reach)
      : { problems: settled, summary: undefined };
    const base = this.options.base?.system;
    if (base?.gaps?.[0] && settled.some(({ reference }) => reference && isOfName(reference) && isDead(reference))) {
      throw new Blocked(
        base.gaps[0],
        "Names that lead nowhere now may have been its skills. Fetch it, or run lint without --since.",
      );
    }
    const exempt = documents.filter((each) => hasProse(each) && !isWorkingNote(each))
      .filter(({ path }) => changes?.differences.documents.has(path) ?? true)
      .flatMap((document) =>
        unlessBlocked(() => linter.isWorthReading(document) ? prose.referencesIn(document) : []) ?? []
      )
      .filter(({ exemption, target }) => exemption && target.kind !== "component");
    return {
      workspace: prose.workspace,
      inventory,
      baseline,
      problems: problems.filter(({ severity }) => severity !== "hint" || this.options.hints),
      history,
      changes: summary,
      files: inventory.documents.filter(({ path }) => scope?.holds(path) ?? true).length,
      isWhole: !scope && !changes,
      notices: [...scope?.notices ?? [], ...base?.notices ?? [], ...noticesOn(history, problems)],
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

/** Says so, if history might have shown a lesser problem to be an error. */
function noticesOn(history: History | undefined, problems: Problem[]): string[] {
  const count =
    problems.filter(({ severity, evidence, reference, isBaselined }) =>
      severity === "warning" && evidence === "inferred" && reference?.target.kind === "nothing" && !isBaselined
    ).length;
  if (count === 0 || (history && !history.timeline.isPartial)) return [];
  const [lack, remedy] = history
    ? ["only part of git's history is at hand", " In a shallow clone, fetch the rest."]
    : ["there is no git history", ""];
  return [`${lack}, so ${plural(count, "warning")} could not be held against it.${remedy}`];
}
