import type * as lsp from "vscode-languageserver";
import type { Position, Range } from "../markdown/location.ts";
import type { Source } from "../markdown/source.ts";

/** How many of a client's units a code point takes. */
const WIDTHS = {
  "utf-8": (character: string) => new TextEncoder().encode(character).length,
  "utf-16": (character: string) => character.length,
  "utf-32": () => 1,
};

export type Encoding = keyof typeof WIDTHS;

/** The first of a client's encodings that is known here. */
export function chooseEncoding(offered: string[] = []): Encoding {
  return offered.find((name): name is Encoding => Object.hasOwn(WIDTHS, name)) ?? "utf-16";
}

/** Turns places in one file into a client's positions, and back. */
export class Positions {
  constructor(readonly source: Source, private readonly encoding: Encoding) {}

  /** A range without columns covers its lines. */
  range({ start, end }: Range): lsp.Range {
    return { start: this.#position({ column: 1, ...start }), end: this.#position(end) };
  }

  between(start: number, end: number): lsp.Range {
    return this.range({ start: this.source.place(start), end: this.source.place(end) });
  }

  offset({ line, character }: lsp.Position): number {
    const span = this.source.lineAround(this.source.offset({ line: line + 1 }));
    let offset = span.start;
    for (const each of this.source.slice(span)) {
      if ((character -= WIDTHS[this.encoding](each)) < 0) break;
      offset += each.length;
    }
    return offset;
  }

  #position({ line, column = Infinity }: Position): lsp.Position {
    const text = this.source.slice(this.source.lineAround(this.source.offset({ line })));
    if (/^[ -~]*$/.test(text.slice(0, column))) return { line: line - 1, character: Math.min(column - 1, text.length) };
    const before = [...text.slice(0, 2 * column)].slice(0, column - 1);
    return { line: line - 1, character: before.reduce((sum, each) => sum + WIDTHS[this.encoding](each), 0) };
  }
}
