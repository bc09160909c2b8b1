import type { SkillGraph } from "../graph/skill_graph.ts";
import { compareText } from "../names.ts";
import { EDGE_KINDS } from "../reading/classes.ts";
import type { Component } from "../workspace/document.ts";
import type { Changes } from "./changes.ts";

interface Named {
  name: string;
  path: string;
}

interface ChangedEdge {
  source: string;
  type: string;
  target: string;
}

/** What a change did to a library's skills and edges. */
export interface ChangeSummary {
  added: Named[];
  removed: Named[];
  renamed: { from: string; to: string; from_path: string; to_path: string }[];
  edges_added: ChangedEdge[];
  edges_removed: ChangedEdge[];
}

type States = [before: SkillGraph, after: SkillGraph];

/**
 * The skills and edges that differ. An edge stays the same when its skills are renamed. `touched` has only the edges of the
 * files that the change bears on. A skill's other files are read from `whole`, and only if those edges differ.
 */
export function summarize(changes: Changes, touched: States, whole: States): ChangeSummary {
  const named = (components: Component[]): Named[] =>
    components.filter(({ kind }) => kind === "skill").map(({ name, path }) => ({ name, path }));
  const nameOf = (name: string): string => changes.withNewNames(name);
  const edgesOf = (graph: SkillGraph, isWanted: (id: string) => boolean): Map<string, ChangedEdge> =>
    new Map(
      graph.nodes.filter((node) => isWanted(node.id) && graph.inFocus(node)).flatMap((node) => graph.edgesFrom(node))
        .filter(({ type }) => (EDGE_KINDS as readonly string[]).includes(type))
        .map(({ source, type, target }) => [`${nameOf(source)} ${type} ${nameOf(target)}`, { source, type, target }]),
    );
  const compare = ([before, after]: States, isWanted: (id: string) => boolean) => {
    const [old, present] = [edgesOf(before, isWanted), edgesOf(after, isWanted)];
    return { edges_added: only(present, old), edges_removed: only(old, present) };
  };
  const differing = new Set(Object.values(compare(touched, () => true)).flat().map(({ source }) => nameOf(source)));
  return {
    added: named(changes.added),
    removed: named(changes.removed),
    renamed: [...changes.moved].filter(([{ kind }]) => kind === "skill")
      .map(([from, to]) => ({ from: from.name, to: to.name, from_path: from.path, to_path: to.path })),
    ...compare(whole, (id) => differing.has(nameOf(id))),
  };
}

function only(edges: Map<string, ChangedEdge>, others: Map<string, ChangedEdge>): ChangedEdge[] {
  return [...edges].filter(([key]) => !others.has(key)).sort(([a], [b]) => compareText(a, b)).map(([, edge]) => edge);
}
