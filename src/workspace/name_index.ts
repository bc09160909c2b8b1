import type { Kinship } from "../reading/library_context.ts";

/** Counts of the words that a catalog's names are made of. */
export class NameIndex {
  readonly #counts = new Map<string, number>();

  constructor(private readonly names: ReadonlyMap<string, unknown>) {
    for (const name of names.keys()) for (const part of partsOf(name)) this.#counts.set(part, this.#count(part) + 1);
  }

  kinshipOf(name: string): Kinship {
    const own = Number(this.names.has(name));
    const words = name.split("-");
    const isCompound = words.length > 1;
    const others = (part: string): number => this.#count(part) - own;
    return {
      sameStart: isCompound ? others(`${words[0]}-`) : 0,
      sameEnd: isCompound ? others(`-${words.at(-1)}`) : 0,
      sharedWords: words.filter((word) => others(word) > 0).length / words.length,
      isTail: this.#count(`…${name}`) > 0 || this.names.has(words.slice(1).join("-")),
      offspring: this.#count(`${name}…`),
      // In steps, so that one more skill seldom has every document read anew.
      catalogSize: 32 - Math.clz32(this.names.size - own),
    };
  }

  #count(part: string): number {
    return this.#counts.get(part) ?? 0;
  }
}

function partsOf(name: string): string[] {
  const words = name.split("-");
  const tails = words.slice(1, 3).map((_, index) => `…${words.slice(index + 1).join("-")}`);
  const heads = words.slice(1, 4).map((_, index) => `${words.slice(0, index + 1).join("-")}…`);
  return [...new Set(words), ...heads, ...words.length > 1 ? [`${words[0]}-`, `-${words.at(-1)}`] : [], ...tails];
}
