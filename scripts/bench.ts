// deno task bench [PART] [ROOT SKILL]: times whole processes. See docs/speed.md.
import { join, resolve } from "../src/system/paths.ts";
import { generatedName, generateLibrary } from "./bench/generate.ts";
import { type Commands, median, peakMemory, timeInterleaved } from "./bench/timing.ts";
import { measureWatch } from "./bench/watching.ts";
import { buildBinary } from "./build/binary.ts";
import { demand, runProgram, runTask, TaskError } from "./build/process.ts";

const HOME = resolve(".cache/bench");
const BINARY = join(HOME, "skill-composition");
const RIVALS = ["skills-ref@0.1.5", "skill-check@1.2.0"];

/** Prints each command's median and fastest time, with their ratios to those of the first command. */
async function report(commands: Commands, rounds: number): Promise<void> {
  const rows = [...await timeInterleaved(commands, rounds)].map(([label, times]) => ({
    label,
    figures: [median(times), Math.min(...times)],
  }));
  console.log(`${"".padEnd(32)}${"median".padStart(16)}${"fastest".padStart(16)}`);
  for (const { label, figures } of rows) {
    const cells = figures.map((time, index) =>
      `${time.toFixed(0)} ms`.padStart(10) + (time / rows[0]!.figures[index]!).toFixed(2).padStart(6)
    );
    console.log(label.padEnd(32) + cells.join(""));
  }
}

async function rivals(root: string, skill: string): Promise<void> {
  await buildBinary("scripts/bench/empty.ts", join(HOME, "empty"));
  demand(await runProgram("npm", ["install", "--prefix", HOME, ...RIVALS]), "Installing the other checkers");
  const rival = (name: string): string => join(HOME, "node_modules/.bin", name);
  await report({
    "empty binary": [join(HOME, "empty")],
    [`check ${skill}`]: [BINARY, "check", skill, "--root", root],
    "skills-ref validate": [rival("skills-ref"), "validate", join(root, "skills", skill)],
    "check --all": [BINARY, "check", "--all", "--root", root],
    "skill-check check": [rival("skill-check"), "check", root, "--no-security-scan", "--no-installs"],
  }, 41);
}

async function scale(library: (count: number) => string): Promise<void> {
  const one = (count: number): string[] => [BINARY, generatedName(0), "--root", library(count)];
  await report({ "one check, index of 30": one(30), "one check, index of 5,000": one(5000) }, 21);
  const [small, large] = [library(300), library(3000)];
  const on = (root: string, ...args: string[]): string[] => [BINARY, ...args, "--discover", "--root", root];
  await report({ "check --all, 300 skills": on(small, "--all"), "check --all, 3,000 skills": on(large, "--all") }, 3);
  const commands = [["--all"], ["graph"], ["audit"], ["chain"], ["route", "chore number 7"], ["digest"]];
  await report(Object.fromEntries(commands.map((args) => [`${args[0]}, 3,000 skills`, on(large, ...args)])), 3);
  if (Deno.build.os === "linux") {
    console.log(`check --all, 3,000 skills: ${(await peakMemory(on(large, "--all"))).toFixed(0)} MB\n`);
  }
}

async function watch(library: (count: number) => string): Promise<void> {
  const one = [generatedName(0)];
  console.log(`watch one, index of 30, ${await measureWatch(BINARY, library(30), 30, one, 1000)}`);
  console.log(`watch one, index of 5,000, ${await measureWatch(BINARY, library(5000), 5000, one, 40)}`);
  console.log(
    `watch --all --discover, 300 skills, ${await measureWatch(BINARY, library(300), 300, ["--all", "--discover"], 40)}`,
  );
}

await runTask(async () => {
  const part = ["rivals", "scale", "watch"].find((name) => name === Deno.args[0]);
  const [root = "fixtures/bakery", skill = "bake-bread", ...extra] = Deno.args.slice(part ? 1 : 0);
  if (extra.length > 0) throw new TaskError("Usage: deno task bench [rivals|scale|watch] [ROOT SKILL]");
  await Deno.mkdir(HOME, { recursive: true });
  await buildBinary("main.ts", BINARY);
  const scratch = await Deno.makeTempDir();
  const library = (count: number): string => generateLibrary(join(scratch, String(count)), count);
  try {
    if (!part || part === "rivals") await rivals(resolve(root), skill);
    if (!part || part === "scale") await scale(library);
    if ((!part || part === "watch") && Deno.build.os === "linux") await watch(library);
  } finally {
    await Deno.remove(scratch, { recursive: true });
  }
});
