import { Blocked } from "../blocked.ts";
import type { Refusal } from "../check/verdict.ts";
import { resolve } from "../deps/path.ts";
import { Survey } from "../graph/survey.ts";
import { Files } from "../library/files.ts";
import { Library } from "../library/library.ts";
import { defaultRoot } from "../library/subject.ts";
import { toJson, toYaml } from "../report/data.ts";
import { diagnosticsOf } from "../report/diagnostics.ts";
import { oneLine } from "../report/safe_text.ts";
import type { Arguments } from "./arguments.ts";
import { renderForCi } from "./presentation.ts";
import type { Terminal } from "./terminal.ts";

/** What a library command has to say: fields for the YAML and JSON formats, or finished text. */
export interface Answer {
  output: object | string;
  exitCode?: number;
}

/** A command that looks at a whole library. It throws `Blocked` where it has no answer. */
export type LibraryCommand = (survey: Survey, args: Arguments, terminal: Terminal) => Answer | Promise<Answer>;

/** Opens the library, runs the command and prints its answer. Returns the exit code. */
export async function runLibraryCommand(command: LibraryCommand, args: Arguments, terminal: Terminal): Promise<number> {
  const files = new Files();
  const given = args.value("root");
  const path = args.command === "digest" && args.operands[0]
    ? { kind: "any" as const, value: args.operands[0] }
    : undefined;
  const root = given === undefined ? defaultRoot(files, terminal.cwd(), path) : resolve(terminal.cwd(), given);
  const asData = args.format === "json" ? toJson : toYaml;
  const tell = (message: string): boolean => terminal.err.write(`skill-composition: ${oneLine(message)}\n`);
  try {
    const survey = new Survey(await Library.open(files, root, args.has("discover") ? "discover" : "either"));
    // A plugin may have agents and no skills.
    if (
      survey.nodes.length === 0 && args.command !== "chain" &&
      survey.library.catalog.names.size + survey.library.catalog.agentPaths().length === 0
    ) {
      throw new Blocked(`There is no SKILL.md under ${root}. Check --root.`);
    }
    const { output, exitCode = 0 } = await command(survey, args, terminal);
    const { passedOver } = survey;
    if (typeof output === "string") {
      for (const { path, message } of passedOver) tell(`passed over ${path}: ${message}`);
    }
    terminal.out.write(
      typeof output === "string"
        ? output
        : asData({ ...output, passed_over: passedOver.length > 0 ? passedOver : undefined }),
    );
    return exitCode;
  } catch (error) {
    if (!(error instanceof Blocked)) throw error;
    const refusal: Refusal = { verdict: "blocked", missing: error.sentences };
    if (wantsData(args)) terminal.out.write(asData(refusal));
    else if (args.format === "github" || args.format === "sarif") {
      terminal.out.write(await renderForCi(args.format, diagnosticsOf(refusal), root));
    } else tell(`blocked: ${error.message}`);
    return 2;
  }
}

/** Whether the format is one of fields. */
export function wantsData({ format }: Arguments): boolean {
  return format === "yaml" || format === "json";
}
