import { Blocked, orBlocked } from "../blocked.ts";
import { findFrontmatter } from "../markdown/frontmatter.ts";
import { lineOf, type Location } from "../markdown/location.ts";
import { plainTypography } from "../markdown/typography.ts";
import { spell } from "../names.ts";
import type { ReferenceIndex } from "../references/index.ts";
import type { ProseCache } from "../references/prose_cache.ts";
import { readingAhead } from "../references/read_ahead.ts";
import { isEdge, isHidden, isOutright, isSureEdge, nameOf, type NameReference } from "../references/reference.ts";
import { lazy, lookup, remember } from "../values.ts";
import type { PassedOver } from "../workspace/catalog/catalog.ts";
import type { Component, Definition, Document } from "../workspace/document.ts";
import { ownNamesOf } from "../workspace/own_names.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { type Agent, readAgent } from "./agents.ts";
import { type Edge, edgeOf, type EdgeType } from "./edge.ts";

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
  readonly #byId = lookup(() => this.nodes, ({ id }) => id);
  readonly #edges = new Map<string, Edge[] | undefined>();

  /**
   * With an `index`, the other files in a skill's folder speak for it too. What is said of every skill holds only for those
   * `inFocus`; any other is read when it is asked for by name.
   */
  constructor(
    readonly prose: ProseCache,
    readonly index?: ReferenceIndex,
    readonly inFocus: (document: Document) => boolean = () => true,
    /** Whether a document's edges are wanted. */
    private readonly isRead: (document: Document) => boolean = () => true,
    private readonly unusable = new Map<string, PassedOver>(),
  ) {
    this.workspace = prose.workspace;
    const skills = this.workspace.skills();
    const qualified = ({ name, prefixes }: Component): string => spell({ name, plugin: prefixes[0] });
    const namesakes = Map.groupBy(skills, ({ owner }) => owner.name);
    const prefixed = Map.groupBy(skills, ({ owner }) => qualified(owner));
    this.nodes = skills.map((skill) => {
      const { owner, path } = skill;
      if (namesakes.get(owner.name)!.length === 1) return { ...skill, id: owner.name };
      const isUnique = prefixed.get(qualified(owner))!.length === 1;
      return { ...skill, id: isUnique ? qualified(owner) : path.replace(/\/?SKILL\.md$/, "") || "." };
    });
    this.#byPath = new Map(this.nodes.map((node) => [node.path, node]));
  }

  /** The same library, where the other files in a skill's folder speak for it too. What that passes over is noted here. */
  deepened(index: ReferenceIndex): SkillGraph {
    return new SkillGraph(this.prose, index, this.inFocus, this.isRead, this.unusable);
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

  /** Each skill that can be read, with its frontmatter `name` or else its folder's. */
  declaredNames(): { node: SkillNode; declared: string; location: Location }[] {
    return this.readableNodes().map((node) => {
      const text = plainTypography(this.workspace.text(node.path));
      const frontmatter = findFrontmatter(text);
      const line = text.slice(0, frontmatter.fields.get("name")?.start ?? 0).split("\n").length;
      return { node, declared: ownNamesOf(node, { text, frontmatter }).at(-1)!, location: lineOf(node.path, line) };
    });
  }

  /** Reads every skill now, which in a large library workers can help with. */
  async readAll(workerModule?: string): Promise<void> {
    for await (const [node] of readingAhead(this.prose, this.nodes, workerModule)) this.#read(node);
  }

  /** The skills that can be read. */
  readableNodes(): SkillNode[] {
    return this.nodes.filter((node) => this.inFocus(node) && this.isReadable(node));
  }

  /** Whether a skill's edges have been asked for. */
  hasRead(path: string): boolean {
    return this.#edges.has(path);
  }

  isReadable(node: SkillNode): boolean {
    return this.#read(node) !== undefined;
  }

  edgesFrom(node: SkillNode): Edge[] {
    return this.#read(node) ?? [];
  }

  /** The edges of every skill. */
  readonly skillEdges = lazy((): Edge[] => this.readableNodes().flatMap((node) => this.edgesFrom(node)));

  /** The edges of one type, followed onward from the skills in focus. */
  edgesOnward(type: EdgeType): Edge[] {
    const edgesOf = (node: SkillNode): Edge[] => this.edgesFrom(node).filter((edge) => edge.type === type);
    const reached = new Set(this.readableNodes());
    for (const node of reached) {
      for (const next of edgesOf(node).flatMap(({ target }) => this.#byId(target))) reached.add(next);
    }
    return this.nodes.filter((node) => reached.has(node)).flatMap(edgesOf);
  }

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
    const supporting = this.index?.inventory.supportingFilesOf(node.path) ?? [];
    const beside = supporting.flatMap((document) => this.#referencesBeside(document));
    return this.#edgesOf(node.id, [...this.isRead(node) ? this.prose.referencesIn(node) : [], ...beside]);
  }

  #referencesBeside(document: Document): NameReference[] {
    const references = this.attempt(document.path, () => this.isRead(document) ? this.index!.inProse(document) : []) ??
      [];
    return references.filter(({ target }) => !target.isSelf);
  }

  /** One edge for each target and type. A target that has an edge of `check` gets no advisory one. */
  #edgesOf(source: string, references: NameReference[]): Edge[] {
    const firm = references.filter(isEdge);
    const bound = new Set(firm.map(nameOf));
    const byPath = new Set(firm.filter(({ mark }) => mark === "skill-file").map(nameOf));
    const sure = new Set(firm.filter(isSureEdge).map(nameOf));
    const outright = new Set(firm.filter(isOutright).map(nameOf));
    const unconditional = new Set(firm.filter(({ reading }) => !reading?.isOptional).map(nameOf));
    const loose = references.filter((reference) => isAdvisory(reference) && !bound.has(nameOf(reference)));
    const edges = new Map<string, Edge>();
    for (const reference of [...firm, ...loose]) {
      for (const type of isEdge(reference) ? reference.edges : [advisoryType(reference)]) {
        const edge = edgeOf(this, source, type, reference);
        remember(
          edges,
          `${type} ${edge.target}`,
          () => ({
            ...edge,
            isByPath: byPath.has(nameOf(reference)),
            isOutright: outright.has(nameOf(reference)),
            isSure: sure.has(nameOf(reference)),
            isOptional: !unconditional.has(nameOf(reference)),
          }),
        );
      }
    }
    return [...edges.values()];
  }
}

function isAdvisory(reference: NameReference): boolean {
  const { reason, target: { isSelf, component } } = reference;
  return reason !== undefined && !isSelf && !isHidden(reference) && (component !== undefined || reason !== "example");
}

function advisoryType({ reason, reading }: NameReference): EdgeType {
  return reason === "redirect" ? "similar_to" : reading!.isParent ? "belong_to" : "compose_with";
}
