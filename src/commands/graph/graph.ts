import type { Edge } from "../../analysis/edge.ts";
import type { SkillGraph } from "../../analysis/skill_graph.ts";
import { Blocked } from "../../blocked.ts";
import { compareText, nearNames } from "../../names.ts";
import { groupBy, uniqueBy } from "../../values.ts";

/** A library's skills and agents, and the edges between them. */
export interface Graph {
  skills: { name: string; path: string }[];
  agents: { name: string; path: string }[];
  edges: Edge[];
}

/** The edges along which work flows. */
const CALLS = ["invokes", "requires", "uses"];

/** Reads the whole library. */
export function buildGraph(library: SkillGraph): Graph {
  const agents = library.agents();
  const edges = [...library.skillEdges(), ...agents.flatMap((agent) => agent.edges)];
  const byName = (a: { name: string }, b: { name: string }): number => compareText(a.name, b.name);
  return {
    skills: library.nodes.map(({ id, path }) => ({ name: id, path })).sort(byName),
    agents: agents.map(({ name, path }) => ({ name, path })).sort(byName),
    edges: uniqueBy(edges, ({ source, type, target }) => `${source} ${type} ${target}`)
      .sort((a, b) =>
        compareText(a.source, b.source) || compareText(a.type, b.type) || compareText(a.target, b.target)
      ),
  };
}

/** An edge as the data formats give it. */
export function asPrinted({ source, target, type, missing, external, location: { path, range, quote } }: Edge): object {
  return { source, target, type, missing, external, evidence: { path, line: range.start.line, quote: quote.text } };
}

/** The graph's counts. */
export function metadataOf({ skills, agents, edges }: Graph): Record<string, unknown> {
  const types = [...groupBy(edges, ({ type }) => type)].map(([type, group]) => [type, group.length] as const);
  return {
    skills: skills.length,
    agents: agents.length,
    edges: edges.length,
    missing: new Set(edges.filter(({ missing }) => missing).map(({ target }) => target)).size,
    edge_types: Object.fromEntries(types.sort((a, b) => compareText(a[0], b[0]))),
  };
}

/** The part around `name`: every edge that touches it, and its callers and callees, direct and indirect. */
export function focusOn(graph: Graph, name: string): Graph {
  const names = new Set([...graph.skills, ...graph.agents].map((node) => node.name));
  if (!names.has(name) && !graph.edges.some(({ target }) => target === name)) {
    const namesakes = [...names].filter((id) => id.endsWith(`:${name}`) || id.endsWith(`/${name}`));
    const near = namesakes.length > 0 ? namesakes : nearNames(name, names).map((candidate) => candidate.name);
    throw new Blocked(
      `The graph has nothing named ${name}.`,
      near.length > 0 ? `Did you mean ${near.join(" or ")}?` : "Check --focus.",
    );
  }
  const calls = graph.edges.filter(({ type }) => CALLS.includes(type));
  const kept = new Set([...reachable(calls, name, "source", "target"), ...reachable(calls, name, "target", "source")]);
  const edges = graph.edges.filter((edge) => kept.has(edge) || edge.source === name || edge.target === name);
  const touched = new Set([name, ...edges.flatMap(({ source, target }) => [source, target])]);
  const isTouched = (node: { name: string }): boolean => touched.has(node.name);
  return { skills: graph.skills.filter(isTouched), agents: graph.agents.filter(isTouched), edges };
}

function reachable(edges: Edge[], start: string, from: "source" | "target", to: "source" | "target"): Edge[] {
  const leaving = groupBy(edges, (edge) => edge[from]);
  const reached = new Set([start]);
  const found: Edge[] = [];
  for (const name of reached) {
    for (const edge of leaving.get(name) ?? []) {
      found.push(edge);
      reached.add(edge[to]);
    }
  }
  return found;
}
