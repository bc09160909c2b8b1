// What the real hosts answered when `deno task test:hosts -- --record` last asked them.
import { HOSTS } from "../../src/hosts/hosts.ts";
import { INSTALLER } from "../../src/hosts/installer.ts";
import { deepEqual, ok } from "../support/assert.ts";
import { FIXED_LIBRARIES, layOut, randomLibrary } from "../support/host_libraries.ts";
import { ANSWERS, disagreements, predicted, RECORDED_SEEDS } from "../support/host_model.ts";
import { json } from "../support/library.ts";

const { versions, ...answers } = JSON.parse(Deno.readTextFileSync(ANSWERS));
const RANDOM = Array.from({ length: RECORDED_SEEDS }, (_, seed) => randomLibrary(seed));

Deno.test("the answers are those of the versions that the model names", () => {
  deepEqual(
    versions,
    Object.fromEntries([...HOSTS, INSTALLER].flatMap(({ asked }) => asked ? [[asked.package, asked.version]] : [])),
  );
});

Deno.test("we say of each library what the hosts said", async () => {
  for (const library of [...FIXED_LIBRARIES, ...RANDOM]) {
    deepEqual(disagreements(await predicted(layOut(library), library.hosts), answers[library.id]), [], library.id);
  }
});

Deno.test("lint is not green where a host lost a file that lies in its default place", async () => {
  const PLACES = {
    "claude-code": /^(?:plugins\/\w+\/|\.claude\/)?(?:skills\/n\d+x\/SKILL|agents\/n\d+x)\.md$/,
    codex: /^\.agents\/skills\/n\d+x\/SKILL\.md$/,
  };
  let losses = 0;
  for (const library of RANDOM) {
    const { problems } = await json(layOut(library), "lint");
    for (const [id, place] of Object.entries(PLACES)) {
      for (
        const path of Object.keys(library.files).filter((each) =>
          place.test(each) && !answers[library.id][id].includes(each)
        )
      ) {
        const isAbout = (problem) =>
          problem.path === path || problem.message.includes(path) || problem.path.endsWith(".json");
        ok(problems.some(isAbout), `${library.id}: ${id} lost ${path}`);
        losses++;
      }
    }
  }
  ok(losses > 100, `${losses}`);
});
