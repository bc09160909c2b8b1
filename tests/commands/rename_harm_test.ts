import { DISK } from "../../src/system/disk.ts";
import { join } from "../../src/system/paths.ts";
import { deepEqual, equal, match } from "../support/assert.ts";
import { git, repositoryWith } from "../support/git.ts";
import { cli, json, skill, skillFiles } from "../support/library.ts";
import { hooksOf, read, refusal, renamed } from "../support/renaming.ts";

const PACK = "skills/pack-bag/SKILL.md";
const PLUGIN = { ".claude-plugin/plugin.json": '{\n  "name": "kit"\n}\n', ...skillFiles({ "pack-bag": "" }) };
const SETTINGS = ".claude/settings.json";
const TOOLS = { ...skillFiles({ "pack-bag": "" }), "tools/guard.sh": "echo on guard\n" };
const commandIn = (root) => JSON.parse(read(root, SETTINGS)).hooks.Stop[0].hooks[0].command;

for (
  const [before, name, after] of [
    ["$CLAUDE_PROJECT_DIR/tools/guard.sh", "my tools", '"$CLAUDE_PROJECT_DIR/my tools/guard.sh"'],
    ["sh tools/guard.sh --all", "ann's", `sh "ann's/guard.sh" --all`],
    ['"$CLAUDE_PROJECT_DIR"/tools/guard.sh', "a&b", '"$CLAUDE_PROJECT_DIR"/"a&b/guard.sh"'],
    ['"${CLAUDE_PROJECT_DIR}/tools/guard.sh"', "my tools", '"${CLAUDE_PROJECT_DIR}/my tools/guard.sh"'],
    ["sh tools/guard.sh", "./-x", "sh ./-x/guard.sh"],
  ]
) {
  Deno.test(`the hook ${before} is quoted for ${name}, and follows the next rename too`, async () => {
    const root = await renamed({ ...TOOLS, [SETTINGS]: hooksOf(before) }, "./tools", name);
    equal(commandIn(root), after);
    await renamed(root, `./${name}`, "bin");
    match(commandIn(root), /bin\/guard.sh/);
  });
}

for (
  const [what, files, name] of [
    ["a quote in a hook", { [SETTINGS]: hooksOf("sh tools/guard.sh") }, 'a"b'],
    ["an apostrophe in single quotes", { [SETTINGS]: hooksOf("sh 'tools/guard.sh'") }, "ann's"],
    ["a space that a shell splits twice", { [SETTINGS]: hooksOf('sh -c "tools/guard.sh"') }, "my tools"],
    ["a quote in a server", { ".mcp.json": '{ "mcpServers": { "a": { "command": "./tools/guard.sh" } } }' }, 'a"b'],
    ["a space in an import", { "CLAUDE.md": "See @tools/guard.sh now.\n" }, "my tools"],
    ["a space in a workflow", { ".github/workflows/ci.yml": "run: sh tools/guard.sh\n" }, "my tools"],
    ["a variable's sign", { "AGENTS.md": "Run `tools/guard.sh`.\n" }, "$HOME"],
  ]
) {
  Deno.test(`${what} is refused, with the place`, async () =>
    match(await refusal({ ...TOOLS, ...files }, "./tools", name), new RegExp(`safely at ${Object.keys(files)[0]}:1`)));
}

Deno.test("a folder that a hook enters with cd is not renamed from under it", async () =>
  match(
    await refusal({ ...TOOLS, [SETTINGS]: hooksOf("cd tools && ./guard.sh") }, "./tools", "bin"),
    /settings.json:1/,
  ));

Deno.test("a server has no shell, so its paths get no quotes", async () => {
  const servers = { a: { command: "./tools/guard.sh" }, b: { command: "sh", args: ["tools/guard.sh"] } };
  const text = JSON.stringify({ mcpServers: servers });
  equal(
    read(await renamed({ ...TOOLS, ".mcp.json": text }, "./tools", "my tools"), ".mcp.json"),
    text.replaceAll("tools", "my tools"),
  );
});

Deno.test("links are encoded, and prose and commands are marked or quoted", async () => {
  const text =
    'See [s](docs/style.md#top), <a href="docs/style.md">it</a>, `docs/style.md` or docs/style.md.\n\n```sh\ncat docs/style.md\n```\n';
  const root = await renamed(
    { ...TOOLS, "docs/style.md": "# Top\n", "AGENTS.md": text },
    "docs/style.md",
    "c# (new).md",
  );
  const [address, path] = ["docs/c%23%20%28new%29.md", "docs/c# (new).md"];
  equal(
    read(root, "AGENTS.md"),
    `See [s](${address}#top), <a href="${address}">it</a>, \`${path}\` or \`${path}\`.\n\n\`\`\`sh\ncat "${path}"\n\`\`\`\n`,
  );
  equal((await json(root, "refs", path)).references.length, 5);
});

