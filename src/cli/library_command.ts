import { Analysis } from "../analysis/analysis.ts";
import { SkillGraph } from "../analysis/skill_graph.ts";
import { Blocked } from "../blocked.ts";
import { toJson, toYaml } from "../report/data.ts";
import { oneLine } from "../report/safe_text.ts";
import { blockedProblem } from "../rules/problem.ts";
import { FileCache } from "../system/file_cache.ts";
import { resolve } from "../system/paths.ts";
import { ifAny } from "../values.ts";
import { defaultRoot } from "../workspace/subject.ts";
import { Workspace } from "../workspace/workspace.ts";
import type { Arguments } from "./arguments.ts";
import { renderForCi } from "./presentation.ts";
import type { Terminal } from "./terminal.ts";

/** What a library command has to say: fields for the YAML and JSON formats, or finished text. */
export interface Answer {
  output: object | string;
  exitCode?: number;
}

/** A command that looks at a whole library. It throws `Blocked` where it has no answer. */
export type LibraryCommand = (graph: SkillGraph, args: Arguments, terminal: Terminal) => Answer | Promise<Answer>;

/** Opens the library, runs the command and prints its answer. Returns the exit code. */
export async function runLibraryCommand(command: LibraryCommand, args: Arguments, terminal: Terminal): Promise<number> {
  const files = new FileCache(terminal.system);
  const given = args.value("root");
  const path = args.command === "digest" && args.operands[0]
    ? { kind: "any" as const, value: args.operands[0] }
    : undefined;
  const root = given === undefined ? defaultRoot(files, terminal.cwd(), path) : resolve(terminal.cwd(), given);
  const asData = args.format === "json" ? toJson : toYaml;
  const tell = (message: string): boolean => terminal.err.write(`skill-composition: ${oneLine(message)}\n`);
  try {
    const workspace = await Workspace.open(files, root, {
      catalog: args.has("discover") ? "discover" : "either",
      otherCatalogs: args.values("catalog").map((folder) => resolve(terminal.cwd(), folder)),
    });
    const { catalog } = workspace;
    // A plugin may have agents and no skills.
    if (args.command !== "chain" && catalog.names.size + catalog.agents().length === 0) {
      throw new Blocked(
        `There is no SKILL.md under ${root}. Check --root.`,
        ...workspace.faults().map(({ message }) => message),
      );
    }
    const graph = new SkillGraph(new Analysis(workspace, {}));
    const { output, exitCode = 0 } = await command(graph, args, terminal);
    const passedOver = graph.passedOver();
    if (typeof output === "string") {
      for (const { path, message } of passedOver) tell(`passed over ${path}: ${message}`);
    }
    terminal.out.write(
      typeof output === "string" ? output : asData({ ...output, passed_over: ifAny(passedOver) }),
    );
    return exitCode;
  } catch (error) {
    if (!(error instanceof Blocked)) throw error;
    if (wantsData(args)) terminal.out.write(asData({ verdict: "blocked", missing: error.sentences }));
    else if (args.format === "github" || args.format === "sarif") {
      terminal.out.write(await renderForCi(args.format, [blockedProblem(error.sentences)], files, root));
    } else tell(`blocked: ${error.message}`);
    return 2;
  }
}

/** Whether the format is one of fields. */
export function wantsData({ format }: Arguments): boolean {
  return format === "yaml" || format === "json";
}
