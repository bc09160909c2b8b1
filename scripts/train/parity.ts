import type { Row } from "./rows.ts";
import type { Fitted } from "./trainer.ts";

const ROWS = 10;

/** Some fixture rows of a model's input with the trainer's scores, for the test that the product computes the same. */
export function sampleOf(rows: Iterable<Row>, { scores }: Fitted, inputOf: (row: Row) => unknown): object[] {
  const samples = [];
  let index = 0;
  for (const row of rows) {
    if (samples.length === ROWS || !row.group.startsWith("fixtures/")) break;
    if (index % 97 === 0) samples.push({ input: inputOf(row), scores: scores[index] });
    index++;
  }
  return samples;
}
