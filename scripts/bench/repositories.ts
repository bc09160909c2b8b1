// Times `lint` on real repositories, beside another build and the other checkers.
import { basename, dirname, join } from "../../src/system/paths.ts";
import { demand, runProgram, TaskError } from "../build/process.ts";
import { type Commands, peakMemory, report } from "./timing.ts";

interface Programs {
  binary: string;
  other?: string;
  rival(name: string): string;
}

const ROUNDS = 3;
/** Each is how many times as long the first takes as the second. */
const RATIOS = [
  ["other: lint", "lint"],
  ["other: lint --since HEAD", "lint --since HEAD"],
  ["other: check", "check"],
  ["lint SKILL", "check"],
  ["lint", "rumdl, links"],
  ["lint", "skill-check"],
] as const;

export async function compareOn(sources: string[], scratch: string, programs: Programs): Promise<void> {
  const all: Map<string, number>[] = [];
  for (const source of sources) {
    console.log(`\n${basename(source)}`);
    all.push(await timesOn(source, join(Deno.makeTempDirSync({ dir: scratch }), "copy"), programs));
  }
  console.log("\nRatios of medians: for each repository, and their geometric mean");
  for (const [slow, fast] of RATIOS.filter(([label]) => all[0]!.has(label))) {
    const ratios = all.map((times) => times.get(slow)! / times.get(fast)!);
    const mean = ratios.reduce((product, each) => product * each) ** (1 / ratios.length);
    console.log(`${slow} ÷ ${fast}`.padEnd(48) + [...ratios, mean].map((each) => each.toFixed(2).padStart(7)).join(""));
  }
}

async function timesOn(source: string, root: string, { binary, other, rival }: Programs): Promise<Map<string, number>> {
  // A partial clone cannot be cloned again.
  demand(await runProgram("cp", ["-a", source, root]), "Copying the repository");
  const skills = demand(await runProgram("git", ["ls-files", "-z", "*/SKILL.md"], { cwd: root }), "Listing its skills")
    .split("\0").filter(Boolean);
  if (skills.length < 3) throw new TaskError(`${source} has fewer than three skills.`);
  const [edited, deleted] = [1, 2].map((third) => join(root, skills[Math.floor(third * skills.length / 3)]!));
  const ofBoth = (label: string, ...args: string[]): Commands => ({
    [label]: [binary, ...args, "--root", root],
    ...other && { [`other: ${label}`]: [other, ...args, "--root", root] },
  });
  const withMemory = async (commands: Commands, more: Commands = {}): Promise<Map<string, number>> => {
    const times = await report({ ...commands, ...more }, ROUNDS);
    for (const [label, command] of Deno.build.os === "linux" ? Object.entries(commands) : []) {
      console.log(`${label}: ${(await peakMemory(command)).toFixed(0)} MB`);
    }
    return times;
  };
  const whole = await withMemory(ofBoth("lint", "lint"), {
    "rumdl, links": [rival("rumdl"), "check", "--no-config", "--no-cache", "--enable", "MD051,MD057", root],
    "skill-check": [rival("skill-check"), "check", root, "--no-security-scan", "--no-installs"],
  });
  const one = await report({
    ...ofBoth("check", "check", edited!, "--discover"),
    "lint SKILL": [binary, "lint", dirname(edited!), "--root", root],
  }, 2 * ROUNDS + 1);
  await Deno.writeTextFile(edited!, "\nThen tidy up.\n", { append: true });
  await Deno.remove(dirname(deleted!), { recursive: true });
  const since = await withMemory(ofBoth("lint --since HEAD", "lint", "--since", "HEAD"));
  await Deno.remove(root, { recursive: true });
  return new Map([...whole, ...one, ...since]);
}
