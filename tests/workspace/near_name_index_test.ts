import { NearNameIndex } from "../../src/workspace/near_name_index.ts";
import { deepEqual, ok } from "../support/assert.ts";

const names = new Map(
  [...Array.from({ length: 3000 }, (_, i) => `task-${i}-chore`), "weigh-heavy-crates"].map((name) => [name, 1]),
);

Deno.test("in a large catalog, a typo at either end or in the middle and a changed word order still find their name", () => {
  const index = new NearNameIndex(names);
  const written = ["xask-1234-chore", "task-1234-chord", "task1234-chore", "crates-weigh-heavy"];
  deepEqual(written.map((name) => index.near(name)[0].name), [
    ...Array(3).fill("task-1234-chore"),
    "weigh-heavy-crates",
  ]);
});

Deno.test("a search does not go through the catalog again", () => {
  let passes = 0;
  const index = new NearNameIndex({
    size: names.size,
    has: (name) => names.has(name),
    keys: () => (passes++, names.keys()),
  });
  for (let i = 0; i < 20; i++) index.near(`task-${i}-errand`);
  ok(passes <= 3);
});
