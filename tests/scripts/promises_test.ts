import { cpSync } from "node:fs";
import { adoptIfPromisesHold } from "../../scripts/train/promises.ts";
import { join } from "../../src/system/paths.ts";
import { equal, rejects } from "../support/assert.ts";
import { folderWith } from "../support/library.ts";

const WEIGHTS = "src/reading/model/weights.json";

Deno.test("weights that change a promised sentence are refused, and others are adopted", async () => {
  const project = folderWith();
  for (const { name } of Deno.readDirSync(".")) {
    if (!/^(?:\.|dist$|node_modules$)/.test(name)) cpSync(name, join(project, name), { recursive: true });
  }
  const present = Deno.readTextFileSync(WEIGHTS);
  const adopt = (text) =>
    adoptIfPromisesHold({ [WEIGHTS]: text }, folderWith(), { project, tests: ["tests/reading/phrasings_test.ts"] });
  const weights = JSON.parse(present);
  // With one tree of its 120, the model of calls misreads the fainter sentences.
  const stunted = { ...weights, invokes: { ...weights.invokes, roots: weights.invokes.roots.slice(0, 1) } };
  await rejects(adopt(JSON.stringify(stunted)), /every phrasing is read[^]*are refused/);
  equal(Deno.readTextFileSync(join(project, WEIGHTS)), present);
  await adopt(`${present}\n`);
  equal(Deno.readTextFileSync(join(project, WEIGHTS)), `${present}\n`);
});
