import { Blocked, orBlocked, unlessBlocked } from "../blocked.ts";
import { readChain } from "../graph/chain.ts";
import { SkillGraph } from "../graph/skill_graph.ts";
import { LIMITS } from "../limits.ts";
import { lineOf } from "../markdown/location.ts";
import { asPlainText } from "../markdown/markdown.ts";
import type { ReferenceIndex } from "../references/index.ts";
import { isOfName, lossOf } from "../references/reference.ts";
import { ALL_RULES } from "../rules/all_rules.ts";
import type { Problem } from "../rules/problem.ts";
import { Remedies } from "../rules/remedies.ts";
import { type Inputs, type Rule, runRules } from "../rules/rule.ts";
import { unreadable } from "../rules/unreadable.ts";
import { lazy } from "../values.ts";
import type { Document } from "../workspace/document.ts";
import { installationOf } from "../workspace/installation.ts";
import type { Inventory } from "../workspace/inventory.ts";

/** Gives every rule its input from one state of a repository. `settle` then gives the problems their severity. */
export class Linter {
  readonly graph: SkillGraph;
  readonly inventory: Inventory;
  readonly #rules: Rule[];
  readonly #withLosses = new Set<Document>();

  /** The index's prose cache must be live, since several rules ask for the same document. */
  constructor(
    readonly index: ReferenceIndex,
    /** Whether a document can have a problem that is wanted. */
    readonly inFocus: (document: Document) => boolean = () => true,
  ) {
    this.inventory = index.inventory;
    this.graph = new SkillGraph(index.prose, index, inFocus);
    const { rules, overrides } = this.graph.workspace.config;
    this.#rules = ALL_RULES.filter(({ code, isOffByDefault }) =>
      (rules[code] ? rules[code] !== "off" : !isOffByDefault) ||
      overrides.some((each) => (each.rules[code] ?? "off") !== "off")
    );
  }

  /** The problems that need no other document, beside the files of its own skill. */
  problemsIn(document: Document): Problem[] {
    const found = orBlocked(() => this.#problemsIn(document));
    const { code, severity, evidence } = unreadable;
    if (found instanceof Blocked && document.kind === "caller") return [];
    return found instanceof Blocked
      ? [{ ...lineOf(document.path, 1), code, severity, evidence, message: found.message }]
      : found;
  }

  /** Whether a document that has been linted names something that the change took. */
  isTouchedByLoss(document: Document): boolean {
    const names = [...this.index.past?.changes?.names ?? []];
    return this.#withLosses.has(document) ||
      names.some((name) => this.inventory.workspace.textIfAny(document.path).includes(name));
  }

  /** The problems that lie between documents, in steps that must be taken in order. */
  stepsBetween(isWanted: (code: string) => boolean = () => true): (() => Problem[])[] {
    const { graph, inventory } = this;
    const rules = this.#rules.filter(({ code }) => isWanted(code));
    const chain = lazy(() => readChain(graph));
    const isLive = ({ path }: Problem): boolean =>
      !inventory.isRecord(path!) && !(graph.nodeAt(path!) && inventory.documentAt(path!)?.kind === "sample");
    const steps = <Method extends keyof Inputs>(method: Method, input: () => Inputs[Method]) =>
      rules.filter((rule) => rule[method]).map((rule) => () => runRules([rule], method, input()).filter(isLive));
    // `onRepository` comes last, since `unreadable` reports the files that earlier steps failed on.
    return [...steps("onGraph", () => graph), ...steps("onChain", chain), ...steps("onRepository", () => this)];
  }

  #problemsIn(document: Document): Problem[] {
    const { index, inventory } = this;
    const [{ workspace }, { kind }] = [inventory, document];
    const isSample = kind === "sample" || kind === "caller";
    if (isSample && !index.past?.changes && !index.past?.removed.size) return [];
    // A sample or a script need not hold as it stands, but it should not name what has just gone.
    const references = index.in(document).filter((each) => !isSample || lossOf(each)?.isOfChange);
    if (references.some((each) => lossOf(each)?.isOfChange)) this.#withLosses.add(document);
    const installation = installationOf(document, inventory);
    const found = runRules(this.#rules, "onReferences", { document, references, inventory, installation });
    if (isSample) return found;
    const markdown = kind === "manifest" ? asPlainText(inventory.textOf(document)) : workspace.markdown(document);
    const remedies = new Remedies(workspace, document, new Set(), LIMITS.nearNameSearches);
    const statements = references.filter(isOfName).filter(({ syntax }) => syntax === "prose" || syntax === "list");
    const supporting = inventory.supportingFilesOf(document.path)
      .flatMap((each) => unlessBlocked(() => index.inProse(each)) ?? []);
    return [
      ...runRules(this.#rules, "onPage", { document, markdown, workspace, inventory, installation }),
      ...found,
      ...runRules(this.#rules, "onStatements", {
        document,
        references: statements,
        supporting,
        remedies,
        isIndexed: workspace.catalog.isIndexed && kind === "skill",
      }),
    ];
  }
}
