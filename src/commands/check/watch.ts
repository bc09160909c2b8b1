import type { Terminal } from "../../cli/terminal.ts";
import { watchScreen } from "../../cli/watch_screen.ts";
import type { CheckOptions, Input, Run } from "./checker.ts";
import { recheck } from "./rechecker.ts";

/** What to watch, and how to show it. */
export interface WatchJob {
  inputs: Input[];
  options: CheckOptions;
  render(run: Run): Promise<string>;
  isText: boolean;
}

/** Prints verdicts until nobody reads them. */
export async function watch({ inputs, options, render, isText }: WatchJob, terminal: Terminal): Promise<number> {
  const redraws = isText && terminal.out.isTerminal();
  for await (const update of recheck(terminal.system, inputs, options)) {
    const body = await render(redraws ? update : { root: update.root, outcomes: update.changed });
    if (!terminal.out.write(redraws ? watchScreen(body) : body)) break;
  }
  return 0;
}
