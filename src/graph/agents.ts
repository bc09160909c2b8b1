import { descriptionOf } from "../markdown/fields.ts";
import { fieldWord } from "../markdown/frontmatter.ts";
import { findInAgentSections } from "../references/find/agent_sections.ts";
import { isHidden, type NameReference } from "../references/reference.ts";
import { Resolver } from "../references/resolve.ts";
import { uniqueBy } from "../values.ts";
import type { Definition } from "../workspace/document.ts";
import { type Edge, edgeOf } from "./edge.ts";
import type { SkillGraph } from "./skill_graph.ts";

/** A subagent, with what its file says of skills. */
export interface Agent {
  name: string;
  path: string;
  description: string;
  /** Its `uses` edges, and the `workflow_next` and `depend_on` edges of its tree. */
  edges: Edge[];
  /** One edge for each skill that any of its sections names. */
  named: Edge[];
  /** The skills that the host loads for it as it starts. */
  preloads: Edge[];
  /** The phrases by which it recognises a task for a skill. */
  patterns: { skill: string; phrases: string[] }[];
}

/** Reads an agent's file. Throws `Blocked`. */
export function readAgent(graph: SkillGraph, document: Definition): Agent {
  const { workspace } = graph;
  const markdown = workspace.markdown(document);
  const name = fieldWord(markdown.text, markdown.frontmatter, "name") || document.owner.name;
  const page = { document, markdown, workspace };
  const references = findInAgentSections(page).map(new Resolver(page, graph.prose.options).name).filter((each) =>
    !isHidden(each)
  );
  const withDuty = (kind: string): NameReference[] => references.filter(({ duty }) => duty!.kind === kind);
  const use = (reference: NameReference): Edge => edgeOf(graph, name, "uses", reference);
  const steps = new Map(withDuty("step").map((step) => [step.start, step]));
  const order = [...steps.values()].flatMap((step) => {
    const after = steps.get(step.duty!.after ?? -1);
    if (!after || use(after).target === use(step).target) return [];
    return [
      { ...edgeOf(graph, use(after).target, "workflow_next", step), step: after.target.component },
      { ...edgeOf(graph, use(step).target, "depend_on", after), step: step.target.component, location: step.location },
    ];
  });
  const preloads = withDuty("preload").map(use);
  return {
    name,
    path: document.path,
    description: descriptionOf(markdown),
    edges: [...preloads, ...withDuty("use").map(use), ...order],
    named: uniqueBy(references.map(use), ({ target }) => target),
    preloads,
    patterns: withDuty("pattern").map((pattern) => ({ skill: use(pattern).target, phrases: pattern.duty!.phrases! })),
  };
}
