import { TaskError } from "../build/process.ts";

/** Commands by label. */
export type Commands = Record<string, string[]>;

export function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1]!;
}

/** The wall times of each command in milliseconds. They take turns, so a busy moment slows all alike. */
async function timeInterleaved(commands: Commands, rounds: number): Promise<Map<string, number[]>> {
  const times = new Map(Object.keys(commands).map((label) => [label, [] as number[]]));
  for (let round = 0; round < rounds; round++) {
    for (const [label, [program, ...args]] of Object.entries(commands)) {
      const start = performance.now();
      const { code, stderr } = await new Deno.Command(program!, { args, stdout: "null" }).output();
      times.get(label)!.push(performance.now() - start);
      const hasCrashed = code > 1 || new TextDecoder().decode(stderr).includes("Uncaught");
      if (hasCrashed) throw new TaskError(`${label} ended with exit code ${code}, so its time means nothing.`);
    }
  }
  return times;
}

/** A running process's memory in MB, by Linux's name for it; 0 once it has ended. */
export function memoryOf(pid: number, field: "VmRSS" | "VmHWM"): number {
  try {
    return Number(new RegExp(`${field}:\\s*(\\d+)`).exec(Deno.readTextFileSync(`/proc/${pid}/status`))?.[1] ?? 0) /
      1024;
  } catch {
    return 0;
  }
}

export function sleep(ms: number): Promise<void> {
  return new Promise((done) => setTimeout(done, ms));
}

/** The share of a core that a resting process uses. The first minute holds leftover work and garbage collection. */
export async function idleLoad(pid: number): Promise<string> {
  const ticks = (): number =>
    Deno.readTextFileSync(`/proc/${pid}/stat`).split(" ").slice(13, 15).reduce((sum, count) => sum + Number(count), 0);
  const percentOver = async (seconds: number): Promise<string> => {
    const before = ticks();
    await sleep(1000 * seconds);
    return `${((ticks() - before) / seconds).toFixed(1)}%`;
  };
  return `${await percentOver(65)} of a core for 65 s, then ${await percentOver(30)}`;
}

/** The median of each quarter of some readings. */
export function byQuarter(readings: number[]): string {
  const size = readings.length / 4;
  return [0, 1, 2, 3].map((quarter) => median(readings.slice(quarter * size, (quarter + 1) * size)).toFixed(0)).join(
    ", ",
  );
}

/** The most memory that a command holds, in MB. */
export async function peakMemory([program, ...args]: string[]): Promise<number> {
  const child = new Deno.Command(program!, { args, stdout: "null" }).spawn();
  let peak = 0;
  const timer = setInterval(() => peak = Math.max(peak, memoryOf(child.pid, "VmHWM")), 5);
  await child.status;
  clearInterval(timer);
  return peak;
}

/** Prints each command's median and fastest time, with their ratios to those of the first command. Returns the medians. */
export async function report(commands: Commands, rounds: number): Promise<Map<string, number>> {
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
  return new Map(rows.map(({ label, figures }) => [label, figures[0]!]));
}
