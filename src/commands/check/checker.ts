import { ProseCache } from "../../references/prose_cache.ts";
import { Blocked } from "../../blocked.ts";
import { bareName, compareText } from "../../names.ts";
import { blockedProblem, passedOverProblem } from "../../rules/problem.ts";
import type { FileCache } from "../../system/file_cache.ts";
import { dirname, join, resolve } from "../../system/paths.ts";
import { asPrinted } from "../../workspace/catalog/catalog.ts";
import type { Document } from "../../workspace/document.ts";
import { defaultRoot, locateSubject, type SubjectInput } from "../../workspace/subject.ts";
import { Workspace } from "../../workspace/workspace.ts";
import type { Baseline } from "../../rules/baseline.ts";
import { judge } from "./judge.ts";
import type { Outcome } from "./verdict.ts";

/** The options of `check`, named as its flags are. */
export interface CheckOptions {
  root?: string;
  /** The folder that relative paths start from. The default is the working directory. */
  cwd?: string;
  discover?: boolean;
  /** Further folders of skills, as `--catalog` gives them. */
  catalogs?: readonly string[];
  explain?: boolean;
  removed?: readonly string[];
  noExemptions?: boolean;
  baseline?: string;
  hash?: boolean;
}

/** What to check. Anything but exactly one input is `blocked`. */
export type Input = SubjectInput | { kind: "all" };

/** The outcomes of one run, and the root that their subjects start from. */
export interface Run {
  root: string;
  outcomes: Outcome[];
}

/** Checks what some inputs name. It never throws on bad input: that is a `blocked` verdict. */
export class Checker {
  #prose: ProseCache | undefined;

  /** One that `isLive` is run again after changes, and reads only what they touch. */
  constructor(
    private readonly files: FileCache,
    private readonly inputs: Input[],
    private readonly options: CheckOptions,
    private readonly isLive = false,
  ) {}

  async run(onProgress?: (done: number, total: number) => void, workerModule?: string): Promise<Run> {
    const { files, inputs, options } = this;
    const cwd = options.cwd ?? Deno.cwd();
    const input = inputs[0]?.kind === "all" ? undefined : inputs[0];
    const root = options.root === undefined ? defaultRoot(files, cwd, input) : resolve(cwd, options.root);
    try {
      const fault = faultOfInputs(inputs);
      if (fault) throw new Blocked(fault, "Give one skill's name or path, or --all. See skill-composition --help.");
      const workspace = await Workspace.open(files, root, {
        catalog: options.discover ? "discover" : "index",
        otherCatalogs: options.catalogs?.map((folder) => resolve(cwd, folder)),
      });
      const prose = this.#proseOf(workspace);
      const baseline = options.baseline === undefined ? undefined : await readBaseline(files, cwd, options.baseline);
      if (input) {
        const outcome = await this.#check(prose, workspace.skillAt(locateSubject(workspace, cwd, input)), baseline);
        return { root, outcomes: [withFaults(outcome, workspace)] };
      }
      const subjects = [...workspace.proposals(), ...workspace.skills()];
      const outcomes = [...workspace.faults(), ...workspace.gaps()].map(({ path, message }) =>
        refusal(new Blocked(message), workspace, path)
      );
      if (subjects.length + outcomes.length === 0) {
        throw new Blocked("There is no SKILL.md under the root to check. Check --root.");
      }
      const { readingAhead } = await import("../../references/read_ahead.ts");
      let done = 0;
      for await (const [subject] of readingAhead(prose, subjects, workerModule)) {
        onProgress?.(done++, subjects.length);
        outcomes.push(await this.#check(prose, subject, baseline));
      }
      return { root, outcomes: outcomes.sort((a, b) => compareText(a.verdict.subject!, b.verdict.subject!)) };
    } catch (error) {
      if (!(error instanceof Blocked)) throw error;
      return { root, outcomes: [refusal(error)] };
    }
  }

  #proseOf(workspace: Workspace): ProseCache {
    const { explain, noExemptions } = this.options;
    const removed = new Set(this.options.removed?.map((name) => bareName(name)));
    if (this.isLive && this.#prose) this.#prose.update(workspace);
    else this.#prose = new ProseCache(workspace, { removed, explain, noExemptions }, this.isLive);
    return this.#prose;
  }

  async #check(prose: ProseCache, subject: Document, baseline?: Baseline): Promise<Outcome> {
    const { workspace } = prose;
    try {
      const outcome = judge(prose, subject, baseline);
      if (this.options.hash) {
        const { packageHash } = await import("./package_hash.ts");
        outcome.verdict.content_sha256 = await packageHash(this.files, dirname(join(workspace.root, subject.path)));
      }
      return outcome;
    } catch (error) {
      if (!(error instanceof Blocked)) throw error;
      return refusal(error, workspace, subject.path);
    }
  }
}

/** What is wrong with the inputs, unless they are exactly one. */
export function faultOfInputs(inputs: Input[]): string | undefined {
  if (inputs.length === 0) return "No subject was given.";
  if (inputs.length > 1) return `${inputs.length} subjects were given, and check takes exactly one.`;
  return inputs[0]!.kind !== "all" && inputs[0]!.value.trim() === "" ? "The subject is empty." : undefined;
}

/** The outcome where no judgement is possible. */
export function refusal(cause: Blocked, workspace?: Workspace, subject?: string): Outcome {
  const catalog = workspace && !workspace.catalog.isIndexed ? "discovered" : undefined;
  return {
    verdict: { subject, verdict: "blocked", catalog, missing: cause.sentences },
    problems: [blockedProblem(cause, subject)],
  };
}

/** Under `--all`, each such file has a verdict of its own. */
function withFaults({ verdict, problems }: Outcome, workspace: Workspace): Outcome {
  const faults = workspace.faults();
  if (verdict.verdict === "blocked") return { verdict, problems };
  return {
    verdict: { ...verdict, passed_over: asPrinted(faults) },
    problems: [...problems, ...faults.map(passedOverProblem)],
  };
}

async function readBaseline(files: FileCache, cwd: string, path: string): Promise<Baseline> {
  return (await import("../../rules/baseline.ts")).Baseline.read(files, cwd, path, "check --all");
}
