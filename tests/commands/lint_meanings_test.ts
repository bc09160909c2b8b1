// What the rest of a repository changes in lint's view of a name.
import { deepEqual, match, ok } from "../support/assert.ts";
import { cli, folderWith, json, linted, skill, skillFiles } from "../support/library.ts";

const library = (bodies, files) => folderWith({ ...skillFiles(bodies), ...files });
const graded = async (root, ...flags) =>
  (await json(root, "lint", ...flags)).problems.map(({ severity, code }) => `${severity} ${code}`);
const PLUGIN = { ".claude-plugin/plugin.json": '{ "name": "trip-kit" }' };

Deno.test("in every loaded file, a call of a missing name is a warning, and an error if it says skill", async () => {
  for (
    const path of ["skills/go/SKILL.md", "skills/pack-bag/references/how.md", "commands/go.md", "agents/porter.md"]
  ) {
    for (const call of ["Run `load-van`.", "Invoke the `load-van` skill.", "Then run /load-van."]) {
      deepEqual(
        await graded(library({ "pack-bag": "Mind how." }, { [path]: path.includes("how") ? call : skill("go", call) })),
        [`${call.includes("skill") ? "error" : "warning"} missing-target`],
        `${path} ${call}`,
      );
    }
  }
});

Deno.test("a finding of check is lowered where the repository shows another meaning, and the message says which", async () => {
  const root = library({ "pack-bag": "Run `trip-kit`." }, PLUGIN);
  deepEqual((await json(root, "check", "pack-bag", "--discover")).verdict, "composition_fail");
  const { problems: [{ severity, message }] } = await json(root, "lint", "--hints");
  deepEqual(severity, "hint");
  match(message, /It is also the name of a plugin\./);
});

Deno.test("a skill that lives elsewhere is shown once in the text, and at each place in JSON", async () => {
  const body = "Run `/garage:load-van`.\n\nThen run `/garage:wash-van`.";
  const root = library({ "pack-bag": body, "go-home": body.replace("Then", "Now") });
  const { out } = await cli(root, ["lint"]);
  deepEqual([out.match(/SKILL\.md:\d/g).length, (await linted(root)).length], [1, 4]);
  match(out.replace(/\s+/g, " "), /"external: \[garage:\*\]"/);
});

Deno.test("a plugin that a marketplace's clone only offers is not installed", async () => {
  const root = library({ "pack-bag": "Run `load-van`.\n\nRun `wash-van`." });
  const home = folderWith({
    "plugins/cache/town/garage/skills/load-van/SKILL.md": skill("load-van"),
    "plugins/marketplaces/town/yard/skills/wash-van/SKILL.md": skill("wash-van"),
  });
  for (const catalog of [home, `${home}/plugins`]) {
    deepEqual(await linted(root, "--catalog", catalog), ["missing-target skills/pack-bag/SKILL.md:8 wash-van"]);
  }
});

Deno.test("cycles are for audit, and for lint only where the configuration asks", async () => {
  const ring = { "pack-bag": "Run `load-van`.", "load-van": "Run `pack-bag`." };
  deepEqual(await graded(library(ring)), []);
  deepEqual(await graded(library(ring, { "skill-composition.yaml": "rules: { cycle: warning }" })), ["warning cycle"]);
  ok((await json(library(ring), "audit")).problems.some(({ code }) => code === "cycle"));
});

Deno.test("one name twice is reported where a host may give the wrong one", async () => {
  const of = (files) => graded(library({ "pack-bag": "" }, { ...PLUGIN, ...files }));
  deepEqual(await of({ "commands/pack-bag.md": "Pack it." }), ["error duplicate-name"]);
  deepEqual(await of({ "commands/pack-bag.md": "Read `${CLAUDE_PLUGIN_ROOT}/skills/pack-bag/SKILL.md`." }), [
    "warning duplicate-name",
  ]);
  deepEqual(await of({ "skills/trial/pack-bag/SKILL.md": skill("pack-bag", "Pack it anew.") }), ["error not-loaded"]);
});

Deno.test("a plugin with an installer of its own may call the skills that it keeps apart", async () => {
  const of = (bodies) =>
    graded(library({ "pack-bag": "Run `load-van`." }, { ...PLUGIN, ...skillFiles(bodies, "more") }));
  deepEqual(await of({ "load-van": "" }), ["warning not-shipped"]);
  deepEqual(await of({ "load-van": "", "wash-van": "" }), []);
});

Deno.test("Codex takes a call by name of a skill that it does not pick unasked", async () => {
  const root = library({ "pack-bag": "Run `$load-van`.", "load-van": "" }, {
    "skills/load-van/agents/openai.yaml": "policy:\n  allow_implicit_invocation: false\n",
  });
  deepEqual(await graded(root), []);
});

Deno.test("a baseline's error still holds once it is only a warning, and its warning holds no error", async () => {
  const exitWith = async (code, body) => {
    const old = JSON.stringify({ problems: [{ code, path: "skills/pack-bag/SKILL.md", target: "trip-kit" }] });
    return (await cli(library({ "pack-bag": body }, { ...PLUGIN, old }), ["lint", "--strict", "--baseline", "old"]))
      .code;
  };
  deepEqual([
    await exitWith("missing-target", "Run `trip-kit`."),
    await exitWith("unknown-mention", "Run `/trip-kit`."),
  ], [0, 1]);
});
