import { Checker, type Input } from "../../src/commands/check/checker.ts";
import type { Finding, Judgement, Verdict } from "../../src/commands/check/verdict.ts";
import { splitPrefix } from "../../src/names.ts";
import { EDGE_KINDS, type EdgeKind } from "../../src/reading/classify.ts";
import { DISK } from "../../src/system/disk.ts";
import { FileCache } from "../../src/system/file_cache.ts";
import { basename, dirname, join, portablePath } from "../../src/system/paths.ts";
import type { System } from "../../src/system/system.ts";

/** One file's edges, each with the line of its clearest sentence. Pairs under `either` are not scored. */
export type Label = Partial<Record<EdgeKind, Record<string, number>>> & { either?: Record<string, EdgeKind[]> };

/** A file in `labels/`. */
export interface LabelledLibrary {
  repo: string;
  commit: string;
  /** A pattern for the paths of the skills that belong to the library. */
  subtree: string;
  part: string;
  labels: Record<string, Label>;
}

/** Counts by name, and a line for each miss. */
export class Tally {
  readonly misses: string[] = [];
  readonly #counts = new Map<string, number>();

  add(name: string, amount: number | boolean = 1): void {
    this.#counts.set(name, this.count(name) + Number(amount));
  }

  count(name: string): number {
    return this.#counts.get(name) ?? 0;
  }
}

/** The disk less some paths, so that a deletion can be tried with read permission alone. */
function diskWithout(isHidden: (path: string) => boolean): System {
  return {
    ...DISK,
    stat: (path) => isHidden(dirname(path)) ? undefined : DISK.stat(path),
    readFolder: (path) => DISK.readFolder(path)?.filter(({ name }) => !isHidden(join(path, name))),
  };
}

const bare = (name: string): string => splitPrefix(name).name;

/** Scores the library that is checked out at `root`. */
export async function scoreLibrary(root: string, library: LabelledLibrary, tally: Tally): Promise<void> {
  const subtree = new RegExp(`^(?:${library.subtree})`);
  const check = async (input: Input, deleted?: string): Promise<Verdict[]> => {
    const system = diskWithout((path) =>
      (basename(path) === "SKILL.md" && !subtree.test(portablePath(root, path))) ||
      (basename(path) === deleted && DISK.stat(join(path, "SKILL.md"))?.kind === "file") ||
      (basename(path) === `${deleted}.md` && basename(dirname(path)) === "commands")
    );
    const { outcomes } = await new Checker(new FileCache(system), [input], { root, discover: true, explain: true })
      .run();
    return outcomes.map(({ verdict }) => verdict);
  };
  const verdicts = new Map((await check({ kind: "all" })).map((verdict) => [verdict.subject ?? "", verdict]));
  const present = new Set([...verdicts.keys()].map((path) => basename(dirname(path))));

  for (const [path, label] of Object.entries(library.labels)) {
    const verdict = verdicts.get(path);
    const miss = (text: string): number => tally.misses.push(`${basename(root)}/${path}: ${text}`);
    tally.add("files");
    if (!verdict || verdict.verdict === "blocked") {
      tally.add("blocked");
      for (const kind of EDGE_KINDS) tally.add(`${kind} missed`, Object.keys(label[kind] ?? {}).length);
      miss("blocked, or no verdict");
      continue;
    }
    const lines = Deno.readTextFileSync(join(root, path)).split("\n");
    scoreEdges(verdict, label, lines, tally, miss);
    const falseFindings = (verdict.findings ?? []).filter((finding) => isFalseFailure(finding, label, present));
    for (const { rule, target, quote } of falseFindings) {
      miss(`false failure, rule ${rule} ${target}\n    ${flat(quote)}`);
    }
    tally.add("false failures", falseFindings.length > 0);
    tally.add("unsure", verdict.warnings?.filter(({ code }) => code === "unsure-reference").length ?? 0);

    const targets = new Map(EDGE_KINDS.flatMap((kind) => Object.entries(label[kind] ?? {})));
    for (const [name, line] of targets) {
      if (!present.has(name) || path.split("/").includes(name)) continue;
      const after = (await check({ kind: "any", value: join(root, path) }, name))[0] as Judgement;
      const isCaught = after.findings?.some(({ rule, target }) => rule === 1 && bare(target) === name) ?? false;
      const isWarned = after.warnings?.some(({ target }) => bare(target) === name) ?? false;
      tally.add("deleted");
      tally.add("caught", isCaught);
      tally.add("reported", isCaught || isWarned);
      if (!isCaught) {
        miss(`deleting ${name} ${isWarned ? "only warns" : "goes unnoticed"}${why(after, name, line, lines)}`);
      }
    }
  }
}

function scoreEdges(
  verdict: Judgement,
  label: Label,
  lines: string[],
  tally: Tally,
  miss: (text: string) => void,
): void {
  for (const kind of EDGE_KINDS) {
    const found = new Set(verdict[kind].map(bare));
    for (const [name, line] of Object.entries(label[kind] ?? {})) {
      tally.add(`${kind} ${found.has(name) ? "right" : "missed"}`);
      if (!found.has(name)) miss(`missed ${kind} ${name}${why(verdict, name, line, lines)}`);
    }
    for (const name of found) {
      if (allows(label, kind, name)) continue;
      const mention = verdict.mentions!.find((other) => bare(other.name) === name && other.edges?.includes(kind))!;
      tally.add(`${kind} wrong`);
      miss(`wrong ${kind} ${name}\n    line ${mention.line}: ${flat(mention.quote)}`);
    }
  }
}

/** The labelled sentence, and how the checker read it. */
function why({ mentions = [] }: Judgement, name: string, line: number, lines: string[]): string {
  const mention = mentions.find((other) => bare(other.name) === name && Math.abs(other.line - line) <= 1);
  const reading = mention ? mention.reason ?? mention.edges!.join(", ") : "not taken for a skill";
  return ` (${reading})\n    line ${line}: ${flat(mention?.quote ?? lines[line - 1] ?? "")}`;
}

function allows(label: Label, kind: EdgeKind, name: string): boolean {
  return Object.hasOwn(label[kind] ?? {}, name) || (label.either?.[name]?.includes(kind) ?? false);
}

function isFalseFailure({ rule, target }: Finding, label: Label, present: Set<string>): boolean {
  const isAllowed = (kind: EdgeKind): boolean => allows(label, kind, bare(target));
  if (rule === 1) return present.has(target) || !EDGE_KINDS.some(isAllowed);
  return !(isAllowed("invokes") && (rule === 3 || isAllowed("forbids")));
}

function flat(text: string): string {
  return text.replace(/\s+/g, " ").trim().slice(0, 320);
}
