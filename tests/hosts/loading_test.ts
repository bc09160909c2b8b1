// Holds the model of loading to the real hosts. Flags, after `--`: --record, --newest, --seeds=FROM..TO.
import { deepEqual } from "../support/assert.ts";
import { FIXED_LIBRARIES, layOut, randomLibrary } from "../support/host_libraries.ts";
import { ANSWERS, disagreements, predicted, RECORDED_SEEDS } from "../support/host_model.ts";
import { answersOn } from "./ask.ts";
import { installHosts } from "./sandbox.ts";

const [from, to] = (Deno.args.find((arg) => arg.startsWith("--seeds=")) ?? "0..500").match(/\d+/g).map(Number);
const versions = installHosts();
const answers = {};

/** Asks about two libraries at a time. */
async function holdsFor(libraries) {
  const [waiting, wrong] = [libraries.values(), []];
  const work = async () => {
    for (const library of waiting) {
      const root = layOut(library);
      const ours = await predicted(root, library.hosts);
      answers[library.id] = await answersOn(root, library);
      wrong.push(...disagreements(ours, answers[library.id]).map((line) => `${library.id}: ${line}`));
    }
  };
  await Promise.all([work(), work()]);
  deepEqual(wrong.join("\n"), "");
}

const randomLibraries = (start, end) => Array.from({ length: end - start }, (_, at) => randomLibrary(start + at));

Deno.test(`the fixtures load as we say, on ${JSON.stringify(versions)}`, () => holdsFor(FIXED_LIBRARIES));
Deno.test(`the random libraries of seeds ${from} to ${to} load as we say`, () => holdsFor(randomLibraries(from, to)));

addEventListener("unload", () => {
  if (!Deno.args.includes("--record")) return;
  const lines = [...FIXED_LIBRARIES, ...randomLibraries(0, RECORDED_SEEDS)].map(({ id }) =>
    `${JSON.stringify(id)}: ${JSON.stringify(answers[id])}`
  );
  Deno.writeTextFileSync(ANSWERS, `{\n"versions": ${JSON.stringify(versions)},\n${lines.join(",\n")}\n}\n`);
});
