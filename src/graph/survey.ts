import { Blocked, orBlocked } from "../blocked.ts";
import { isEdge, type ResolvedReference, resolveReferences } from "../check/references.ts";
import { NAME_AT } from "../check/verdict.ts";
import type { Skill } from "../library/catalog.ts";
import type { Library } from "../library/library.ts";
import { type ReadSkill, readSkill } from "../library/read_skill.ts";
import { spell } from "../names.ts";
import { groupBy, remember } from "../values.ts";
import type { Edge, EdgeType } from "./edge.ts";

/** A file that could not be used, and why. The rest of the library is still reported. */
export interface PassedOver {
  path: string;
  message: string;
}

/** A skill of the library, under the name that the graph gives it. */
export interface Node extends Skill {
  /** Its name; where several skills share that, the name with its plugin, or the folder's path. */
  id: string;
}

/** A skill that has been read, with the edges that leave it. */
export interface Visit {
  node: Node;
  skill: ReadSkill;
  edges: Edge[];
}

/** The skills of a library, for the commands that look at all of them. */
export class Survey {
  readonly nodes: Node[];
  readonly passedOver: PassedOver[] = [];
  readonly #byPath: Map<string, Node>;
  readonly #edges = new Map<Node, Edge[]>();

  constructor(readonly library: Library) {
    const skills = library.catalog.skills().filter(({ path }) => !library.isExcluded(path));
    const namesakes = groupBy(skills, ({ name }) => name);
    const prefixed = groupBy(skills, ({ name, plugins }) => spell({ name, plugin: plugins[0] }));
    this.nodes = skills.map((skill) => {
      const qualified = spell({ name: skill.name, plugin: skill.plugins[0] });
      const isAlone = namesakes.get(skill.name)!.length === 1;
      const folder = skill.path.replace(/\/?SKILL\.md$/, "") || ".";
      return { ...skill, id: isAlone ? skill.name : prefixed.get(qualified)!.length === 1 ? qualified : folder };
    });
    this.#byPath = new Map(this.nodes.map((node) => [node.path, node]));
    if (library.catalog.isIndexed) return;
    for (const { path, sentences } of library.catalog.gaps()) this.passOver(path, sentences.join(" "));
  }

  /** The node of a file, if it is a skill of the survey. */
  nodeAt(path: string): Node | undefined {
    return this.#byPath.get(path);
  }

  /** What the graph calls a skill or command. */
  idOf(skill: Skill): string {
    return this.nodeAt(skill.path)?.id ?? skill.name;
  }

  passOver(path: string, message: string): void {
    if (!this.passedOver.some((other) => other.path === path && other.message === message)) {
      this.passedOver.push({ path, message });
    }
  }

  /** Runs `read`. If it is blocked, the file is noted as passed over. */
  attempt<T>(path: string, read: () => T): T | undefined {
    const result = orBlocked(read);
    if (!(result instanceof Blocked)) return result;
    this.passOver(path, result.message);
    return undefined;
  }

  /** Reads one skill. Its text is not kept, so a large library fits in memory. */
  visit(node: Node): Visit | undefined {
    const skill = this.attempt(node.path, () => readSkill(this.library, node.path, { explain: true }));
    const edges = skill ? this.#edgesIn(node, skill) : [];
    this.#edges.set(node, edges);
    return skill && { node, skill, edges };
  }

  /** Reads every skill in turn. */
  *visitAll(): Generator<Visit> {
    for (const node of this.nodes) {
      const visit = this.visit(node);
      if (visit) yield visit;
    }
  }

  /** The edges that leave a skill. */
  edgesFrom(node: Node): Edge[] {
    return this.#edges.get(node) ?? this.visit(node)?.edges ?? [];
  }

  /** One edge for each target and type. A target that has an edge of `check` gets no advisory one. */
  #edgesIn(node: Node, skill: ReadSkill): Edge[] {
    const references = resolveReferences(this.library, skill, true);
    const firm = references.filter(isEdge);
    const bound = new Set(firm.map(({ target }) => target));
    const loose = references.filter((reference) => isAdvisory(reference) && !bound.has(reference.target));
    const edges = new Map<string, Edge>();
    for (const reference of [...firm, ...loose]) {
      const target = reference.skill ? this.idOf(reference.skill) : reference.target;
      for (const type of isEdge(reference) ? reference.edges : [advisoryType(reference)]) {
        remember(edges, `${type} ${target}`, () => {
          const { line, quote } = reference.locate();
          const absence = reference.skill
            ? {}
            : reference.exemption
            ? { external: true as const }
            : { missing: true as const };
          return { source: node.id, target, type, ...absence, evidence: { path: node.path, line, quote } };
        });
      }
    }
    return [...edges.values()];
  }
}

function isAdvisory({ reason, isSelf, skill, exemption }: ResolvedReference): boolean {
  const isHidden = exemption !== undefined && exemption !== "external";
  return reason !== undefined && !isSelf && !isHidden && (skill !== undefined || reason !== "example");
}

function advisoryType({ reason, mention, locate }: ResolvedReference): EdgeType {
  if (reason === "redirect" || mention.topics.has("redirect")) return "similar_to";
  const { quote, [NAME_AT]: nameAt } = locate();
  const isPart = /\b(?:(?:part|sub-?skill|phase|stage|step) of|parent(?: skill)?:?)[\s*`/[]*(?:the[\s*`/[]+)?$/i.test(
    quote.slice(0, nameAt),
  );
  return isPart ? "belong_to" : "compose_with";
}
