// deno task bench [PART] [ROOT SKILL]: times whole processes. See docs/contributing.md.
import { join, resolve } from "../src/system/paths.ts";
import { generatedName, generateLibrary } from "./bench/generate.ts";
import { generateHistory } from "./bench/long_history.ts";
import { compareOn } from "./bench/repositories.ts";
import { peakMemory, report } from "./bench/timing.ts";
import { measureTyping } from "./bench/typing.ts";
import { measureBesideBuild, measureWatch } from "./bench/watching.ts";
import { buildBinary, bundle, runtimeArguments } from "./build/binary.ts";
import { demand, runProgram, runTask, TaskError } from "./build/process.ts";

const HOME = resolve(".cache/bench");
const BINARY = join(HOME, "skill-composition");
const RIVALS = ["skills-ref@0.1.5", "skill-check@1.2.0", "rumdl@0.2.75"];
const IS_LINUX = Deno.build.os === "linux";

/** Generates a library, and returns its root. */
type Library = (count: number, deadNames?: number) => string;

/** Gives the path of each by its name. */
async function installRivals(): Promise<(name: string) => string> {
  demand(await runProgram("npm", ["install", "--prefix", HOME, ...RIVALS]), "Installing the other checkers");
  return (name) => join(HOME, "node_modules/.bin", name);
}

async function rivals(root: string, skill: string): Promise<void> {
  await buildBinary("scripts/bench/empty.ts", join(HOME, "empty"));
  const rival = await installRivals();
  // Releases are built on Deno 2, and the binary here may be the offline runtime's.
  const onDeno2 = async (entry: string, name: string): Promise<string[]> => {
    await Deno.mkdir(join(HOME, name), { recursive: true });
    return [Deno.execPath(), "run", ...runtimeArguments(await bundle(entry, join(HOME, name)))];
  };
  await report({
    "empty binary": [join(HOME, "empty")],
    [`check ${skill}`]: [BINARY, "check", skill, "--root", root],
    "skills-ref validate": [rival("skills-ref"), "validate", join(root, "skills", skill)],
    "check --all": [BINARY, "check", "--all", "--root", root],
    "skill-check check": [rival("skill-check"), "check", root, "--no-security-scan", "--no-installs"],
    "Deno 2, empty program": await onDeno2("scripts/bench/empty.ts", "empty-bundle"),
    "Deno 2, check from the bundle": [...await onDeno2("main.ts", "bundle"), "check", skill, "--root", root],
  }, 41);
}

async function scale(library: Library): Promise<void> {
  const one = (count: number): string[] => [BINARY, generatedName(0), "--root", library(count)];
  await report({ "one check, index of 30": one(30), "one check, index of 5,000": one(5000) }, 21);
  const on = (root: string, ...args: string[]): string[] => [BINARY, ...args, "--discover", "--root", root];
  await report({
    "--all, 300 with dead names": on(library(300, 3), "--all"),
    "--all, 3,000 with dead names": on(library(3000, 3), "--all"),
  }, 3);
  await report({ "lint, 300": on(library(300, 3), "lint"), "lint, 3,000": on(library(3000, 3), "lint") }, 3);

  const large = library(3000);
  const identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.com"];
  for (const args of [["init", "-q"], ["add", "-A"], ["commit", "-qm", "Base"], ["gc", "-q"]]) {
    demand(await runProgram("git", [...identity, ...args], { cwd: large }), "Making a repository");
  }
  await Deno.rename(join(large, "skills", generatedName(1)), join(large, "skills/renamed-chore"));
  const wide = [["--all"], ["lint"], ["lint", "--since", "HEAD"]];
  const commands = [...wide, ["graph"], ["audit"], ["chain"], ["route", "chore number 7"], ["digest"]];
  await report(Object.fromEntries(commands.map((args) => [`3,000: ${args.join(" ")}`, on(large, ...args)])), 3);
  for (const args of IS_LINUX ? wide : []) {
    console.log(`3,000: ${args.join(" ")}: ${(await peakMemory(on(large, ...args))).toFixed(0)} MB`);
  }
}

async function watch(library: Library): Promise<void> {
  const [one, all] = [[generatedName(0)], ["--all", "--discover"]];
  console.log(`watch one, index of 30, ${await measureWatch(BINARY, library(30), 30, one, 400)}`);
  console.log(`watch one, index of 5,000, ${await measureWatch(BINARY, library(5000), 5000, one, 40)}`);
  console.log(`watch --all --discover, 300 skills, ${await measureWatch(BINARY, library(300), 300, all, 40)}`);
  for (const command of ["--all", "lint"]) {
    console.log(
      `watch ${command}, 300 skills, beside a build: ${await measureBesideBuild(BINARY, library(300), [command])}`,
    );
  }
}

/** Times `lint` with 10,000 commits behind it, beside the same files with none. */
async function history(scratch: string): Promise<void> {
  for (const label of ["sound", "100 dead paths"]) {
    const root = await generateHistory(join(scratch, label), label !== "sound");
    const bare = `${root}, no git`;
    demand(await runProgram("git", ["checkout-index", "-a", `--prefix=${bare}/`], { cwd: root }), "Copying the files");
    const commands = {
      [`${label}, no git`]: [BINARY, "lint", "--root", bare],
      [label]: [BINARY, "lint", "--root", root],
    };
    await report(commands, 11);
    for (const [name, command] of IS_LINUX ? Object.entries(commands) : []) {
      console.log(`${name}: ${(await peakMemory(command)).toFixed(0)} MB`);
    }
  }
}

await runTask(async () => {
  const part = ["rivals", "scale", "watch", "lsp", "history", "repository"].find((name) => name === Deno.args[0]);
  const [root = "fixtures/bakery", skill = "bake-bread", ...extra] = Deno.args.slice(part ? 1 : 0);
  if (part === "repository" ? !Deno.args[1] : extra.length > 0) {
    throw new TaskError(
      "Usage: deno task bench [rivals|scale|watch|lsp|history] [ROOT SKILL], or repository ROOT... [BINARY]",
    );
  }
  await Deno.mkdir(HOME, { recursive: true });
  await buildBinary("main.ts", BINARY);
  const scratch = await Deno.makeTempDir();
  const library: Library = (count, deadNames) =>
    generateLibrary(Deno.makeTempDirSync({ dir: scratch }), count, deadNames);
  const runs = (name: string): boolean => (part ?? name) === name;
  try {
    if (part === "repository") {
      const given = Deno.args.slice(1).map((each) => resolve(each));
      const other = Deno.statSync(given.at(-1)!).isFile ? given.pop() : undefined;
      await compareOn(given, scratch, { binary: BINARY, other, rival: await installRivals() });
    }
    if (runs("rivals")) await rivals(resolve(root), skill);
    if (runs("scale")) await scale(library);
    if (runs("history")) await history(scratch);
    if (runs("watch") && IS_LINUX) await watch(library);
    if (runs("lsp") && IS_LINUX) console.log(`lsp, 3,000 skills, ${await measureTyping(BINARY, library(3000), 3000)}`);
  } finally {
    await Deno.remove(scratch, { recursive: true });
  }
});
