import { Blocked } from "../blocked.ts";
import { dirname, join, resolve } from "../deps/path.ts";
import { Files } from "../library/files.ts";
import { Library } from "../library/library.ts";

import { readSkill } from "../library/read_skill.ts";
import { defaultRoot, locateSubject, type SubjectInput } from "../library/subject.ts";
import { LIMITS } from "../limits.ts";
import { compareText, splitPrefix } from "../names.ts";
import type { Baseline } from "./baseline.ts";
import { judge } from "./judge.ts";
import type { Refusal, Verdict } from "./verdict.ts";

/** The options of `check`, named as its flags are. */
export interface CheckOptions {
  root?: string;
  /** The folder that relative paths start from. The default is the working directory. */
  cwd?: string;
  discover?: boolean;
  explain?: boolean;
  removed?: readonly string[];
  noExemptions?: boolean;
  baseline?: string;
  hash?: boolean;
}

/** What to check. Anything but exactly one input is `blocked`. */
export type Input = SubjectInput | { kind: "all" };

/** The verdicts of one run, and the root that their subjects start from. */
export interface Run {
  root: string;
  verdicts: Verdict[];
}

/** Ways for a caller to take part in a run. */
export interface Hooks {
  onProgress?(done: number, total: number): void;
  /** May answer from an earlier run that had the same `context`. */
  reuse?(path: string, context: () => string, compute: () => Promise<Verdict>): Promise<Verdict>;
}

/** Checks what the inputs name. It never throws on bad input: that is a `blocked` verdict. */
export async function runCheck(
  inputs: Input[],
  options: CheckOptions,
  files = new Files(),
  hooks: Hooks = {},
): Promise<Run> {
  const cwd = options.cwd ?? Deno.cwd();
  const subject = inputs[0]?.kind === "all" ? undefined : inputs[0];
  const root = options.root === undefined ? defaultRoot(files, cwd, subject) : resolve(cwd, options.root);
  try {
    const fault = faultOfInputs(inputs);
    if (fault) throw new Blocked(fault, "Give one skill's name or path, or --all. See skill-composition --help.");
    const library = await Library.open(files, root, options.discover ? "discover" : "index");
    const baseline = options.baseline === undefined ? undefined : await readBaseline(files, cwd, options.baseline);
    const paths = subject ? [locateSubject(library, cwd, subject)] : everySubject(library);
    const verdicts: Verdict[] = subject ? [] : gapsOf(library);
    if (paths.length + verdicts.length === 0) {
      throw new Blocked("There is no SKILL.md under the root to check. Check --root.");
    }

    let context: string | undefined;
    const contextOf = (): string =>
      context ??= JSON.stringify([root, library.config, baseline?.text]) + library.catalog.fingerprint();
    for (const [done, path] of paths.entries()) {
      hooks.onProgress?.(done, paths.length);
      const compute = (): Promise<Verdict> => checkSubject(library, path, options, baseline);
      verdicts.push(await (hooks.reuse?.(path, contextOf, compute) ?? compute()));
    }
    return { root, verdicts: verdicts.sort((a, b) => compareText(a.subject!, b.subject!)) };
  } catch (error) {
    if (!(error instanceof Blocked)) throw error;
    return { root, verdicts: [{ verdict: "blocked", missing: error.sentences }] };
  }
}

/** What is wrong with the inputs, unless they are exactly one. */
export function faultOfInputs(inputs: Input[]): string | undefined {
  if (inputs.length === 0) return "No subject was given.";
  if (inputs.length > 1) return `${inputs.length} subjects were given, and check takes exactly one.`;
  return inputs[0]!.kind !== "all" && inputs[0]!.value.trim() === "" ? "The subject is empty." : undefined;
}

async function readBaseline(files: Files, cwd: string, path: string): Promise<Baseline> {
  const { Baseline } = await import("./baseline.ts");
  const label = `The baseline ${path}`;
  return new Baseline(files.text(resolve(cwd, path), label, LIMITS.baselineBytes), label);
}

function everySubject(library: Library): string[] {
  const paths = [...library.proposalPaths(), ...library.catalog.skills().map(({ path }) => path)];
  return paths.filter((path) => !library.isExcluded(path));
}

function gapsOf(library: Library): Refusal[] {
  const gaps = library.catalog.gaps().filter(({ path }) => !library.isExcluded(path));
  return gaps.map(({ path, sentences }) => refusal(library, path, sentences));
}

function refusal({ catalog }: Library, subject: string, missing: string[]): Refusal {
  return { subject, verdict: "blocked", catalog: catalog.isIndexed ? undefined : "discovered", missing };
}

async function checkSubject(
  library: Library,
  path: string,
  options: CheckOptions,
  baseline?: Baseline,
): Promise<Verdict> {
  try {
    const removed = new Set(options.removed?.map((name) => splitPrefix(name.replace(/^[/$]/, "")).name));
    const subject = readSkill(library, path, { removed, explain: options.explain });
    const hash = options.hash
      ? await (await import("../library/package_hash.ts")).packageHash(library.files, dirname(join(library.root, path)))
      : undefined;
    const judgement = judge(library, subject, {
      explain: options.explain ?? false,
      honoursExemptions: !options.noExemptions,
      removed,
      hash,
    });
    baseline?.mark(judgement);
    return judgement;
  } catch (error) {
    if (!(error instanceof Blocked)) throw error;
    return refusal(library, path, error.sentences);
  }
}
