import { checkCommand } from "../commands/check/command.ts";
import { oneLine } from "../report/safe_text.ts";
import { VERSION } from "../version.ts";
import { type Arguments, parseArguments, UsageError } from "./arguments.ts";
import type { Command } from "./flags.ts";
import { helpFor } from "./help.ts";
import type { LibraryCommand } from "./library_command.ts";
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

/** The library commands are loaded on demand, so that `check` pays nothing for them. */
const COMMAND_LOADERS: Record<Exclude<Command, "check" | "lint" | "lsp">, () => Promise<LibraryCommand>> = {
  init: async () => (await import("../commands/init/command.ts")).initCommand,
  refs: async () => (await import("../commands/refs/command.ts")).refsCommand,
  rename: async () => (await import("../commands/rename/command.ts")).renameCommand,
  graph: async () => (await import("../commands/graph/command.ts")).graphCommand,
  audit: async () => (await import("../commands/audit/command.ts")).auditCommand,
  chain: async () => (await import("../commands/chain/command.ts")).chainCommand,
  route: async () => (await import("../commands/route/command.ts")).routeCommand,
  digest: async () => (await import("../commands/digest/command.ts")).digestCommand,
};

async function dispatch(args: Arguments, terminal: Terminal): Promise<number> {
  if (args.command === "check") return await checkCommand(args, terminal);
  if (args.command === "lint") return await (await import("../commands/lint/command.ts")).lintCommand(args, terminal);
  if (args.command === "lsp") return await (await import("../commands/lsp/command.ts")).lspCommand(args, terminal);
  const { runLibraryCommand } = await import("./library_command.ts");
  return await runLibraryCommand(await COMMAND_LOADERS[args.command](), args, terminal);
}
