import { type CheckOptions, faultOfInputs, type Input, type Run, runCheck } from "../check/checker.ts";
import { exitCodeOf } from "../check/verdict.ts";
import { isName, isTypoOf, splitPrefix } from "../names.ts";
import { toJson, toYaml } from "../report/data.ts";
import { diagnosticsOf } from "../report/diagnostics.ts";
import { type Arguments, UsageError } from "./arguments.ts";
import { COMMANDS } from "./flags.ts";
import { renderForCi, styleFor } from "./presentation.ts";
import { Progress } from "./progress.ts";
import type { Terminal } from "./terminal.ts";

/** Runs `check`, and returns its exit code. */
export async function checkCommand(args: Arguments, terminal: Terminal): Promise<number> {
  const inputs = inputsOf(args);
  const options = optionsOf(args, terminal);
  const render = (run: Run): Promise<string> => renderRun(run, args, terminal);
  // No change to a file could mend a wrong set of inputs, so that is not watched.
  if (args.has("watch") && !faultOfInputs(inputs)) {
    const { watch } = await import("./watch_command.ts");
    return await watch({ inputs, options, render, isText: args.format === "text" }, terminal);
  }
  const progress = new Progress(terminal.err);
  const run = await runCheck(inputs, options, undefined, { onProgress: (done, total) => progress.show(done, total) });
  progress.clear();
  addCommandHint(run, args.operands[0]);
  terminal.out.write(await render(run));
  return exitCodeOf(run.verdicts, args.has("strict"));
}

/** A mistyped command is read as a subject, so a `blocked` verdict says what may have been meant. */
function addCommandHint({ verdicts: [verdict] }: Run, operand = ""): void {
  const command = Object.keys(COMMANDS).find((name) => name !== operand && isTypoOf(operand, name));
  if (verdict?.verdict !== "blocked" || verdict.subject) return;
  if (command || operand === "help") {
    verdict.missing.push(`Did you mean ${command ? `the command ${command}` : "--help"}?`);
  }
}

function inputsOf(args: Arguments): Input[] {
  const of = (kind: Exclude<Input["kind"], "all">, values: string[]): Input[] =>
    values.map((value) => ({ kind, value }));
  return [
    ...of("any", args.operands),
    ...of("target", args.values("target")),
    ...of("proposal", args.values("proposal-path")),
    ...of("fixture", args.values("fixture-path")),
    ...args.has("all") ? [{ kind: "all" as const }] : [],
  ];
}

function optionsOf(args: Arguments, terminal: Terminal): CheckOptions {
  const notAName = args.values("removed").find((value) => !isName(splitPrefix(value.replace(/^[/$]/, "")).name));
  if (notAName !== undefined) {
    throw new UsageError(`--removed takes one skill name (lowercase letters, digits and hyphens), not "${notAName}".`);
  }
  return {
    root: args.value("root"),
    cwd: terminal.cwd(),
    discover: args.has("discover"),
    explain: args.has("explain"),
    removed: args.values("removed"),
    noExemptions: args.has("no-exemptions"),
    baseline: args.value("baseline"),
    hash: args.has("hash"),
  };
}

async function renderRun({ root, verdicts }: Run, args: Arguments, terminal: Terminal): Promise<string> {
  const { format } = args;
  if (format === "github" || format === "sarif") {
    return await renderForCi(format, verdicts.flatMap(diagnosticsOf), root);
  }
  if (format === "text") {
    const { verdictsAsText } = await import("../report/verdict_text.ts");
    return verdictsAsText(verdicts, styleFor(terminal, root), args.has("all"));
  }
  const opening = args.has("all") || args.has("watch") ? "---\n" : "";
  return verdicts.map((verdict) => format === "json" ? toJson(verdict) : opening + toYaml(verdict))
    .join("");
}
