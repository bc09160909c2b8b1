import { lineAt, type Span } from "./source.ts";

const DELIMITER = /^[ \t]*```([\w-]*)[ \t]*$/;

/**
 * Authors put ```sh blocks inside a ```markdown template without lengthening the outer fence. CommonMark would end
 * the template early, and take the instructions after it for code. An agent sees the nesting, so this does too.
 */
export class NestedFences {
  /** Where the lines that open and close inner blocks begin. */
  readonly #inner = new Set<number>();
  #searchedTo = 0;

  constructor(private readonly text: string) {}

  /** Looks for blocks inside the Markdown fence that `opening` opens. They count only if the fence is then closed. */
  lookInside(opening: Span): void {
    if (opening.end < this.#searchedTo) return;
    const found: number[] = [];
    let depth = 1;
    let line = opening;
    while (depth > 0 && line.end < this.text.length) {
      line = lineAt(this.text, line.end + 1);
      const delimiter = DELIMITER.exec(this.text.slice(line.start, line.end));
      if (delimiter && (depth += delimiter[1] ? 1 : -1) > 0) found.push(line.start);
    }
    this.#searchedTo = line.end;
    if (depth === 0) { for (const start of found) this.#inner.add(start); }
  }

  /** The line, with its backticks made harmless if it delimits an inner block. */
  defuse(line: string, start: number): string {
    return this.#inner.has(start) ? line.replace("```", "'''") : line;
  }

  get hasAny(): boolean {
    return this.#inner.size > 0;
  }
}
