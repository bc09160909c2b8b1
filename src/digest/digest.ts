import { Blocked } from "../blocked.ts";
import { basename, dirname, join } from "../deps/path.ts";
import type { Edge } from "../graph/edge.ts";
import { descriptionOf } from "../graph/fields.ts";
import { readAgents } from "../graph/agents.ts";
import type { Node, Survey, Visit } from "../graph/survey.ts";
import { isPathInput, locateTarget, pathFromRoot } from "../library/subject.ts";
import { LIMITS } from "../limits.ts";
import { openDocument } from "../markdown/document.ts";
import { groupBy } from "../values.ts";
import { exampleOf, occasions, setupOf, shortestInvocation, stepsOf, tipsOf, warningsOf } from "./parts.ts";
import { type Profile, profileOf } from "./profile.ts";
import { type Page, pageOf } from "./statements.ts";

/** One skill in brief. Every text in it stands in the skill's files; a part that they lack is left out. */
export interface Digest extends Profile {
  when?: string[];
  invocation?: string;
  steps?: string[];
  /** How many further steps the skill has. */
  more_steps?: number;
  watch_out?: string[];
  tips?: string[];
  setup?: string[];
  try_it?: string;
  /** The other ends of its edges, by relation. */
  related?: Record<string, string[]>;
}

const MOST_STEPS = 7;
const INCOMING: Partial<Record<Edge["type"], string>> = {
  invokes: "invoked_by",
  requires: "required_by",
  forbids: "forbidden_by",
  uses: "used_by",
};
const OUTGOING: Partial<Record<Edge["type"], string>> = {
  compose_with: "mentions",
  similar_to: "alternatives",
  belong_to: "part_of",
};

/** The digest of each skill, given by name or path. Throws `Blocked` for one that is unknown or unreadable. */
export function digestsOf(survey: Survey, operands: string[], cwd: string): Digest[] {
  const visits = operands.map((operand) => {
    const node = nodeFor(survey, operand, cwd);
    const visit = survey.visit(node);
    if (!visit) throw new Blocked(survey.passedOver.findLast(({ path }) => path === node.path)!.message);
    return visit;
  });
  // Only a file that spells a skill's name can have an edge to it.
  const names = visits.flatMap(({ skill }) => skill.ownNames);
  const mayRefer = ({ path }: Node): boolean => {
    const text = survey.attempt(path, () => survey.library.text(path, LIMITS.skillBytes))?.replace(
      /[\u2010\u2011]/g,
      "-",
    );
    return names.some((name) => text?.includes(name));
  };
  const edges = [
    ...survey.nodes.filter(mayRefer).flatMap((node) => survey.edgesFrom(node)),
    ...readAgents(survey).flatMap((agent) => agent.edges),
  ];
  return visits.map((visit) =>
    digestOf(survey, visit, edges.filter(({ source, target }) => target === visit.node.id && source !== target))
  );
}

function nodeFor(survey: Survey, operand: string, cwd: string): Node {
  const { library } = survey;
  const isPath = isPathInput({ kind: "any", value: operand });
  const path = isPath ? pathFromRoot(library, cwd, operand) : locateTarget(library, operand);
  const name = basename(dirname(join(library.root, path)));
  return survey.nodeAt(path) ?? { id: name, name, path, plugins: [] };
}

function digestOf(survey: Survey, visit: Visit, incoming: Edge[]): Digest {
  const page = pageOf(visit.skill.document);
  const pages = [page, ...readmeBeside(survey, visit.node.path)];
  const steps = stepsOf(page);
  const warnings = warningsOf(pages);
  const relations = [
    ...visit.edges.map(({ type, target, missing }) =>
      [OUTGOING[type] ?? type, missing ? `${target} (missing)` : target] as const
    ),
    ...incoming.map(({ type, source }) => [INCOMING[type] ?? (OUTGOING[type] ? "mentioned_by" : ""), source] as const),
  ].filter(([relation]) => relation);
  const related = [...groupBy(relations, ([relation]) => relation)].map((
    [relation, ends],
  ) => [relation, [...new Set(ends.map(([, name]) => name))]]);
  const ifAny = <T>(items: T[]): T[] | undefined => items.length > 0 ? items : undefined;
  return {
    ...profileOf(survey, visit, page),
    when: ifAny(occasions(descriptionOf(page.document), page)),
    invocation: shortestInvocation(visit.node.name, page),
    steps: ifAny(steps.slice(0, MOST_STEPS)),
    more_steps: steps.length > MOST_STEPS ? steps.length - MOST_STEPS : undefined,
    watch_out: ifAny(warnings),
    tips: ifAny(tipsOf(pages, warnings)),
    setup: ifAny(setupOf(pages)),
    try_it: exampleOf(pages),
    related: ifAny(related) && Object.fromEntries(related),
  };
}

function readmeBeside(survey: Survey, skillPath: string): Page[] {
  const path = skillPath.replace(/SKILL\.md$/, "README.md");
  if (survey.library.at(path).kind === "none") return [];
  const page = survey.attempt(path, () => pageOf(openDocument(survey.library.text(path, LIMITS.skillBytes))));
  return page ? [page] : [];
}
