import { Blocked, orBlocked } from "../blocked.ts";
import { spell } from "../names.ts";
import { groupBy, lazy, remember } from "../values.ts";
import type { PassedOver } from "../workspace/catalog/catalog.ts";
import type { Component, Definition, Document } from "../workspace/document.ts";
import type { Inventory } from "../workspace/inventory.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Agent, readAgent } from "./agents.ts";
import type { Analysis } from "./analysis.ts";
import { type Edge, type EdgeType, whereabouts } from "./edge.ts";
import { readingAhead } from "./read_ahead.ts";
import { holdsElsewhere, isEdge, isHidden, type Reference } from "./references.ts";

/** A skill of the library, under the name that the graph gives it. */
export interface SkillNode extends Definition {
  /** Its name; where several skills share that, the name with its plugin, or the folder's path. */
  id: string;
}

/** A library's skills and agents with the edges between them. A file that cannot be used is noted, and stops nothing. */
export class SkillGraph {
  readonly workspace: Workspace;
  readonly nodes: SkillNode[];
  readonly #byPath: Map<string, SkillNode>;
  readonly #edges = new Map<string, Edge[] | undefined>();

  /** With an `inventory`, the other files in a skill's folder speak for it too. */
  constructor(
    readonly analysis: Analysis,
    readonly inventory?: Inventory,
    private readonly unusable = new Map<string, PassedOver>(),
  ) {
    this.workspace = analysis.workspace;
    const skills = this.workspace.skills();
    const qualified = ({ name, prefixes }: Component): string => spell({ name, plugin: prefixes[0] });
    const namesakes = groupBy(skills, ({ owner }) => owner.name);
    const prefixed = groupBy(skills, ({ owner }) => qualified(owner));
    this.nodes = skills.map((skill) => {
      const { owner, path } = skill;
      if (namesakes.get(owner.name)!.length === 1) return { ...skill, id: owner.name };
      const isUnique = prefixed.get(qualified(owner))!.length === 1;
      return { ...skill, id: isUnique ? qualified(owner) : path.replace(/\/?SKILL\.md$/, "") || "." };
    });
    this.#byPath = new Map(this.nodes.map((node) => [node.path, node]));
  }

  /** The same library, where the other files in a skill's folder speak for it too. What that passes over is noted here. */
  deepened(inventory: Inventory): SkillGraph {
    return new SkillGraph(this.analysis, inventory, this.unusable);
  }

  /** The files that could not be used so far. */
  passedOver(): PassedOver[] {
    const { catalog, config } = this.workspace;
    // A listed skill that is not on disk is a problem of its own, and no file was passed over.
    const gaps = catalog.gaps().filter(({ path }) =>
      !config.isExcluded(path) && !(catalog.isIndexed && catalog.names.has(path.split("/")[1]!))
    );
    return [...this.workspace.faults(), ...gaps, ...this.unusable.values()];
  }

  passOver(path: string, message: string): void {
    this.unusable.set(`${path} ${message}`, { path, message });
  }

  /** Runs `read`. If it is blocked, the file is noted as passed over. */
  attempt<T>(path: string, read: () => T): T | undefined {
    const result = orBlocked(read);
    if (!(result instanceof Blocked)) return result;
    this.passOver(path, result.message);
    return undefined;
  }

  nodeAt(path: string): SkillNode | undefined {
    return this.#byPath.get(path);
  }

  /** What the graph calls a skill or command. */
  idOf({ path, name }: Component): string {
    return this.nodeAt(path)?.id ?? name;
  }

  /** Reads every skill now, which in a large library a second thread can help with. */
  async readAll(workerModule?: string): Promise<void> {
    for await (const node of readingAhead(this.analysis, this.nodes, workerModule)) this.#read(node);
  }

  /** The skills that can be read. */
  readableNodes(): SkillNode[] {
    return this.nodes.filter((node) => this.isReadable(node));
  }

  isReadable(node: SkillNode): boolean {
    return this.#read(node) !== undefined;
  }

  edgesFrom(node: SkillNode): Edge[] {
    return this.#read(node) ?? [];
  }

  /** The edges of every skill. */
  readonly skillEdges = lazy((): Edge[] => this.nodes.flatMap((node) => this.edgesFrom(node)));

  readonly agents = lazy((): Agent[] =>
    this.workspace.agents().flatMap((document) => this.attempt(document.path, () => readAgent(this, document)) ?? [])
  );

  #read(node: SkillNode): Edge[] | undefined {
    return remember(this.#edges, node.path, () => this.attempt(node.path, () => this.#edgesIn(node)));
  }

  /** The edges of a file that is no skill's, such as a command. `source` is what to call it. */
  edgesOfOther(document: Document, source: string): Edge[] {
    return this.#edgesOf(source, this.#referencesBeside(document));
  }

  #edgesIn(node: SkillNode): Edge[] {
    const supporting = this.inventory?.supportingFilesOf(node.owner) ?? [];
    const beside = supporting.flatMap((document) => this.#referencesBeside(document));
    return this.#edgesOf(node.id, [...this.analysis.referencesIn(node), ...beside]);
  }

  #referencesBeside(document: Document): Reference[] {
    const references = this.attempt(document.path, () => this.analysis.referencesIn(document)) ?? [];
    return references.filter((each) => !each.isSelf && holdsElsewhere(each));
  }

  /** One edge for each target and type. A target that has an edge of `check` gets no advisory one. */
  #edgesOf(source: string, references: Reference[]): Edge[] {
    const firm = references.filter(isEdge);
    const bound = new Set(firm.map(({ target }) => target));
    const loose = references.filter((reference) => isAdvisory(reference) && !bound.has(reference.target));
    const edges = new Map<string, Edge>();
    for (const reference of [...firm, ...loose]) {
      const { component, exemption, location } = reference;
      const target = component ? this.idOf(component) : reference.target;
      for (const type of isEdge(reference) ? reference.edges : [advisoryType(reference)]) {
        remember(edges, `${type} ${target}`, () => ({
          source,
          target,
          type,
          ...whereabouts(component, exemption !== undefined),
          location,
        }));
      }
    }
    return [...edges.values()];
  }
}

function isAdvisory(reference: Reference): boolean {
  const { reason, isSelf, component } = reference;
  return reason !== undefined && !isSelf && !isHidden(reference) && (component !== undefined || reason !== "example");
}

const PART_OF = /\b(?:(?:part|sub-?skill|phase|stage|step) of|parent(?: skill)?:?)[\s*`/[]*(?:the[\s*`/[]+)?$/i;

function advisoryType({ reason, location: { quote } }: Reference): EdgeType {
  if (reason === "redirect") return "similar_to";
  return PART_OF.test(quote.text.slice(0, quote.marked.start)) ? "belong_to" : "compose_with";
}
