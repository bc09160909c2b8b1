import { readAgents } from "../graph/agents.ts";
import type { Edge } from "../graph/edge.ts";
import type { Survey } from "../graph/survey.ts";
import { fieldWord } from "../markdown/frontmatter.ts";
import { agentProblems, indexProblems, nameProblems, type Naming, namingOf } from "./catalog_problems.ts";
import { cycles, transitiveConflicts, userOnlyTargets } from "./edge_problems.ts";
import { pipelineInputs } from "./pipeline_inputs.ts";
import { type Problem, sortProblems } from "./problem.ts";

/** The faults of a library that no single file shows. */
export function audit(survey: Survey): Problem[] {
  const edgeLists: Edge[][] = [];
  const pipelines: Problem[][] = [];
  const namings: Naming[] = [];
  const userOnly = new Set<string>();
  for (const visit of survey.visitAll()) {
    const { text, frontmatter } = visit.skill.document;
    edgeLists.push(visit.edges);
    pipelines.push(pipelineInputs(visit.skill, survey));
    namings.push(namingOf(visit));
    if (/^true$/i.test(fieldWord(text, frontmatter, "disable-model-invocation"))) userOnly.add(visit.node.id);
  }
  const edges = edgeLists.flat();
  return sortProblems([
    cycles(edges),
    transitiveConflicts(edges),
    userOnlyTargets(edges, userOnly),
    agentProblems(readAgents(survey), survey),
    indexProblems(survey.library),
    nameProblems(namings, survey.library),
    ...pipelines,
  ].flat());
}
