import { isListed } from "../check/exemptions.ts";
import { basename } from "../deps/path.ts";
import { LIMITS } from "../limits.ts";
import { openDocument } from "../markdown/document.ts";
import { fieldWord } from "../markdown/frontmatter.ts";
import { spell } from "../names.ts";
import { uniqueBy } from "../values.ts";
import { type Named, readAgentSections } from "./agent_file.ts";
import type { Edge, EdgeType } from "./edge.ts";
import { descriptionOf } from "./fields.ts";
import type { Survey } from "./survey.ts";

/** An `agents/*.md` file. */
export interface Agent {
  name: string;
  path: string;
  description: string;
  /** Its `uses` edges, and the `workflow_next` and `depend_on` edges of its tree. */
  edges: Edge[];
  /** One edge for each skill that any of its sections names. */
  named: Edge[];
  /** The phrases by which it recognises a task for a skill. */
  patterns: { skill: string; phrases: string[] }[];
}

/** Reads the library's agents. */
export function readAgents(survey: Survey): Agent[] {
  const { library } = survey;
  return library.catalog.agentPaths().filter((path) => !library.isExcluded(path))
    .flatMap((path) => survey.attempt(path, () => readAgent(survey, path)) ?? []);
}

function readAgent(survey: Survey, path: string): Agent {
  const { library } = survey;
  const document = openDocument(library.text(path, LIMITS.skillBytes));
  const name = fieldWord(document.text, document.frontmatter, "name") || basename(path, ".md");
  const sections = readAgentSections(document, (skill) => library.catalog.names.has(skill));
  const isWanted = ({ reference }: Named): boolean => !isListed(library.config.notSkills, reference);
  const edgeTo = ({ reference, line }: Named, type: EdgeType, source: string, place = { reference, line }): Edge => {
    const { skill } = library.resolve(reference, path);
    const absence = skill
      ? {}
      : isListed(library.config.external, reference)
      ? { external: true as const }
      : { missing: true as const };
    const quote = document.source.slice(document.source.excerpt(place.line, place.reference.offset)).trim();
    const evidence = { path, line: document.source.place(place.reference.offset).line, quote };
    return { source, target: skill ? survey.idOf(skill) : spell(reference), type, ...absence, evidence };
  };
  const use = (named: Named): Edge => edgeTo(named, "uses", name);
  const order = sections.steps.filter(isWanted).flatMap(({ after, ...step }) => {
    if (!after || !isWanted(after) || use(after).target === use(step).target) return [];
    return [edgeTo(step, "workflow_next", use(after).target), edgeTo(after, "depend_on", use(step).target, step)];
  });
  const named = [...sections.uses, ...sections.steps, ...sections.patterns].filter(isWanted).map(use);
  return {
    name,
    path,
    description: descriptionOf(document),
    edges: [...sections.uses.filter(isWanted).map(use), ...order],
    named: uniqueBy(named, ({ target }) => target),
    patterns: sections.patterns.map((pattern) => ({ skill: use(pattern).target, phrases: pattern.phrases })),
  };
}