Deno.test("lint's own fix is quoted too", async () => {
  const root = repositoryWith({ ...TOOLS, [SETTINGS]: hooksOf("sh $CLAUDE_PROJECT_DIR/tools/guard.sh") });
  git(root, "mv", "tools", "my tools");
  equal(
    (await json(root, "lint", "--since", "HEAD")).problems[0].fix.text,
    '\\"$CLAUDE_PROJECT_DIR/my tools/guard.sh\\"',
  );
});

for (
  const [files, old, name, entries] of [
    [{ "hooks/hooks.json": hooksOf("true") }, "hooks", "hk", { hooks: "./hk/hooks.json" }],
    [{ ".mcp.json": "{}" }, ".mcp.json", "config/servers.json", { mcpServers: "./config/servers.json" }],
    [{ "monitors/monitors.json": "[]" }, "monitors", "watch", { experimental: { monitors: "./watch/monitors.json" } }],
    [{}, "./skills", "recipes", { skills: "./recipes" }],
    [{}, "skills/pack-bag", "skills/trip/pack-bag", { skills: "./skills/trip/pack-bag" }],
    [{ "commands/go.md": "Go.", "commands/stop.md": "Stop." }, "commands/go.md", "extra/go.md", {
      commands: ["./commands", "./extra/go.md"],
    }],
    [{ "agents/a.md": "A.", "agents/b.md": "B." }, "./agents", "crew", { agents: ["./crew/a.md", "./crew/b.md"] }],
  ]
) {
  Deno.test(`${old} gets a manifest entry as it leaves its default place`, async () => {
    const text = read(await renamed({ ...PLUGIN, ...files }, old, name), ".claude-plugin/plugin.json");
    deepEqual(JSON.parse(text), { name: "kit", ...entries });
    match(text, /^\{\n {2}"name": "kit",\n {2}"/);
  });
}

for (
  const [files, old, name] of [
    [PLUGIN, ".claude-plugin", "meta"],
    [{ ...TOOLS, [SETTINGS]: hooksOf("true") }, SETTINGS, "mine.json"],
    [skillFiles({ "pack-bag": "" }, ".claude/skills"), ".claude/skills", "mine"],
    [skillFiles({ "pack-bag": "" }, ".claude/skills"), ".claude/skills/pack-bag", ".claude/skills/trip/pack-bag"],
    [{ ...TOOLS, "gemini-extension.json": '{ "name": "kit" }', "hooks/hooks.json": "{}" }, "hooks", "hk"],
  ]
) {
  Deno.test(`${old} does not move to ${name}, where nothing can make a host find it`, async () =>
    match(await refusal(files, old, name), /would no longer load|would not find/));
}

Deno.test("a move that would capture another file's path is refused", async () => {
  const files = { [PACK]: skill("pack-bag", "Read `docs/a.md`."), "docs/a.md": "A.", "notes/a.md": "B." };
  match(await refusal(files, "./notes", "skills/pack-bag/docs"), /would no longer lead to docs\/a.md/);
});

Deno.test("a file's bare name is rewritten where only it can be meant, and listed elsewhere", async () => {
  const files = {
    ...skillFiles({ "pack-bag": "Run `heat-oven.py` first, then `run.py`.", "wash-up": "Run `run.py`." }),
    "skills/pack-bag/scripts/heat-oven.py": "heat()",
    "skills/pack-bag/scripts/run.py": "go()",
  };
  match(read(await renamed(files, "skills/pack-bag/scripts/heat-oven.py", "warm.py"), PACK), /Run `warm.py` first/);
  const { out, err } = await cli(repositoryWith(files), ["rename", "skills/pack-bag/scripts/run.py", "go.py"]);
  deepEqual([out.match(/^\+R.*/gm), err.match(/\S+SKILL.md/g)], [["+Run `heat-oven.py` first, then `go.py`."], [
    "skills/wash-up/SKILL.md",
  ]]);
});

Deno.test("refs and rename follow aliases", async () => {
  const files = {
    ...skillFiles({
      "pack-bag": "Run `/git:sync`.\n\nThen run `/tidy`. Keep it in sync.",
      "git-sync": "",
      "sweep-up": "",
    }),
    "skill-composition.yaml": 'aliases: { "git:*": "git-*", tidy: sweep-up }\n',
  };
  for (const name of ["git-sync", "git:sync"]) {
    deepEqual((await json(repositoryWith(files), "refs", name)).references.map(({ path }) => path), [
      "skills/git-sync/SKILL.md",
      PACK,
    ]);
  }
  match(read(await renamed(files, "git-sync", "git-pull"), PACK), /Run `\/git:pull`[^]*in sync/);
  match(read(await renamed(files, "git-sync", "fetch-all"), PACK), /Run `\/fetch-all`/);
  const root = await renamed(files, "sweep-up", "mop-up");
  deepEqual([read(root, PACK), read(root, "skill-composition.yaml")], [
    files[PACK],
    'aliases: { "git:*": "git-*", tidy: mop-up }\n',
  ]);
});

const BAKERY = {
  ...skillFiles({ bake: "Heat it.\n\nWait.", mix: "Stir it.", "bake-pies": "Roll it.\n\nFill it." }),
  ".claude-plugin/plugin.json": '{ "name": "kit", "repository": "https://github.com/ann/oven" }',
  ".claude-plugin/marketplace.json": '{ "name": "oven", "plugins": [{ "name": "kit", "source": "./" }] }',
};
const withField = (field) => `---\nname: pack-bag\ndescription: Packs.\n${field}\n---\n`;

for (
  const [name, path, text, more] of [
    ["bake", PACK, 'Skill({ skill: "kit:bake" })'],
    ["bake", PACK, 'Skill({ skill: "oven:bake" })'],
    ["bake", "scripts/go.js", 'await Skill({ args: "x", skill: "bake" });'],
    ["bake-pies", "README.md", "npx skills add ann/oven@bake-pies"],
    ["bake", "README.md", "```sh\nnpx skills add ann/oven --skill bake\n```"],
    ["bake", PACK, withField("parent: bake")],
    ["bake", PACK, withField("metadata:\n  next:\n    - mix\n    - bake")],
    ["bake", PACK, "It goes with the `mix` and `bake` skills."],
    ["bake", "README.md", "Its skills are `bake`, `mix` and more."],
    ["bake-pies", PACK, "Run `/bake-pies`.", { "workflows/bake-pies.js": "run();" }],
    ["bake-pies", "README.md", "Run `/bake-pies`.", skillFiles({ "bake-pies": "Theirs." }, "external/skills")],
  ]
) {
  Deno.test(`${JSON.stringify(text)} in ${path} is rewritten, and reported after a move by hand`, async () => {
    const files = { ...BAKERY, [path]: text, ...more };
    equal(read(await renamed(files, name, "roast"), path), text.replace(name, "roast"));
    const root = repositoryWith(files);
    git(root, "mv", `skills/${name}`, "skills/roast");
    Deno.writeTextFileSync(
      join(root, "skills/roast/SKILL.md"),
      files[`skills/${name}/SKILL.md`].replace(name, "roast"),
    );
    deepEqual((await json(root, "lint", "--since", "HEAD")).problems.map(({ code, path }) => [code, path]), [[
      "removed-skill",
      path,
    ]]);
  });
}

for (
  const [name, text, more] of [
    ["bake-pies", "npx skills add bob/stove@bake-pies"],
    ["bake", withField("model: bake")],
    ["bake", withField("category: bake"), { "skills/wash-up/SKILL.md": "---\ncategory: chores\n---\n" }],
    ["bake", "The modes are `fry`, `bake` and `boil`."],
    ["bake-pies", "Run `/bake-pies`.", { "skills/pack-bag/parts/bake-pies/SKILL.md": skill("bake-pies") }],
  ]
) {
  Deno.test(`${JSON.stringify(text)} is left, and listed`, async () => {
    const { out, err } = await cli(repositoryWith({ ...BAKERY, [PACK]: text, ...more }), [
      "rename",
      `skills/${name}`,
      "roast",
    ]);
    deepEqual([out.includes(PACK), err.includes(PACK)], [false, true]);
  });
}

Deno.test("a copy that is installed in a host's folder is renamed with its original", async () => {
  const root = await renamed(
    { ...skillFiles({ bake: "" }), ...skillFiles({ bake: "" }, ".claude/skills") },
    "bake",
    "roast",
  );
  equal(DISK.stat(join(root, ".claude/skills/roast")).kind, "folder");
});

Deno.test("a skill's name of one word is left as it is where it stands as a common noun", async () => {
  const root = repositoryWith({
    ...skillFiles({ porter: "", "pack-bag": "Run `porter`." }),
    "skills/porter/notes.md": "# kit:porter\n\nThe porter ships with a list of doors.",
  });
  const { out } = await cli(root, ["rename", "porter", "night-guard"]);
  deepEqual([out.includes("+Run `night-guard`."), out.includes("The night-guard")], [true, false]);
});
