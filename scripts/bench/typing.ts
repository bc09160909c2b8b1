import { join } from "../../src/system/paths.ts";
import { generatedName, generatedSkill } from "./generate.ts";
import { LspClient } from "./lsp_client.ts";
import { byQuarter, idleLoad, median, memoryOf, sleep } from "./timing.ts";

const EDITS = 2000;
const SENTENCE = "Then run `task-17-chore` on what is left. ";

/** Types into one generated skill under the language server, and says how that went. Linux only. */
export async function measureTyping(binary: string, root: string, count: number): Promise<string> {
  const [path, text] = [
    join(root, "skills", generatedName(0), "SKILL.md"),
    `${generatedSkill(0, count)}\nRun \`lost-one\`.\n\n`,
  ];
  const start = performance.now();
  const client = new LspClient([binary]);
  await client.start([root]);
  await client.type(path, text, "open");
  const first = performance.now() - start;

  const [delays, memory]: [number[], number[]] = [[], []];
  for (let edit = 0; edit < EDITS; edit++) {
    // Pauses of many lengths let the pass over the library begin, so that keystrokes meet each of its steps.
    await sleep(edit % SENTENCE.length === 0 ? 200 + edit * 37 % 3000 : 15);
    const struck = performance.now();
    await client.type(path, text + SENTENCE.slice(0, 1 + edit % SENTENCE.length));
    delays.push(performance.now() - struck);
    memory.push(memoryOf(client.child.pid, "VmRSS"));
    client.inbox.length = 0;
  }
  const idle = await idleLoad(client.child.pid);
  await client.stop();
  const [usual, slow, slowest] = [median(delays), delays.sort((a, b) => a - b)[0.95 * EDITS]!, delays.at(-1)!];
  return `first diagnostics ${first.toFixed(0)} ms; ${EDITS} keystrokes: median ${usual.toFixed(0)} ms, ` +
    `95th percentile ${slow.toFixed(0)} ms, slowest ${slowest.toFixed(0)} ms; idle ${idle}; memory by quarter ${
      byQuarter(memory)
    } MB`;
}
