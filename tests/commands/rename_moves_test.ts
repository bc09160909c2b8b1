import { DISK } from "../../src/system/disk.ts";
import { join } from "../../src/system/paths.ts";
import { deepEqual, equal, match } from "../support/assert.ts";
import { apply, commit, git, repositoryWith } from "../support/git.ts";
import { cli, folderWith, indexOf, json, skill, skillFiles, write } from "../support/library.ts";
import { hooksOf, read, refusal, renamed } from "../support/renaming.ts";

const [KIT, OPS] = ["kit", "ops"].map((name) => `${name}/.claude-plugin/plugin.json`);
const PLUGINS = {
  [KIT]:
    '{\r\n  "name": "kit",\r\n  "dependencies": ["ops"],\r\n  "skills": [\r\n    "./skills/mix",\r\n    "./skills/bake"\r\n  ]\r\n}\r\n',
  [OPS]: '{ "name": "ops", "agents": "./agents/guard.md" }',
  ...skillFiles({
    mix: "Run `/kit:bake`, with `kit:porter`.",
    bake: "Read `${CLAUDE_PLUGIN_ROOT}/skills/bake/times.md`.",
  }, "kit/skills"),
  "kit/skills/bake/times.md": "An hour.\n",
  "kit/agents/porter.md": "---\nname: porter\ndescription: Carries.\n---\n",
  "ops/agents/guard.md": "---\nname: guard\ndescription: Guards.\n---\n",
};
const HEATING = {
  ...PLUGINS,
  "kit/skills/bake/SKILL.md": skill("bake", "Run `python3 ${CLAUDE_PLUGIN_ROOT}/scripts/heat.py`."),
  "kit/scripts/heat.py": "heat()\n",
};
const has = (root, path) => !!DISK.stat(join(root, path));

Deno.test("a skill moves to another plugin with its prefix, its entry and its own paths", async () => {
  for (
    const [operands, name] of [[["kit:bake", "ops:bake"], "bake"], [["kit:bake", "ops:roast"], "roast"], [[
      "kit/skills/bake",
      "ops/skills/bake",
    ], "bake"]]
  ) {
    const root = await renamed(PLUGINS, ...operands);
    match(read(root, "kit/skills/mix/SKILL.md"), new RegExp(`Run \`/ops:${name}\``));
    equal(
      read(root, `ops/skills/${name}/SKILL.md`),
      skill(name, `Read \`\${CLAUDE_PLUGIN_ROOT}/skills/${name}/times.md\`.`),
    );
    equal(read(root, KIT), PLUGINS[KIT].replace(',\r\n    "./skills/bake"', ""));
  }
});

Deno.test("an agent joins a plugin that lists its agents", async () => {
  const root = await renamed(PLUGINS, "kit:porter", "ops:porter");
  deepEqual(JSON.parse(read(root, OPS)).agents, ["./agents/guard.md", "./agents/porter.md"]);
  match(read(root, "kit/skills/mix/SKILL.md"), /`ops:porter`/);
});

Deno.test("between entries that share a folder, only the lists and the prefixes change", async () => {
  const entry = (name, ...skills) => ({
    name,
    source: "./",
    dependencies: ["ops"],
    skills: skills.map((each) => `./skills/${each}`),
  });
  const market = (...plugins) => JSON.stringify({ name: "town", plugins }, null, 2);
  const root = await renamed(
    {
      ".claude-plugin/marketplace.json": market(entry("kit", "bake", "mix"), entry("ops", "sweep")),
      ...skillFiles({ bake: "", mix: "Run `/kit:bake`.", sweep: "" }),
    },
    "kit:bake",
    "ops:bake",
  );
  equal(read(root, ".claude-plugin/marketplace.json"), market(entry("kit", "mix"), entry("ops", "sweep", "bake")));
  match(read(root, "skills/mix/SKILL.md"), /ops:bake/);
});

Deno.test("the files that a moved skill leaves behind are named, and lint offers no empty fix", async () => {
  const root = repositoryWith(HEATING);
  const { out, err } = await cli(root, ["rename", "kit:bake", "ops:bake"]);
  match(err, /stay behind.*\n {2}kit\/skills\/bake\/SKILL.md:6: .*heat.py/);
  apply(root, out);
  const { problems: [{ message, fix }], summary } = await json(root, "lint", "--since", "HEAD");
  match(message, /left kit\/scripts\/heat.py behind/);
  deepEqual([fix, summary.fixable], [undefined, 0]);
});

Deno.test("a move is refused if a hook needs the skill's file, the name is taken there, or there is no such plugin", async () => {
  const hook = { "kit/hooks/hooks.json": hooksOf("cat ${CLAUDE_PLUGIN_ROOT}/skills/bake/times.md") };
  match(await refusal({ ...PLUGINS, ...hook }, "kit:bake", "ops:bake"), /hooks.json:1 would no longer lead/);
  match(await refusal({ ...PLUGINS, "ops/commands/bake.md": "Bake." }, "kit:bake", "ops:bake"), /is taken/);
  match(await refusal(PLUGINS, "kit:bake", "shop:bake"), /No plugin here is named shop/);
});

