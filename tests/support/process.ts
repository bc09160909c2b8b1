import { PERMISSION_FLAGS } from "../../scripts/build/flags.ts";
import { resolve } from "../../src/system/paths.ts";

/** The program from source, with the binary's permissions. */
export const FROM_SOURCE = [
  Deno.execPath(),
  "run",
  "--quiet",
  "--config",
  resolve("deno.json"),
  ...PERMISSION_FLAGS,
  resolve("main.ts"),
];

export const sleep = (ms) => new Promise((done) => setTimeout(done, ms));

/** Runs `test` with a live `--watch` process. `next` gives its next verdict; `rest`, those that came unasked. */
export async function watching([program, ...lead], root, args, test) {
  const child = new Deno.Command(program, {
    args: [...lead, ...args, "--root", root, "--watch", "--format", "json"],
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  let output = "";
  let taken = 0;
  const reading = (async () => {
    for await (const text of child.stdout.pipeThrough(new TextDecoderStream())) output += text;
  })();
  const lines = () => output.split("\n").slice(0, -1);
  const next = async () => {
    for (let waited = 0; lines().length <= taken; waited += 10) {
      if (waited > 20_000) throw new Error(`No further verdict after:\n${output}`);
      await sleep(10);
    }
    return JSON.parse(lines()[taken++]);
  };
  const rest = async () => (await sleep(500), lines().slice(taken));
  try {
    await test({ next, rest });
  } finally {
    child.kill("SIGINT");
    await Promise.all([reading, child.status]);
  }
  return await new Response(child.stderr).text();
}
