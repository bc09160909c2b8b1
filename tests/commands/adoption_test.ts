// The settings that take a library with old faults to a green run.
import { deepEqual, doesNotMatch, equal, match } from "../support/assert.ts";
import { cli, folderWith, json, skill, skillFiles, whyBlocked, write } from "../support/library.ts";

const CONFIG = "skill-composition.yaml";
const severities = async (root) =>
  (await json(root, "lint")).problems.map(({ path, code, severity }) => `${path.split("/")[1]} ${code} ${severity}`);

Deno.test("overrides set rules by path, and later entries win", async () => {
  const root = folderWith({
    ...skillFiles({ "mow-lawn": "Run `lost-one`.", "pack-bag": "Run `lost-one`.", "pack-van": "Run `lost-one`." }),
    [CONFIG]: `rules: { missing-target: off }
overrides:
  - { paths: ["skills/pack-*"], rules: { missing-target: warning } }
  - { paths: [pack-van], rules: { missing-target: error } }
  - { paths: [skills], rules: { dead-link: off } }`,
  });
  deepEqual(await severities(root), ["pack-bag missing-target warning", "pack-van missing-target error"]);
});

Deno.test("an override turns on a rule that is off by default, in its paths alone", async () => {
  const root = folderWith({
    ...skillFiles({
      "a-one": "Run `a-two`.",
      "a-two": "Run `a-one`.",
      "b-one": "Run `b-two`.",
      "b-two": "Run `b-one`.",
    }),
    [CONFIG]: 'overrides: [{ paths: ["b-*"], rules: { cycle: error } }]',
  });
  deepEqual(await severities(root), ["b-one cycle error"]);
});

Deno.test("a wrong override or baseline is refused with its cause", async () => {
  const cases = {
    "overrides: { paths: [a] }": /"overrides" must be a list/,
    "overrides: [{ path: [a], rules: {} }]": /entry 1 of "overrides" must have the keys paths and rules/,
    "overrides: [{ paths: a, rules: {} }]": /"paths" must be a list/,
    "overrides: [{ paths: [a], rules: { cycle: no } }]": /"rules" must map codes/,
    "overrides: [{ paths: [a], rules: { dead-lnik: off } }]": /Did you mean "dead-link"/,
    "baseline: [a]": /"baseline" must be the path of a file/,
    "baseline: old.json": /old.json.* does not exist. Make it: skill-composition lint --format json > old.json/,
  };
  for (const [text, cause] of Object.entries(cases)) {
    match(await whyBlocked(folderWith({ ...skillFiles({ "pack-bag": "" }), [CONFIG]: text }), "lint"), cause);
  }
});

Deno.test("the configured baseline is made by a redirection, holds from any folder, and yields to --baseline", async () => {
  const root = folderWith({
    ...skillFiles({ "pack-bag": "Run the `lost-one` skill." }),
    [CONFIG]: "baseline: old.json",
  });
  for (const _ of ["made", "made again"]) {
    write(root, "old.json", "");
    const { code, out } = await cli(root, ["lint", "--format", "json"]);
    equal(code, 1);
    write(root, "old.json", out);
    equal((await cli(`${root}/skills`, ["lint", "--strict"])).code, 0);
  }
  write(root, "none.json", '{ "problems": [] }');
  equal((await cli(root, ["lint", "--baseline", "none.json"])).code, 1);
  write(root, "skills/wash-up/SKILL.md", skill("wash-up", "Run the `lost-one` skill."));
  const { summary } = await json(root, "lint");
  deepEqual([summary.errors, summary.baselined], [1, 1]);
});

Deno.test("a first run with many problems ends with the steps that are still open", async () => {
  const body = (count) => [...Array(count).keys()].map(() => "Run the `lost-one` skill.").join("\n\n");
  const root = folderWith(skillFiles({ "pack-bag": body(10) }));
  const text = async (...flags) => (await cli(root, ["lint", ...flags])).out;
  match(await text(), /10 errors.*\n\nWhat to do next\n[^]*composition init[^]*--since[^]*baseline.json[^]*yaml\n$/);
  write(root, CONFIG, "");
  doesNotMatch(await text(), /composition init/);
  doesNotMatch(await text("--since", folderWith(skillFiles({ "pack-bag": "" }))), /What to do/);
  write(root, "skills/pack-bag/SKILL.md", skill("pack-bag", body(9)));
  doesNotMatch(await text(), /What to do/);
});

Deno.test("a cause with errors and warnings says which places fail the run", async () => {
  const root = folderWith({
    ...skillFiles({ "pack-bag": "Run `wash-pu`.", "wash-up": "" }),
    "README.md": "Invoke the `wash-pu` skill.",
  });
  match((await cli(root, ["lint"])).out, /\(1 error, 1 warning\)\n.*SKILL.md:6:6\n.*\n +README.md:1:13 \(a warning\)/);
});

Deno.test("a name that is dead under its alias is not taken for another plugin's", async () => {
  const root = folderWith({
    ...skillFiles({ "pack-bag": "Run `/trip:plan`." }),
    [CONFIG]: 'aliases: { "trip:*": "trip-*" }',
  });
  const { out } = await cli(root, ["lint"]);
  match(out, /by its alias trip-plan/);
  doesNotMatch(out, /no plugin here/);
});

Deno.test("a baseline's mention holds as a call only while its sentence stands", async () => {
  const path = "skills/pack-bag/SKILL.md";
  const entry = { path, code: "unknown-mention", target: "lost-one", quote: "Run the `lost-one` skill." };
  const root = folderWith({
    ...skillFiles({ "pack-bag": entry.quote }),
    "old.json": JSON.stringify({ problems: [entry] }),
  });
  equal((await cli(root, ["lint", "--baseline", "old.json"])).code, 0);
  equal((await cli(root, ["pack-bag", "--discover", "--baseline", "old.json"])).code, 0);
  write(root, path, skill("pack-bag", "Invoke the `lost-one` skill."));
  equal((await cli(root, ["lint", "--baseline", "old.json"])).code, 1);
});
