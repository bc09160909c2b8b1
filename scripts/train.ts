// deno task train DIR: fits the reader, and writes its weights. See docs/contributing.md.
import { DISK } from "../src/system/disk.ts";
import { resolve } from "../src/system/paths.ts";
import { runTask, TaskError } from "./build/process.ts";
import { labelledLibraries } from "./corpus/libraries.ts";
import { crossValidate } from "./train/cross_validation.ts";
import { sampleOf } from "./train/parity.ts";
import { adoptIfPromisesHold } from "./train/promises.ts";
import { evidenceRows, placeRows, proseRows, scoresOf, screenRows, withMentions } from "./train/rows.ts";
import { dealIntoFolds, generatedSamples, samplesOf, sentenceSamples, soughtSamples } from "./train/samples.ts";
import { Trainer } from "./train/trainer.ts";

const WEIGHTS = "src/reading/model/weights.json";
const PARITY = "fixtures/trainer_scores.json";
const TRIAL = ".cache/train/trial";
const MOST_BYTES = 1_500_000;

await runTask(async () => {
  const [folder, checkouts = folder, ...extra] = Deno.args;
  if (!folder || extra.length > 0 || !DISK.stat(resolve(folder))) {
    throw new TaskError("Usage: deno task train DIR [CHECKOUTS]");
  }
  const trainer = await Trainer.start(resolve(".cache/train"));
  const samples = [...await sentenceSamples(), ...await generatedSamples()];
  for (const library of labelledLibraries().filter(({ part }) => part === "train")) {
    samples.push(...await samplesOf(folder, library), ...await soughtSamples(checkouts!, library));
  }
  dealIntoFolds(samples);

  await trainer.write("screen", screenRows(samples));
  await trainer.run("logistic", "screen");
  const screen = trainer.result("screen");
  const read = withMentions(samples, screen.unseen);
  await trainer.write("places", placeRows(read));
  await trainer.write("prose", proseRows(samples.filter(({ group }) => !group.startsWith("fixtures/"))));
  await trainer.run("linear");
  await trainer.run("network");
  const [linear, network] = [trainer.result("linear"), trainer.result("network")];
  const scoresAt = scoresOf(read, linear.unseen, network.unseen);
  await trainer.write("evidence", evidenceRows(read, scoresAt));
  await trainer.run("trees");
  const [invokes, skill] = [trainer.result("invokes"), trainer.result("skill")];

  const results = Object.entries({ screen, linear, network, invokes, skill });
  const weights = JSON.stringify(Object.fromEntries(results.map(([name, { model }]) => [name, model])));
  if (weights.length > MOST_BYTES) throw new TaskError(`The weights are ${weights.length} bytes, past ${MOST_BYTES}.`);
  const parity = {
    screen: sampleOf(screenRows(samples), screen, ({ features }) => features),
    linear: sampleOf(placeRows(read), linear, ({ features }) => features),
    network: sampleOf(placeRows(read), network, ({ left, right, leadIn, bags }) => ({ left, right, leadIn, bags })),
    invokes: sampleOf(evidenceRows(read, scoresAt), invokes, ({ values }) => values),
    skill: sampleOf(evidenceRows(read, scoresAt), skill, ({ values }) => values),
  };
  console.log(
    `Cross-validated over whole libraries:\n${
      crossValidate(read, { scoresAt, invokes: invokes.unseen, skill: skill.unseen })
    }`,
  );
  await adoptIfPromisesHold({ [WEIGHTS]: `${weights}\n`, [PARITY]: `${JSON.stringify(parity)}\n` }, TRIAL);
});
