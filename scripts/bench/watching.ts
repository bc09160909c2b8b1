import { join } from "../../src/system/paths.ts";
import { generatedName, generatedSkill } from "./generate.ts";
import { byQuarter, idleLoad, median, memoryOf, sleep } from "./timing.ts";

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
  const idle = await idleLoad(child.pid);
  child.kill();
  await Promise.all([reader.cancel(), child.status]);
  return `${saves} saves: median ${median(delays).toFixed(0)} ms, slowest ${Math.max(...delays).toFixed(0)} ms; ` +
    `idle ${idle}; memory by quarter ${byQuarter(memory)} MB`;
}

/** The load of a watching command while a build writes to an ignored folder of 30,000 entries. Linux only. */
export async function measureBesideBuild(binary: string, root: string, command: string[]): Promise<string> {
  const entry = (index: number): string => join(root, "build", String(index % 300), `${index % 30_000}.md`);
  Deno.writeTextFileSync(join(root, ".gitignore"), "build\n");
  for (let index = 0; index < 30_000; index++) {
    if (index < 300) Deno.mkdirSync(join(entry(index), ".."), { recursive: true });
    Deno.writeTextFileSync(entry(index), "");
  }
  const args = [...command, "--discover", "--root", root, "--watch"];
  const child = new Deno.Command(binary, { args, stdout: "piped" }).spawn();
  // The first answer is work, and no part of waiting.
  const reader = child.stdout.getReader();
  await reader.read();
  const drained = (async () => {
    while (!(await reader.read()).done);
  })();
  let writes = 0;
  const timer = setInterval(() => Deno.writeTextFileSync(entry(writes++), String(writes)), 1);
  const load = await idleLoad(child.pid);
  clearInterval(timer);
  child.kill();
  await Promise.all([drained, child.status]);
  return load;
}
