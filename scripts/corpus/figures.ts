import { EDGE_KINDS, type EdgeKind } from "../../src/reading/classes.ts";
import type { LabelledPlace } from "./libraries.ts";

/** What the checker said of one name in one file. */
export interface Outcome {
  edges: readonly EdgeKind[];
  /** It fails rule 1 or 3. */
  isFailed: boolean;
  /** It has a finding or a warning. */
  isReported: boolean;
}

const CODES: Record<EdgeKind, string> = { invokes: "IB", forbids: "F", requires: "RB" };

/** What every reading says of a name's places; `undefined` where they differ or are undecided. */
function agreed(places: LabelledPlace[], judge: (codes: string[]) => boolean | undefined): boolean | undefined {
  const answers = new Set(
    places[0]!.slice(2).map((_, reading) => judge(places.map((place) => place[2 + reading] as string))),
  );
  return answers.size === 1 ? [...answers][0] : undefined;
}

function hasEdge(places: LabelledPlace[], kind: EdgeKind): boolean | undefined {
  return agreed(places, (codes) => {
    const own = codes.filter((code) => CODES[kind].includes(code[0]!));
    if (own.some((code) => !code.endsWith("?") || (code === "B?" && kind === "invokes"))) return true;
    return own.length > 0 || codes.includes("z") ? undefined : false;
  });
}

/** Whether the name means a skill in that file, samples aside. */
export function isReference(places: LabelledPlace[]): boolean | undefined {
  return agreed(
    places,
    (codes) => codes.some((code) => !"xze".includes(code)) || (codes.every((code) => code === "x") ? false : undefined),
  );
}

/** Counts outcomes against labels. docs/accuracy.md defines the figures. */
export class Tally {
  readonly #counts = new Map<string, { hits: number; all: number }>();

  /** Counts a name in the library as it is. */
  addIntact(places: LabelledPlace[], isInCatalog: boolean, { edges, isFailed, isReported }: Outcome): void {
    for (const kind of EDGE_KINDS) {
      const [wanted, found] = [hasEdge(places, kind), edges.includes(kind)];
      if (wanted !== false) this.#add("edges not scored", wanted === undefined);
      for (const scope of ["", ` of ${kind}`]) {
        if (wanted !== undefined && found) this.#add(`precision${scope}`, wanted);
        if (wanted) this.#add(`recall${scope}`, found);
      }
    }
    if (isInCatalog) return;
    if (isReference(places)) this.#add("missing reported", isReported);
    if (isReference(places) !== false) return;
    this.#add("false failures", isFailed);
    this.#add("false alarms", isReported);
  }

  /** Counts a reference once its skill has been taken out. */
  addDeleted(places: LabelledPlace[], { isFailed, isReported }: Outcome): void {
    this.#add("deletions reported", isReported);
    if (EDGE_KINDS.some((kind) => hasEdge(places, kind))) this.#add("deletions caught", isFailed);
  }

  /** Each figure as a share, with the count that it is a share of. */
  figures(): Record<string, { share: number; of: number }> {
    const sorted = [...this.#counts].sort(([a], [b]) => a < b ? -1 : 1);
    return Object.fromEntries(
      sorted.map(([name, { hits, all }]) => [name, { share: Math.round(1000 * hits / all) / 1000, of: all }]),
    );
  }

  toString(): string {
    return Object.entries(this.figures()).map(([name, { share, of }]) => `${name}: ${share.toFixed(3)} of ${of}`).join(
      "\n",
    );
  }

  #add(figure: string, isHit: boolean): void {
    const { hits, all } = this.#counts.get(figure) ?? { hits: 0, all: 0 };
    this.#counts.set(figure, { hits: hits + Number(isHit), all: all + 1 });
  }
}
