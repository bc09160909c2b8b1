// The further linters that `--since` needs, beside the one that knows of the change.
import type { Changes } from "../changes/changes.ts";
import type { Reach } from "../changes/reach.ts";
import { type ChangeSummary, summarize } from "../changes/summary.ts";
import { SkillGraph, type SkillNode } from "../graph/skill_graph.ts";
import { ReferenceIndex } from "../references/index.ts";
import type { Problem } from "../rules/problem.ts";
import type { Document } from "../workspace/document.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { Linter } from "./linter.ts";
import { Novelty } from "./novelty.ts";
import { severityOf } from "./severity.ts";

/** The references that plain `lint` finds in one state. */
function plainIndexOf(inventory: Inventory, { index: { prose, past } }: Linter): ReferenceIndex {
  return new ReferenceIndex(prose.fork(inventory.workspace), inventory, { removed: new Set(), history: past!.history });
}

/** What is known of a loss changes how its lines are read. It must not hide an error that plain `lint` gives. A manual has none. */
export function plainErrorsIn(documents: Document[], linter: Linter): Problem[] {
  const plain = new Linter(plainIndexOf(linter.inventory, linter));
  return documents.filter((document) => document.kind !== "manual" && linter.isTouchedByLoss(document))
    .flatMap((document) => plain.problemsIn(document)).filter((each) => severityOf(each, linter.inventory) === "error");
}

/** The settled problems that the base did not have, and what became of its skills. */
export function newAmong(
  settled: Problem[],
  linter: Linter,
  changes: Changes,
  reach: Reach,
): { problems: Problem[]; summary: ChangeSummary } {
  const index = plainIndexOf(changes.before, linter);
  const inBase = (isPicked: (node: SkillNode) => boolean) => ({ path }: Document): boolean => {
    const node = linter.graph.nodeAt(changes.moves.pathNow(path));
    return !node || isPicked(node);
  };
  // The base must know of all the skills that the rules have looked at, or an old problem would seem new.
  const base = new Linter(index, inBase(({ path }) => linter.graph.hasRead(path)), linter.withHints);
  const graphs = (isRead?: Reach["touches"]): [SkillGraph, SkillGraph] => [
    new SkillGraph(index.prose, index, inBase(linter.inFocus), isRead),
    new SkillGraph(linter.index.prose, linter.index, linter.inFocus, isRead),
  ];
  return {
    problems: new Novelty(base, changes).among(settled),
    summary: summarize(changes, graphs(reach.touches), graphs()),
  };
}