const TWINS = {
  "skills/INDEX.md": indexOf(["fold-socks", "fold-shirts", "pack-bag"]),
  ...skillFiles({
    "fold-socks": "Pair them.",
    "fold-shirts": "Fold them.\n\nThen run `fold-socks`.",
    "pack-bag": "Run `fold-socks`, as [it](../fold-socks/SKILL.md) and [its list](../fold-socks/notes/pairs.md) say.",
  }),
  "skills/fold-socks/notes/pairs.md": "See [the sizes](../sizes.md).\n",
  "skills/fold-socks/sizes.md": "Small.\n",
  "skills/fold-socks/picture.png": new Uint8Array([0, 1, 10, 255]),
  "skills/fold-socks/roll.sh": "",
};

Deno.test("a merge points the references at the heir, carries the files in use, and deletes the rest", async () => {
  const root = repositoryWith(TWINS);
  const { err } = await cli(root, ["rename", "--merge", "fold-socks", "fold-shirts"]);
  match(err, /would name itself there:\n {2}skills\/fold-shirts\/SKILL.md:8: Then run `fold-socks`.\n$/);
  write(root, "skills/fold-shirts/SKILL.md", skill("fold-shirts"));
  commit(root);
  await renamed(root, "--merge", "fold-socks", "fold-shirts");
  equal(read(root, "skills/INDEX.md"), indexOf(["fold-shirts", "pack-bag"]));
  equal(read(root, "skills/pack-bag/SKILL.md"), TWINS["skills/pack-bag/SKILL.md"].replaceAll("socks", "shirts"));
  deepEqual(
    git(root, "ls-files", "skills/fold-*").split("\n"),
    ["SKILL.md", "notes/pairs.md", "sizes.md"].map((path) => `skills/fold-shirts/${path}`),
  );
});

Deno.test("a merge across plugins changes the prefix, and drops the entry and the link", async () => {
  const root = repositoryWith({ ...PLUGINS, ...skillFiles({ roast: "" }, "ops/skills"), ".claude/skills/.keep": "" });
  for (const path of ["kit/skills/bake", "ops/skills/roast"]) {
    Deno.symlinkSync(`../../${path}`, join(root, ".claude/skills", path.split("/")[2]));
  }
  commit(root);
  await renamed(root, "--merge", "bake", "roast");
  match(read(root, "kit/skills/mix/SKILL.md"), /`\/ops:roast`/);
  deepEqual([JSON.parse(read(root, KIT)).skills, git(root, "ls-files", "*bake*"), has(root, ".claude/skills/roast")], [
    ["./skills/mix"],
    "",
    true,
  ]);
});

Deno.test("a merge that would lose something is refused", async () => {
  const merging = (files, ...names) =>
    refusal(files, "--merge", ...names.length > 0 ? names : ["fold-socks", "fold-shirts"]);
  match(await merging({ ...TWINS, "skills/fold-shirts/sizes.md": "Large.\n" }), /Move that file first/);
  match(await merging({ ...TWINS, ".gitignore": "*.env\n", "skills/fold-socks/key.env": "Secret." }), /lost for good/);
  match(await merging(TWINS, "fold-socks", "fold-socks"), /are the same/);
  match(await merging(TWINS, "fold-socks", "fold-shirst"), /Did you mean fold-shirts/);
  match(await merging(PLUGINS, "porter", "bake"), /cannot take the other's place/);
});

Deno.test("refs --needs has dispatched agents, linked skills, and files outside the skill", async () => {
  const body =
    'Dispatch it with subagent_type: "kit:porter".\n\nThe [ratios](../mix/SKILL.md) are there, and [times](times.md) here.\n\nRun `${CLAUDE_PLUGIN_ROOT}/scripts/heat.py`.';
  const root = folderWith({
    ...HEATING,
    "kit/skills/bake/SKILL.md": skill("bake", body),
    "kit/skills/mix/SKILL.md": skill("mix"),
  });
  deepEqual((await json(root, "refs", "bake", "--needs")).needs.map(({ name, kind }) => `${kind} ${name}`), [
    "agent porter",
    "skill mix",
    "file kit/scripts/heat.py",
  ]);
  match((await cli(root, ["refs", "bake", "--needs"])).out, /bake needs 1 skill, 1 agent, 1 file.\n$/);
});

Deno.test("a manifest's keywords are topics, so one that is a skill's name is listed and left", async () => {
  const manifest = '{ "name": "kit", "keywords": ["rye-bread"], "skills": ["./skills/rye-bread"] }\n';
  const root = repositoryWith({ ".claude-plugin/plugin.json": manifest, ...skillFiles({ "rye-bread": "" }) });
  const { out, err } = await cli(root, ["rename", "rye-bread", "dark-bread"]);
  apply(root, out);
  equal(read(root, ".claude-plugin/plugin.json"), manifest.replace("skills/rye", "skills/dark"));
  match(err, /plugin\.json:1/);
  deepEqual((await json(root, "lint", "--since", "HEAD")).problems, []);
});
