// New weights are tried in a copy of the project, so that refused ones never reach the source.
import { cpSync, rmSync } from "node:fs";
import { join } from "../../src/system/paths.ts";
import { runProgram, TaskError } from "../build/process.ts";

const PARTS = ["deno.json", "deno.lock", "main.ts", "README.md", "LICENSE"]
  .concat("docs", "fixtures", "integrations", "scripts", "src", "tests");
/** The tests that hold a sentence to its reading: the phrasings, the manual's examples, and each command's cases. */
const PROMISES = ["tests/reading", "tests/docs_test.ts", "tests/cases_test.ts", "tests/commands", "tests/rules"];

/** Writes `files`, by their paths, if the `tests` pass with them in the folder `trial`. Throws `TaskError` otherwise. */
export async function adoptIfPromisesHold(
  files: Record<string, string>,
  trial: string,
  { project = ".", tests = PROMISES } = {},
): Promise<void> {
  const writeInto = (folder: string): void =>
    Object.entries(files).forEach(([path, text]) => Deno.writeTextFileSync(join(folder, path), text));
  rmSync(trial, { recursive: true, force: true });
  for (const part of PARTS) cpSync(join(project, part), join(trial, part), { recursive: true });
  writeInto(trial);
  const flags = ["--quiet", "--no-check", "--allow-all", "--reporter=dot"];
  const { success, stdout, stderr } = await runProgram(Deno.execPath(), ["test", ...flags, ...tests], { cwd: trial });
  if (!success) {
    throw new TaskError(
      `${stdout}${stderr}\nThe new weights break these promises, and are refused. They are in ${trial}. ` +
        "Add labelled examples of what they misread, and train again.",
    );
  }
  writeInto(project);
}
