import type { Stream } from "./terminal.ts";

const QUIET_MS = 300;
const REDRAW_MS = 100;
const ERASE_LINE = "\r\x1b[K";

/** A counter on a terminal, shown only once the work has proved to be long. */
export class Progress {
  #nextDraw: number;
  #isShown = false;

  constructor(private readonly stream: Stream, private readonly now: () => number = Date.now) {
    this.#nextDraw = now() + QUIET_MS;
  }

  show(done: number, total: number, noun = "skills"): void {
    if (this.now() < this.#nextDraw) return;
    this.#nextDraw = this.now() + REDRAW_MS;
    if (this.stream.isTerminal()) {
      this.#isShown = this.stream.write(`${ERASE_LINE}Checking ${done + 1} of ${total} ${noun}`);
    }
  }

  clear(): void {
    if (this.#isShown) this.stream.write(ERASE_LINE);
  }
}
