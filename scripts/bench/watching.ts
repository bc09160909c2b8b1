import { join } from "../../src/system/paths.ts";
import { generatedName, generatedSkill } from "./generate.ts";
import { median, memoryOf, sleep } from "./timing.ts";

const IDLE_MS = 10_000;

/** Saves one generated skill again and again under a watching binary, and says how that went. Linux only. */
export async function measureWatch(
  binary: string,
  root: string,
  count: number,
  subject: string[],
  saves: number,
): Promise<string> {
  const args = [...subject, "--root", root, "--watch", "--format", "json"];
  const child = new Deno.Command(binary, { args, stdout: "piped" }).spawn();
  const reader = child.stdout.pipeThrough(new TextDecoderStream()).getReader();
  const verdicts = async (wanted: number): Promise<void> => {
    while (wanted > 0) wanted -= (await reader.read()).value!.split("\n").length - 1;
  };
  const cpuMs = (): number =>
    Deno.readTextFileSync(`/proc/${child.pid}/stat`).split(" ").slice(13, 15).reduce(
      (sum, ticks) => sum + 10 * Number(ticks),
      0,
    );
  await verdicts(subject.includes("--all") ? count : 1);

  const delays: number[] = [];
  const memory: number[] = [];
  for (let save = 0; save < saves; save++) {
    // A varying pause meets every phase of the polling round.
    await sleep(save * 37 % 100);
    const start = performance.now();
    Deno.writeTextFileSync(
      join(root, "skills", generatedName(0), "SKILL.md"),
      `${generatedSkill(0, count)}\nSave ${save}.\n`,
    );
    await verdicts(1);
    delays.push(performance.now() - start);
    memory.push(memoryOf(child.pid, "VmRSS"));
  }
  await sleep(3000);
  const before = cpuMs();
  await sleep(IDLE_MS);
  const idle = 100 * (cpuMs() - before) / IDLE_MS;
  child.kill();
  await Promise.all([reader.cancel(), child.status]);
  const quarters = [0, 1, 2, 3].map((quarter) =>
    median(memory.slice(quarter * saves / 4, (quarter + 1) * saves / 4)).toFixed(0)
  );
  return `${saves} saves: median ${median(delays).toFixed(0)} ms, slowest ${Math.max(...delays).toFixed(0)} ms; ` +
    `idle ${idle.toFixed(1)}% of a core; memory by quarter ${quarters.join(", ")} MB`;
}
