// deno task train:names DIR: fits the judgement of names that no skill has. See docs/contributing.md.
import { judged, LEAST_LIKELIHOOD } from "../src/references/name_evidence.ts";
import { isEdge } from "../src/references/reference.ts";
import { runTask } from "./build/process.ts";
import { generatedNameRows, type NameRow, nameRowsOf } from "./train/name_rows.ts";
import { checkouts, fitStacked } from "./train/stacked.ts";

await runTask(async () => {
  const rows: NameRow[] = await generatedNameRows();
  for await (const { group, inventory } of checkouts("train:names")) rows.push(...nameRowsOf(group, inventory));
  const likelihoods = await fitStacked(rows, "src/references/name_weights.json");
  const outcomeOf = (row: NameRow): string => {
    const { reference, kind, otherMeaning } = row.seen;
    const likelihood = likelihoods.get(row)!;
    const kept = judged({ ...reference, likelihood }, kind, () => otherMeaning);
    if (!kept) return "nothing";
    const use = isEdge(kept) && kind !== "manual" ? "call" : "mention";
    return likelihood < LEAST_LIKELIHOOD[use] ? "a hint" : `a ${use} that is reported`;
  };
  console.log("Cross-validated over whole repositories:");
  for (const [outcome, own] of Map.groupBy(rows, (row) => `${row.source}, ${outcomeOf(row)}`)) {
    console.log(`${outcome}: ${own.filter(({ label }) => label === 1).length} of ${own.length} mean a skill`);
  }
});
