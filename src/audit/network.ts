import type { Edge } from "../graph/edge.ts";
import { remember } from "../values.ts";

/** Edges with their ends numbered, for searches that may cross a large library thousands of times. */
export class Network {
  readonly #numbers = new Map<string, number>();
  readonly #leaving: number[][] = [];
  readonly #sources: number[];
  readonly #targets: number[];

  constructor(private readonly edges: Edge[]) {
    const numberOf = (name: string): number => remember(this.#numbers, name, () => this.#leaving.push([]) - 1);
    this.#sources = edges.map(({ source }) => numberOf(source));
    this.#targets = edges.map(({ target }) => numberOf(target));
    this.#sources.forEach((source, edge) => this.#leaving[source]!.push(edge));
  }

  /** For each of `goals` that `start` leads to, a shortest way there. `isShortcut` bars edges that leave `start`. */
  waysFrom(start: string, goals: string[], isShortcut: (edge: Edge) => boolean = () => false): Map<string, Edge[]> {
    const first = this.#numbers.get(start);
    const wanted = new Map(
      goals.filter((goal) => this.#numbers.has(goal)).map((goal) => [this.#numbers.get(goal)!, goal]),
    );
    const ways = new Map<string, Edge[]>();
    if (first === undefined) return ways;
    const arrivals = new Int32Array(this.#leaving.length).fill(-1);
    const queue = [first];
    for (let at = 0; at < queue.length && ways.size < wanted.size; at++) {
      for (const edge of this.#leaving[queue[at]!]!) {
        const target = this.#targets[edge]!;
        if (arrivals[target]! >= 0 || (at === 0 && isShortcut(this.edges[edge]!))) continue;
        arrivals[target] = edge;
        if (target !== first) queue.push(target);
        if (wanted.has(target)) ways.set(wanted.get(target)!, this.#wayBack(arrivals, first, edge));
      }
    }
    return ways;
  }

  /** The groups of skills that all lead to one another, by Tarjan's method without recursion. */
  knots(): string[][] {
    const names = [...this.#numbers.keys()];
    const [order, lowest, next] = [0, 0, 0].map(() => new Int32Array(names.length)) as [
      Int32Array,
      Int32Array,
      Int32Array,
    ];
    const knots: string[][] = [];
    const open: number[] = [];
    let count = 0;
    for (const root of names.keys()) {
      const trail = order[root] ? [] : [root];
      for (let node; (node = trail.at(-1)) !== undefined;) {
        if (!order[node]) [order[node], lowest[node]] = [++count, count, open.push(node)];
        const edge = this.#leaving[node]![next[node]!];
        if (edge !== undefined) {
          const target = this.#targets[edge]!;
          if (!order[target]) trail.push(target);
          else [lowest[node], next[node]] = [Math.min(lowest[node]!, lowest[target]!), next[node]! + 1];
          continue;
        }
        trail.pop();
        if (lowest[node] !== order[node]) continue;
        const members = open.splice(open.lastIndexOf(node));
        for (const member of members) lowest[member] = names.length + 1;
        const loops = members.length > 1 || this.#leaving[node]!.some((other) => this.#targets[other] === node);
        if (loops) knots.push(members.map((member) => names[member]!).sort());
      }
    }
    return knots;
  }

  #wayBack(arrivals: Int32Array, first: number, last: number): Edge[] {
    const way = [last];
    while (this.#sources[way.at(-1)!] !== first) way.push(arrivals[this.#sources[way.at(-1)!]!]!);
    return way.reverse().map((edge) => this.edges[edge]!);
  }
}
