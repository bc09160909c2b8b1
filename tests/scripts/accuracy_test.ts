import { dropsFrom } from "../../scripts/accuracy/floor.ts";
import { scoreLibrary } from "../../scripts/accuracy/score.ts";
import { Tally } from "../../scripts/corpus/figures.ts";
import { MemorySystem } from "../../src/system/memory.ts";
import { deepEqual } from "../support/assert.ts";

for (const mode of ["discover", "index"]) {
  Deno.test(`the scorer counts edges, deletions and alarms, in the mode ${mode}`, async () => {
    const system = new MemorySystem("/library", {
      "deep/a-a/SKILL.md": "Run /a-b. Run /a-c. Run /a-e. See /a-d. Run /no-skill.",
      ...Object.fromEntries(["a-b", "a-c", "a-d", "a-e"].map((name) => [`deep/${name}/SKILL.md`, "Text."])),
    });
    const labels = {
      "a-b": [[1, 6, "I", "I"]],
      "a-c": [[1, 16, "m", "m"]],
      "a-e": [[1, 26, "I", "m"]],
      "a-d": [[1, 36, "I", "I"]],
      "no-skill": [[1, 46, "x", "x"]],
    };
    const tally = new Tally();
    await scoreLibrary(system, { "deep/a-a/SKILL.md": labels }, mode, tally);
    const figures = tally.figures();
    deepEqual(
      ["precision", "recall", "edges not scored", "deletions caught", "false failures"].map((name) => figures[name]),
      [
        { share: 0.333, of: 3 },
        { share: 0.5, of: 2 },
        { share: 0.333, of: 3 },
        { share: 0.5, of: 2 },
        { share: 1, of: 1 },
      ],
    );
  });
}

Deno.test("a figure that is worse than the page says is a drop", () => {
  const names = [
    "precision",
    "recall",
    "deletions caught",
    "deletions reported",
    "missing reported",
    "false failures",
    "false alarms",
  ];
  const page = names.map((name) => `| ${name} | 0.1 | 0.5 of 9 |`).join("\n");
  const all = (share) => Object.fromEntries(names.map((name) => [name, { share }]));
  deepEqual([0.5, 0.4, 0.6].map((share) => dropsFrom(page, 1, all(share)).length), [0, 5, 2]);
});
