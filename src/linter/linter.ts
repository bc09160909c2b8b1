import { Blocked, orBlocked, unlessBlocked } from "../blocked.ts";
import { readChain } from "../graph/chain.ts";
import { SkillGraph } from "../graph/skill_graph.ts";
import { LIMITS } from "../limits.ts";
import { lineOf } from "../markdown/location.ts";
import { asPlainText } from "../markdown/markdown.ts";
import type { ReferenceIndex } from "../references/index.ts";
import { vettedMarkdown } from "../references/prose_cache.ts";
import { isOfName, lossOf, type Reference } from "../references/reference.ts";
import { ALL_RULES, ruleOf } from "../rules/all_rules.ts";
import type { Problem } from "../rules/problem.ts";
import { Remedies } from "../rules/remedies.ts";
import { type Inputs, type Rule, runRules } from "../rules/rule.ts";
import { unreadable } from "../rules/unreadable.ts";
import { lazy, remember } from "../values.ts";
import { CONTRACT_FILE } from "../workspace/chain_contract.ts";
import { type Document, hasProse } from "../workspace/document.ts";
import { installationOf } from "../workspace/installation.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { isWorkingNote } from "./severity.ts";
import { Triage } from "./triage.ts";

/** Gives every rule its input from one state of a repository. `settle` then gives the problems their severity. */
export class Linter {
  readonly graph: SkillGraph;
  readonly inventory: Inventory;
  /** The answers of `isWorthReading` by path, to which a worker adds its own. */
  readonly worthReading = new Map<string, boolean>();
  readonly #rules: Rule[];
  readonly #triage: Triage | undefined;
  readonly #raisesAny: boolean;
  readonly #withLosses = new Set<Document>();

  /** The index's prose cache must be live, since several rules ask for the same document. */
  constructor(
    readonly index: ReferenceIndex,
    /** Whether a document can have a problem that is wanted. */
    readonly inFocus: (document: Document) => boolean = () => true,
    readonly withHints = false,
  ) {
    this.inventory = index.inventory;
    const { rules, overrides } = this.inventory.workspace.config;
    const raised = [rules, ...overrides.map((each) => each.rules)].flatMap(Object.entries)
      .flatMap(([code, level]) => level === "error" || level === "warning" ? ruleOf(code) ?? [] : []);
    // A rule that the configuration raises has its hints raised too, so they must be found.
    this.#raisesAny = raised.length > 0;
    const readsAll = raised.some((rule) => rule.onStatements || rule.onGraph || rule.onChain) ||
      this.inventory.has(CONTRACT_FILE);
    this.#triage = readsAll ? undefined : new Triage(index);
    this.graph = new SkillGraph(index.prose, index, inFocus, this.isWorthReading);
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

  /** Whether a document's sentences can have more than a hint. Throws `Blocked`. */
  readonly isWorthReading = (document: Document): boolean =>
    remember(this.worthReading, document.path, () => {
      const markdown = vettedMarkdown(document, this.inventory.workspace);
      return !this.#triage || [...this.index.sought].some((name) => markdown.text.includes(name)) ||
        this.#triage.isWorthReading(document, markdown);
    });

  /** Drops what is known of a document whose text alone has changed. */
  forget(document: Document): void {
    this.worthReading.delete(document.path);
    this.index.prose.forget(document);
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
    if (
      !this.withHints && !this.#raisesAny && isWorkingNote(document) && !index.past?.changes && !index.sought.size
    ) return [];
    const isRead = !hasProse(document) || this.isWorthReading(document);
    // A sample or a script need not hold as it stands, but it should not name what has just gone.
    const references = index.in(document, isRead).filter((each) => !isSample || lossOf(each)?.isOfChange);
    if (references.some((each) => lossOf(each)?.isOfChange)) this.#withLosses.add(document);
    const installation = installationOf(document, inventory);
    const found = runRules(this.#rules, "onReferences", { document, references, inventory, installation });
    if (isSample) return found;
    const markdown = kind === "manifest" ? asPlainText(inventory.textOf(document)) : workspace.markdown(document);
    const remedies = new Remedies(workspace, document, new Set(), LIMITS.nearNameSearches);
    const ofStatements = (all: Reference[]): Problem[] =>
      runRules(this.#rules, "onStatements", {
        document,
        references: all.filter(isOfName).filter(({ syntax }) => syntax === "prose" || syntax === "list"),
        supporting: inventory.supportingFilesOf(document.path).flatMap((each) =>
          unlessBlocked(() =>
            this.withHints || workspace.catalog.isIndexed || !this.#triage ? index.inProse(each) : []
          ) ?? []
        ),
        remedies,
        isIndexed: workspace.catalog.isIndexed && kind === "skill",
      });
    // What the sentences of any other document have is a hint, so that asking for hints changes nothing else.
    const read = !isRead && this.withHints &&
        unlessBlocked(() => index.in(document))?.filter(({ syntax }) => syntax === "prose") || [];
    const hints = read.length === 0 ? [] : [
      ...runRules(this.#rules, "onReferences", { document, references: read, inventory, installation }),
      ...ofStatements(read),
    ];
    return [
      ...runRules(this.#rules, "onPage", { document, markdown, workspace, inventory, installation }),
      ...found,
      ...ofStatements(references),
      ...hints.map((each) => ({ ...each, isUnsure: true })),
    ];
  }
}
