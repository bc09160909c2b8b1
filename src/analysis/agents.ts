import { descriptionOf } from "../markdown/fields.ts";
import { fieldWord } from "../markdown/frontmatter.ts";
import { locate } from "../markdown/location.ts";
import { spell } from "../names.ts";
import { uniqueBy } from "../values.ts";
import type { Definition } from "../workspace/document.ts";
import { type Named, readAgentSections } from "./agent_sections.ts";
import { type Edge, type EdgeType, whereabouts } from "./edge.ts";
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
  const sections = readAgentSections(markdown, (skill) => workspace.catalog.names.has(skill));
  const isWanted = ({ reference }: Named): boolean => !workspace.config.isNotSkill(reference);
  const edgeTo = ({ reference, line }: Named, type: EdgeType, source: string, place = { reference, line }): Edge => {
    const { component, provider } = workspace.resolve(reference, document);
    const indent = Math.max(0, markdown.source.slice(place.line).search(/\S/));
    const sentence = {
      start: place.line.start + indent,
      end: place.line.start + markdown.source.slice(place.line).trimEnd().length,
    };
    return {
      source,
      target: component ? graph.idOf(component) : spell(reference),
      type,
      ...whereabouts(component, provider !== undefined || workspace.config.isExternal(reference)),
      location: locate(
        document.path,
        markdown.source,
        place.reference,
        sentence,
      ),
    };
  };
  const use = (named: Named): Edge => edgeTo(named, "uses", name);
  const order = sections.steps.filter(isWanted).flatMap(({ after, ...step }) => {
    if (!after || !isWanted(after) || use(after).target === use(step).target) return [];
    return [edgeTo(step, "workflow_next", use(after).target), edgeTo(after, "depend_on", use(step).target, step)];
  });
  const preloads = sections.preloads.filter(isWanted).map(use);
  const uses = [...preloads, ...sections.uses.filter(isWanted).map(use)];
  const others = [...sections.steps, ...sections.patterns].filter(isWanted).map(use);
  return {
    name,
    path: document.path,
    description: descriptionOf(markdown),
    edges: [...uses, ...order],
    named: uniqueBy([...uses, ...others], ({ target }) => target),
    preloads,
    patterns: sections.patterns.map((pattern) => ({ skill: use(pattern).target, phrases: pattern.phrases })),
  };
}
