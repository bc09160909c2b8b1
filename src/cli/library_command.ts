import { ProseCache } from "../references/prose_cache.ts";
import { SkillGraph } from "../graph/skill_graph.ts";
import { Blocked } from "../blocked.ts";
import { toJson, toYaml } from "../report/data.ts";
import { oneLine } from "../report/safe_text.ts";
import { blockedProblem } from "../rules/problem.ts";
import { FileCache } from "../system/file_cache.ts";
import { asTracked } from "../system/git/checkout.ts";
import { isWithin, portablePath, resolve } from "../system/paths.ts";
import { asPrinted } from "../workspace/catalog/catalog.ts";
import { findGitRoot } from "../workspace/root.ts";
import { defaultRoot } from "../workspace/subject.ts";
import { Workspace, type WorkspaceOptions } from "../workspace/workspace.ts";
import type { Arguments } from "./arguments.ts";
import { isForCi, renderForCi } from "./presentation.ts";
import type { Terminal } from "./terminal.ts";

/** What a library command has to say: fields for the YAML and JSON formats, or finished text. */
export interface Answer {
  output: object | string | Uint8Array;
  exitCode?: number;
}

/** A command that looks at a whole library. It throws `Blocked` where it has no answer. */
export type LibraryCommand = (graph: SkillGraph, args: Arguments, terminal: Terminal) => Answer | Promise<Answer>;

/** Opens the library, runs the command and prints its answer. Returns the exit code. */
export async function runLibraryCommand(command: LibraryCommand, args: Arguments, terminal: Terminal): Promise<number> {
  const disk = new FileCache(terminal.system);
  const root = rootOf(args, disk, terminal);
  const files = new FileCache(asTracked(terminal.system, findGitRoot(disk, root)));
  try {
    const workspace = await Workspace.open(files, root, workspaceOptionsOf(args, terminal));
    const { catalog } = workspace;
    // A plugin may have agents or hooks, and no skills.
    if (!["chain", "refs", "rename"].includes(args.command) && catalog.names.size + catalog.agents().length === 0) {
      throw new Blocked(
        `There is no SKILL.md under ${root}. Check --root.`,
        ...workspace.faults().map(({ message }) => message),
      );
    }
    const graph = new SkillGraph(new ProseCache(workspace, {}));
    const { output, exitCode = 0 } = await command(graph, args, terminal);
    const passedOver = graph.passedOver();
    if (typeof output === "string" || output instanceof Uint8Array) {
      for (const { path, message } of passedOver) tell(terminal, `passed over ${path}: ${message}`);
      terminal.out.write(output);
    } else terminal.out.write(asData(args, { ...output, passed_over: asPrinted(passedOver) }));
    return exitCode;
  } catch (error) {
    if (!(error instanceof Blocked)) throw error;
    await printBlocked(error, args, terminal, files, root);
    return 2;
  }
}

export function rootOf(args: Arguments, files: FileCache, terminal: Terminal): string {
  const given = args.value("root");
  const path = ["digest", "lint"].includes(args.command) && args.operands[0]
    ? { kind: "any" as const, value: args.operands[0] }
    : undefined;
  return given === undefined ? defaultRoot(files, terminal.cwd(), path) : resolve(terminal.cwd(), given);
}

/** Operands as they read from the root. Where the first is a path that exists from the working directory, all paths start there. */
export function operandFromRoot({ files, root }: Workspace, terminal: Terminal, ...operands: string[]): string[] {
  const isPath = (operand: string): boolean => /[/\\]/.test(operand.slice(1));
  const [first, cwd] = [operands[0]!, terminal.cwd()];
  if (
    !/[/\\.]/.test(first.slice(1)) || files.at(resolve(cwd, first)).isAbsent || !isWithin(root, resolve(cwd, first))
  ) return operands;
  return operands.map((each, at) =>
    at > 0 && !isPath(each) ? each : `./${portablePath(root, resolve(cwd, each))}${each.endsWith("/") ? "/" : ""}`
  );
}

export function workspaceOptionsOf(args: Arguments, terminal: Terminal): WorkspaceOptions {
  return {
    catalog: args.has("discover") ? "discover" : "either",
    otherCatalogs: args.values("catalog").map((folder) => resolve(terminal.cwd(), folder)),
  };
}

/** Says why a command has no answer, in the format that was asked for. */
export async function printBlocked(
  cause: Blocked,
  args: Arguments,
  terminal: Terminal,
  files: FileCache,
  root: string,
): Promise<void> {
  if (wantsData(args)) terminal.out.write(asData(args, { verdict: "blocked", missing: cause.sentences }));
  else if (!isForCi(args.format)) tell(terminal, `blocked: ${cause.message}`);
  else terminal.out.write(await renderForCi(args.format, [blockedProblem(cause)], files, root));
}

/** Writes one line to standard error. */
export function tell(terminal: Terminal, message: string): void {
  terminal.err.write(`skill-composition: ${oneLine(message)}\n`);
}

export function asData({ format }: Arguments, fields: object): string {
  return format === "json" ? toJson(fields) : toYaml(fields);
}

/** Whether the format is one of fields. */
export function wantsData({ format }: Arguments): boolean {
  return format === "yaml" || format === "json";
}
