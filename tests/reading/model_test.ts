import { MODEL } from "../../src/reading/model/model.ts";
import { deepEqual, ok } from "../support/assert.ts";

const recorded = JSON.parse(Deno.readTextFileSync("fixtures/trainer_scores.json"));
const score = {
  screen: (features) => MODEL.screen().logits(features),
  linear: (features) => MODEL.linear().logits(features),
  network: (sequences) => MODEL.network().logits(sequences),
  invokes: (values) => [MODEL.invokes().logit(new Float32Array(values))],
  skill: (values) => [MODEL.skill().logit(new Float32Array([...values, 0]))],
};

for (const [name, run] of Object.entries(score)) {
  Deno.test(`the ${name} model gives the trainer's scores`, () => {
    ok(recorded[name].length >= 10);
    for (const { input, scores } of recorded[name]) {
      const found = [...run(input)];
      ok(
        found.length === scores.length && found.every((value, index) => Math.abs(value - scores[index]) < 0.005),
        `${found} for ${scores}`,
      );
    }
  });
}

Deno.test("the weights take at most 1.5 MB, and the only text in them is single words", () => {
  const text = Deno.readTextFileSync("src/reading/model/weights.json");
  ok(new TextEncoder().encode(text).length <= 1_500_000);
  deepEqual(JSON.parse(text).network.words.split("\n").filter((word) => word.includes(" ") && word[0] !== "<"), []);
});
