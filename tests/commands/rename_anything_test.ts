import { DISK } from "../../src/system/disk.ts";
import { dirname, join } from "../../src/system/paths.ts";
import { deepEqual, equal, match, ok } from "../support/assert.ts";
import { apply, commit, git, repositoryWith } from "../support/git.ts";
import { bytesOf, cli, json, linted, skill, skillFiles, write } from "../support/library.ts";

const FILES = {
  ".claude-plugin/marketplace.json":
    '{ "name": "kit", "plugins": [{ "name": "kit", "source": "./plugins/kit" }, { "name": "ops", "source": "./plugins/ops" }] }',
  "plugins/kit/.claude-plugin/plugin.json": '{ "name": "kit", "commands": ["./commands/go-home.md"] }',
  "plugins/kit/commands/go-home.md": "Dispatch the `kit:porter` agent, then run `/kit:pack-bag`.\n",
  "plugins/kit/agents/porter.md": "---\nname: porter\ntools: mcp__plugin_kit_maps__route\n---\nCarry it.\n",
  "plugins/kit/hooks/hooks.json":
    '{ "hooks": { "Stop": [{ "command": "\\"${CLAUDE_PLUGIN_ROOT}\\"/scripts/lock.sh" }] } }',
  "plugins/kit/scripts/lock.sh": "echo locked\n",
  "plugins/kit/skills/pack-bag/SKILL.md": skill(
    "pack-bag",
    "Read [the sizes](references/sizes.md#top) and `references/sizes.md`.\n\nTell them of `/go-home`.",
  ),
  "plugins/kit/skills/pack-bag/references/sizes.md": "Back to [it](../SKILL.md). Then run `scripts/weigh.sh`.\n",
  "plugins/kit/skills/pack-bag/scripts/weigh.sh": "echo 3\n",
  "plugins/ops/.claude-plugin/plugin.json": '{ "name": "ops", "dependencies": ["kit"] }',
  "plugins/ops/skills/lock-up/SKILL.md": skill("lock-up", "Run `/kit:go-home`."),
  ".github/workflows/ci.yml": "run: sh plugins/kit/scripts/lock.sh\n",
  "README.md": "Type `/plugin install kit@kit`. A first-aid kit helps. Ask kit@example.com.\n",
};
const read = (root, path) => Deno.readTextFileSync(join(root, path));

/** Applies the patch, holds the result to `lint --since`, and gives the repository. */
async function renamed(old, name, root = repositoryWith(FILES)) {
  apply(root, await bytesOf(root, "rename", old, name));
  deepEqual(await linted(root, "--since", "HEAD"), []);
  return root;
}

const added = (
  root,
) => (git(root, "add", "-A"), git(root, "diff", "--cached", "-M10%", "-U0").match(/^\+(?!\+).*/gm).join("\n"));

Deno.test("a command is renamed in its file's name, its manifest and its calls", async () => {
  const root = await renamed("go-home", "go-back");
  ok(DISK.stat(join(root, "plugins/kit/commands/go-back.md")));
  deepEqual(added(root).match(/\S{4}go-back/g), ["nds/go-back", "kit:go-back"]);
  match(read(root, "plugins/kit/skills/pack-bag/SKILL.md"), /`\/go-back`/);
});

Deno.test("an agent is renamed in its file's name, its frontmatter and its dispatches", async () => {
  const root = await renamed("porter", "bell-hop");
  match(read(root, "plugins/kit/agents/bell-hop.md"), /^name: bell-hop$/m);
  match(read(root, "plugins/kit/commands/go-home.md"), /`kit:bell-hop` agent/);
});

