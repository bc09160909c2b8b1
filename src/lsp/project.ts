import { Blocked } from "../blocked.ts";
import type { Linter } from "../linter/linter.ts";
import { LintSession, NoSkills } from "../linter/session.ts";
import { settle } from "../linter/settle.ts";
import { lineOf } from "../markdown/location.ts";
import type { Baseline } from "../rules/baseline.ts";
import { blockedProblem, type Problem } from "../rules/problem.ts";
import { FileCache } from "../system/file_cache.ts";
import { asTracked } from "../system/git/checkout.ts";
import { join } from "../system/paths.ts";
import { rerun } from "../system/rerun.ts";
import type { System } from "../system/system.ts";
import type { Document } from "../workspace/document.ts";
import { findGitRoot } from "../workspace/root.ts";
import type { WorkspaceOptions } from "../workspace/workspace.ts";
import { Pass } from "./pass.ts";

/** What a project needs of the editor. Paths are from the root. */
export interface Editor {
  openPaths(): string[];
  show(path: string, problems: Problem[]): void;
  log(message: string): void;
}

/** A pass over the whole repository waits until typing has paused for this long. */
const PAUSE_MS = 150;
/** The longest that a pass keeps a keystroke waiting, as far as its steps allow. */
const SLICE_MS = 8;

const sleep = (ms: number): Promise<void> => new Promise((done) => setTimeout(done, ms));
const asShown = (problems: Problem[]): string =>
  JSON.stringify(problems, (key, value) => key === "reference" ? undefined : value);

/** Keeps one repository's problems up to date: a typed file's at once, and all others in the pauses. */
export class Project {
  readonly files: FileCache;
  /** Absent while the repository has nothing that a host loads, or cannot be read. */
  linter: Linter | undefined;
  readonly #session: LintSession;
  readonly #within = new Map<string, Problem[]>();
  #between = new Map<string, Problem[]>();
  readonly #shown = new Map<string, Problem[]>();
  readonly #stop = new AbortController();
  readonly #opened = Promise.withResolvers<void>();
  #baseline: Baseline | undefined;
  #typedAt = 0;
  #yieldAt = 0;

  constructor(system: System, readonly root: string, options: WorkspaceOptions, private readonly editor: Editor) {
    this.files = new FileCache(asTracked(system, findGitRoot(new FileCache(system), root)));
    this.#session = new LintSession(this.files, root, { ...options, hints: true });
    this.#follow();
  }

  /** The rules and the catalog, once the repository has been looked at. */
  async ready(): Promise<Linter | undefined> {
    await this.#opened.promise;
    return this.linter;
  }

  problemsAt(path: string): Problem[] {
    return this.#shown.get(path) ?? [];
  }

  /** Takes in a file's new text, and shows its problems against the catalog as it last was. */
  changed(path: string): void {
    const document = this.linter?.inventory.documentAt(path);
    this.files.forgetPath(join(this.root, path));
    if (!document) return;
    this.#typedAt = performance.now();
    this.linter!.forget(document);
    this.#lint(document);
    this.#show(path, true);
  }

  close(): void {
    this.#stop.abort();
    for (const path of this.#shown.keys()) this.editor.show(path, []);
  }

  async #follow(): Promise<void> {
    let last: Pass | undefined;
    const pass = async (): Promise<void> => {
      const next = new Pass(this.files);
      try {
        await this.#pass(next, last);
        last = next;
      } catch (error) {
        last = undefined;
        this.#giveUp(error as Error);
      }
      next.end();
      this.#opened.resolve();
    };
    const openFiles = () => this.editor.openPaths().map((path) => this.files.at(join(this.root, path)));
    for await (const _ of rerun(this.files, pass, openFiles, this.#stop.signal));
  }

  async #pass(pass: Pass, last?: Pass): Promise<void> {
    await this.#breathe();
    const linter = await this.#session.open();
    const { inventory } = linter;
    this.#baseline = await this.#session.baselineOf(inventory.workspace);
    this.linter = linter;
    const open = this.editor.openPaths().flatMap((path) => inventory.documentAt(path) ?? []);
    for (const document of open) {
      this.#lint(document);
      this.#show(document.path, !this.#shown.has(document.path));
    }
    this.#opened.resolve();
    for (const document of pass.after(last, linter)) {
      await this.#breathe();
      pass.watch(document, () => this.#lint(document));
    }
    const between = [];
    for (const step of linter.stepsBetween()) {
      await this.#breathe();
      between.push(step());
    }
    this.#between = Map.groupBy(between.flat(), ({ path }) => path!);
    for (const path of this.#within.keys()) if (!inventory.documentAt(path)) this.#within.delete(path);
    const troubled = [...this.#within.values()].flat().map(({ path }) => path!);
    for (const path of new Set([...this.#shown.keys(), ...troubled, ...this.#between.keys()])) {
      await this.#breathe();
      this.#show(path);
    }
  }

  /** Lets waiting messages be answered, and holds the pass back while someone types. */
  async #breathe(): Promise<void> {
    if (performance.now() < this.#yieldAt) return;
    do await sleep(Math.max(0, this.#typedAt + PAUSE_MS - performance.now())); while (
      performance.now() < this.#typedAt + PAUSE_MS
    );
    this.#stop.signal.throwIfAborted();
    this.#yieldAt = performance.now() + SLICE_MS;
  }

  #lint(document: Document): void {
    const problems = this.linter!.problemsIn(document);
    if (problems.length > 0) this.#within.set(document.path, problems);
    else this.#within.delete(document.path);
  }

  #show(path: string, isForced = false): void {
    // A conflict may stand in another file of its skill, and is found with the `SKILL.md`.
    const sources = new Set([path, this.linter?.inventory.documentAt(path)?.owner?.path ?? path]);
    const within = [...sources].flatMap((source) => this.#within.get(source) ?? []).filter((each) =>
      each.path === path
    );
    const found = [...within, ...this.#between.get(path) ?? []];
    for (const problem of found) problem.isBaselined = undefined;
    this.#baseline?.mark(found);
    const problems = this.linter ? settle(found, this.linter.inventory).filter((each) => !each.isBaselined) : found;
    const isSame = asShown(problems) === asShown(this.problemsAt(path));
    if (problems.length > 0 || isForced) this.#shown.set(path, problems);
    else if (!isSame) this.#shown.delete(path);
    if (!isSame || isForced) this.editor.show(path, problems);
  }

  /** A broken index or configuration is shown in its file, since no other is checked until that is mended. */
  #giveUp(error: Error): void {
    if (this.#stop.signal.aborted) return;
    const culprit = error instanceof Blocked ? error.culprit : undefined;
    this.linter = undefined;
    this.#within.clear();
    this.#between = new Map(
      culprit
        ? [[culprit, [{ ...blockedProblem(error as Blocked), ...lineOf(culprit, (error as Blocked).line ?? 1) }]]]
        : [],
    );
    if (!culprit && !(error instanceof NoSkills)) this.editor.log(`${this.root} cannot be checked: ${error.message}`);
    for (const path of new Set([...this.#shown.keys(), ...this.#between.keys()])) this.#show(path);
  }
}
