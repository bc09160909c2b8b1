import { oneLine } from "../report/safe_text.ts";
import { VERSION } from "../version.ts";
import { type Arguments, parseArguments, UsageError } from "./arguments.ts";
import { checkCommand } from "./check_command.ts";
import { helpFor } from "./help.ts";
import { PROCESS_TERMINAL, type Terminal } from "./terminal.ts";

/** Runs a command line, and returns its exit code. */
export async function run(commandLine: string[], terminal: Terminal = PROCESS_TERMINAL): Promise<number> {
  try {
    const args = parseArguments(commandLine);
    if (!args.has("help") && !args.has("version")) return await dispatch(args, terminal);
    terminal.out.write(args.has("help") ? helpFor(args.command) : `skill-composition ${VERSION}\n`);
    return 0;
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    terminal.err.write(
      `skill-composition: ${error instanceof UsageError ? "" : "cannot go on: "}${oneLine(message)}\n`,
    );
    return 2;
  }
}

function dispatch(args: Arguments, terminal: Terminal): Promise<number> {
  return checkCommand(args, terminal);
}
