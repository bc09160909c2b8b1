// deno task train:paths DIR: fits the judgement of paths that lead nowhere. See docs/contributing.md.
import { witnessOf } from "../src/references/path_evidence.ts";
import { runTask } from "./build/process.ts";
import { generatedPathRows, type PathRow, pathRowsOf } from "./train/path_rows.ts";
import { checkouts, fitStacked } from "./train/stacked.ts";

await runTask(async () => {
  const all: PathRow[] = [];
  for await (const { group, inventory } of checkouts("train:paths")) all.push(...await pathRowsOf(group, inventory));
  const likelihoods = await fitStacked([...all, ...await generatedPathRows()], "src/references/path_weights.json");
  console.log("Cross-validated over whole repositories:");
  for (const source of ["paths", "deleted"]) {
    const own = all.filter((row) => row.source === source);
    const broken = own.filter(({ label }) => label === 1).length;
    for (const outcome of ["error", "warning", "hint"] as const) {
      const reported = own.filter((row) => {
        const witness = row.form && witnessOf(row.form, likelihoods.get(row)!);
        return witness && (outcome === "hint" || !witness.isUnsure) &&
          (outcome !== "error" || witness.evidence !== "inferred");
      });
      const right = reported.filter(({ label }) => label === 1).length;
      console.log(
        `${source}, ${outcome} or worse: ${right} of ${broken} that are broken, and ${reported.length - right} of ${
          own.length - broken
        } that are not`,
      );
    }
  }
});