Deno.test("a plugin is renamed with its folder, and its marketplace, a word and an address stay", async () => {
  const root = await renamed("kit", "trip");
  equal(read(root, "README.md"), FILES["README.md"].replace("kit@kit", "trip@kit"));
  match(
    read(root, ".claude-plugin/marketplace.json"),
    /^\{ "name": "kit", .*"name": "trip", "source": ".\/plugins\/trip"/,
  );
  match(read(root, "plugins/ops/.claude-plugin/plugin.json"), /\["trip"\]/);
  match(read(root, "plugins/trip/agents/porter.md"), /mcp__plugin_trip_maps/);
  match(read(root, "plugins/trip/commands/go-home.md"), /`trip:porter`.*`\/trip:pack-bag`/);
  equal(read(root, ".github/workflows/ci.yml"), "run: sh plugins/trip/scripts/lock.sh\n");
});

Deno.test("a plugin that is renamed by hand leaves no line unreported", async () => {
  const root = repositoryWith(FILES);
  write(
    root,
    "plugins/kit/.claude-plugin/plugin.json",
    FILES["plugins/kit/.claude-plugin/plugin.json"].replace("kit", "trip"),
  );
  write(
    root,
    ".claude-plugin/marketplace.json",
    FILES[".claude-plugin/marketplace.json"].replace('[{ "name": "kit"', '[{ "name": "trip"'),
  );
  deepEqual([...new Set((await json(root, "lint", "--since", "HEAD")).problems.map(({ path }) => path))], [
    "README.md",
    "plugins/kit/agents/porter.md",
    "plugins/kit/commands/go-home.md",
    "plugins/ops/.claude-plugin/plugin.json",
    "plugins/ops/skills/lock-up/SKILL.md",
  ]);
});

Deno.test("a file is renamed in a hook and a workflow", async () => {
  const root = await renamed("plugins/kit/scripts/lock.sh", "bolt.sh");
  match(read(root, "plugins/kit/hooks/hooks.json"), /ROOT\}\\"\/scripts\/bolt.sh/);
  match(read(root, ".github/workflows/ci.yml"), /scripts\/bolt.sh/);
});

Deno.test("a folder moves deeper, and the paths into it and out of it follow", async () => {
  const home = "plugins/kit/skills/pack-bag";
  const root = await renamed(`${home}/references`, `${home}/docs/my tables`);
  match(read(root, `${home}/SKILL.md`), /\(docs\/my%20tables\/sizes.md#top\)/);
  equal(read(root, `${home}/docs/my tables/sizes.md`), "Back to [it](../../SKILL.md). Then run `scripts/weigh.sh`.\n");
});

Deno.test("refs takes a command, an agent, a plugin, a file and a folder", async () => {
  const root = repositoryWith(FILES);
  const files = async (
    operand,
  ) => [...new Set((await json(root, "refs", operand)).references.map(({ path }) => path.split("/").at(-1)))];
  deepEqual(await files("go-home"), ["plugin.json", "SKILL.md"]);
  deepEqual(await files("porter"), ["porter.md", "go-home.md"]);
  deepEqual(await files("kit"), [
    "marketplace.json",
    "README.md",
    "plugin.json",
    "porter.md",
    "go-home.md",
    "SKILL.md",
  ]);
  deepEqual(await files("plugins/kit/scripts/lock.sh"), ["ci.yml", "hooks.json"]);
  deepEqual(await files("plugins/kit/scripts"), ["ci.yml", "hooks.json"]);
});

Deno.test("after a bare git mv, the problem points to rename", async () => {
  const root = repositoryWith(skillFiles({ "wash-up": "" }));
  git(root, "mv", "skills/wash-up", "skills/dry-up");
  match((await json(root, "lint", "--since", "HEAD")).problems[0].message, /"rename wash-up dry-up"/);
});

function withLinks(links, files = {}) {
  const root = repositoryWith({
    ...skillFiles({ "wash-up": "", other: "" }),
    "skills/wash-up/a.md": "A.",
    "shared/b.md": "B.",
    ...files,
  });
  for (const [path, target] of Object.entries(links)) {
    Deno.mkdirSync(dirname(join(root, path)), { recursive: true });
    Deno.symlinkSync(target.replace("ROOT", root), join(root, path));
  }
  if (Object.keys(links).length > 0) commit(root);
  return root;
}

Deno.test("chains of links, links through a linked parent and links inside the folder follow the move", async () => {
  const links = {
    ".agents/skills/wash-up": "../../skills/wash-up",
    ".claude/skills/wash-up": "../../.agents/skills/wash-up",
    "all": "skills",
    "notes/a.md": "../all/wash-up/a.md",
    "skills/wash-up/own.md": "../wash-up/a.md",
    "skills/wash-up/near.md": "a.md",
    "skills/wash-up/b.md": "../../shared/b.md",
  };
  for (const [wanted, home] of [["dry-up", "skills/dry-up"], ["skills/deep/dry-up", "skills/deep/dry-up"]]) {
    const root = await renamed("skills/wash-up", wanted, withLinks(links));
    const paths = [
      ".agents/skills/dry-up/a.md",
      ".claude/skills/dry-up/a.md",
      "notes/a.md",
      `${home}/own.md`,
      `${home}/near.md`,
      `${home}/b.md`,
    ];
    deepEqual(paths.map((path) => read(root, path)), ["A.", "A.", "A.", "A.", "A.", "B."]);
  }
});

Deno.test("a link that no patch can mend is named", async () => {
  const { code, err } = await cli(withLinks({ "far.md": "ROOT/skills/wash-up/a.md" }), ["rename", "wash-up", "dry-up"]);
  deepEqual([code, /cannot mend them:\n {2}far.md/.test(err)], [0, true]);
});

Deno.test("a name is taken by external, by another letter case and by a dangling link", async () => {
  const root = withLinks({ "skills/dangling": "nowhere" }, {
    "skill-composition.yaml": "external: [far-*]",
    "skills/Dry-Up/x.md": "X.",
  });
  for (const name of ["far-away", "dry-up", "dangling"]) {
    const { code, out, err } = await cli(root, ["rename", "wash-up", name]);
    deepEqual([code, out, /is taken/.test(err)], [2, "", true], name);
  }
  for (const path of ["../out", "/tmp/out", "shared/b.md/x", "shared/in", ".git/x"]) {
    equal((await cli(root, ["rename", "shared", path])).code, 2, path);
  }
});

Deno.test("an ignored file is not moved out from under its rule", async () => {
  const root = withLinks({}, {
    ".gitignore": "*.log\nskills/wash-up/key.env\n",
    "skills/wash-up/.gitignore": "own.tmp\n",
  });
  for (const name of ["run.log", "own.tmp"]) write(root, `skills/wash-up/${name}`, "Text.");
  match((await cli(root, ["rename", "wash-up", "dry-up"])).err, /other kinds.*\n {2}.gitignore:2/);
  write(root, "skills/wash-up/key.env", "Secret.");
  const { code, out, err } = await cli(root, ["rename", "wash-up", "dry-up"]);
  deepEqual([code, out, /Git ignores skills\/wash-up\/key.env/.test(err)], [2, "", true]);
});

Deno.test("from a subfolder, the patch is whole or refused", async () => {
  const root = withLinks({}, { "README.md": "Run `/other`.\n" });
  const inner = join(root, "skills");
  match((await cli(inner, ["rename", "other", "another"])).err, /would leave out README.md/);
  apply(inner, await bytesOf(inner, "rename", "wash-up/a.md", "wash-up/c.md"));
  equal(read(root, "skills/wash-up/c.md"), "A.");
});

Deno.test("one line of 500 KB costs no more than prose does", async () => {
  const secondsFor = async (separator) => {
    const root = withLinks({}, {
      "skills/other/notes.md": `See skills/wash-up/a.md on wash-up.${separator}`.repeat(13_000),
    });
    const start = performance.now();
    equal((await cli(root, ["rename", "wash-up", "dry-up"])).out.match(/dry-up/g).length > 26_000, true);
    return (performance.now() - start) / 1000;
  };
  const [prose, line] = [await secondsFor("\n\n"), await secondsFor("  ")];
  ok(line < 2 * prose + 0.5, `${line} s against ${prose} s`);
});
