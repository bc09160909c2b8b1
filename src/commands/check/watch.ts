import type { Terminal } from "../../cli/terminal.ts";
import type { CheckOptions, Input, Run } from "./checker.ts";
import { recheck } from "./rechecker.ts";

/** What to watch, and how to show it. */
export interface WatchJob {
  inputs: Input[];
  options: CheckOptions;
  render(run: Run): Promise<string>;
  isText: boolean;
}

const CLEAR_SCREEN = "\x1b[H\x1b[2J\x1b[3J";

/** Prints verdicts until nobody reads them. */
export async function watch({ inputs, options, render, isText }: WatchJob, terminal: Terminal): Promise<number> {
  const redraws = isText && terminal.out.isTerminal();
  for await (const update of recheck(terminal.system, inputs, options)) {
    const body = await render(redraws ? update : { root: update.root, outcomes: update.changed });
    const time = new Date().toTimeString().slice(0, 8);
    const screen = `${CLEAR_SCREEN}Watching for changes. Ctrl-C stops.\n\n${body}\nLast check at ${time}.\n`;
    if (!terminal.out.write(redraws ? screen : body)) break;
  }
  return 0;
}
