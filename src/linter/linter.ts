import type { Analysis } from "../analysis/analysis.ts";
import { readChain } from "../analysis/chain.ts";
import type { Changes, Removal } from "../analysis/changes.ts";
import { exemptionsOf } from "../analysis/exemptions.ts";
import { SkillGraph } from "../analysis/skill_graph.ts";
import { componentsNamed } from "../analysis/uses.ts";
import { Blocked, orBlocked } from "../blocked.ts";
import { asPlainText, type Markdown } from "../markdown/markdown.ts";
import { OFF_BY_DEFAULT } from "../rules/all_rules.ts";
import { deadEntry } from "../rules/dead_entry.ts";
import { deadLink } from "../rules/dead_link.ts";
import { shadowingCommand } from "../rules/duplicate_name.ts";
import { formerFolder } from "../rules/former_folder.ts";
import { invalidManifest, misshapenManifest } from "../rules/invalid_manifest.ts";
import { CHAIN_RULES, GRAPH_RULES } from "../rules/library_rules.ts";
import { malformed } from "../rules/malformed.ts";
import type { Problem } from "../rules/problem.ts";
import { movedCommand, removedPlugin, removedSkill } from "../rules/removed_skill.ts";
import { applyRules, type FileInput, type Rule } from "../rules/rule.ts";
import { undeclaredDependency } from "../rules/undeclared_dependency.ts";
import { unreadable } from "../rules/unreadable.ts";
import { groupBy, lazy } from "../values.ts";
import type { Document } from "../workspace/document.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { referenceProblems } from "./reference_problems.ts";

/** What is known to be gone. */
export interface History {
  changes?: Changes;
  /** Names that the maintainer gave. */
  removed?: readonly string[];
}

/** Runs every rule over one state of a repository. Its problems are still to be settled. */
export class Linter {
  readonly graph: SkillGraph;
  readonly #removals: Map<string, Removal[]>;

  /** `analysis` must be live, since several rules ask for the same document. */
  constructor(readonly analysis: Analysis, readonly inventory: Inventory, private readonly history: History = {}) {
    this.graph = new SkillGraph(analysis, inventory);
    const given = (history.removed ?? []).flatMap((name): Removal[] => {
      const present = componentsNamed(name, inventory);
      return present.length === 0 ? [{ name }] : present.map((component) => ({ name, component, isPlanned: true }));
    });
    this.#removals = groupBy([...history.changes?.removals ?? [], ...given], ({ name }) => name);
  }

  /** The problems that need no other document's text. */
  problemsIn(document: Document): Problem[] {
    const found = orBlocked(() => this.#applyRules(document));
    return found instanceof Blocked
      ? applyRules([unreadable], [{ path: document.path, message: found.message }])
      : found;
  }

  /** The problems that lie between documents. */
  problemsBetween(isWanted?: (code: string) => boolean): Problem[] {
    return this.stepsBetween(isWanted).flatMap((step) => step());
  }

  /** The same in steps, which must be taken in order. */
  stepsBetween(isWanted: (code: string) => boolean = () => true): (() => Problem[])[] {
    const { graph, inventory } = this;
    const { rules } = graph.workspace.config;
    const isOn = (code: string): boolean => rules[code] ? rules[code] !== "off" : !OFF_BY_DEFAULT.includes(code);
    const isPassedBy = (path: string): boolean =>
      inventory.isRecord(path) || (graph.nodeAt(path) !== undefined && inventory.documentAt(path)?.kind === "sample");
    const steps = <Input>(all: Rule<Input>[], input: () => Input): (() => Problem[])[] =>
      all.filter(({ code }) => isOn(code) && isWanted(code))
        .map((rule) => () => applyRules([rule], input()).filter(({ path }) => !isPassedBy(path)));
    return [
      ...steps([...GRAPH_RULES, undeclaredDependency], () => graph),
      ...steps(CHAIN_RULES, lazy(() => readChain(graph))),
      ...steps([shadowingCommand], () => inventory),
      ...steps([invalidManifest, unreadable], () => [...graph.passedOver(), ...inventory.layout.faults()]),
    ];
  }

  #applyRules(document: Document): Problem[] {
    const { analysis, inventory } = this;
    const markdown = this.#open(document);
    const exemptionOf = exemptionsOf(analysis.workspace.config, markdown);
    const isExempt: FileInput["isExempt"] = (written, offset) =>
      !analysis.options.noExemptions && exemptionOf(written, offset) !== undefined;
    const input = { document, markdown, inventory, isExempt, changes: this.history.changes };
    const removed = applyRules([removedSkill], { ...input, removals: this.#removals })
      // What is about to go need not lose its own name first.
      .filter(({ target }) =>
        !this.#removals.get(target!)!.some(({ isPlanned, component }) =>
          isPlanned && component!.path === document.owner?.path
        )
      );
    removed.push(...applyRules([removedPlugin, movedCommand], input));
    if (document.kind === "sample") return removed;
    if (document.kind === "manifest") return [...removed, ...applyRules([deadEntry, misshapenManifest], input)];
    return [
      ...removed,
      ...applyRules([deadLink, formerFolder, malformed], input),
      ...referenceProblems(input, analysis),
    ];
  }

  #open(document: Document): Markdown {
    const { workspace } = this.analysis;
    const isProse = document.kind !== "manifest" && document.kind !== "sample";
    return isProse ? workspace.markdown(document) : asPlainText(this.inventory.textOf(document));
  }
}
