import { DISK } from "../../src/system/disk.ts";
import { MemorySystem } from "../../src/system/memory.ts";
import { join } from "../../src/system/paths.ts";
import { SystemError } from "../../src/system/system.ts";
import { deepEqual, equal, match, ok } from "../support/assert.ts";
import { cli, folderWith, indexOf, inMemory, json, skill, verdictOn } from "../support/library.ts";

const manifest = (content) => JSON.stringify(content);
const KIT = { ".claude-plugin/plugin.json": manifest({ name: "kit" }) };
const outcomeOf = ({ findings = [], warnings = [], exempt = [] }) =>
  [...findings.map(() => "fails"), ...warnings.map(({ code }) => code), ...exempt.map(({ by }) => by)].join() ||
  "resolves";

for (
  const [what, call, files, outcome] of [
    ["a command two folders deep", "/a:b:wash-up", { ".claude/commands/a/b/wash-up.md": "x" }, "resolves"],
    ["a plugin's workflow", "/kit:wash-up", { ...KIT, "workflows/wash-up.js": "" }, "resolves"],
    ["a plugin's command under the wrong folder", "/kit:b:wash-up", { ...KIT, "commands/a/wash-up.md": "x" }, "fails"],
    ["one listed command file", "/kit:wash-up", {
      ".claude-plugin/plugin.json": manifest({ name: "kit", commands: "./more/wash-up.md" }),
      "more/wash-up.md": "x",
    }, "resolves"],
    [
      "an extension's command",
      "/wash-up",
      { "a/gemini-extension.json": '{"name":"a"}', "a/commands/wash-up.toml": "" },
      "resolves",
    ],
    ["a manual page beside pages about skills", "/wash-up", {
      "docs/commands/wash-up.md": "x",
      "docs/skills/a.md": "x",
    }, "fails"],
    [
      "a page in another skill's folder",
      "/wash-up",
      { "skills/a/SKILL.md": "x", "skills/a/commands/wash-up.md": "x" },
      "fails",
    ],
    ["a manual page about an agent", "/wash-up", { "docs/agents/wash-up.md": "x" }, "fails"],
    [
      "a copy under a nested ignore file",
      "/wash-up",
      { "a/.gitignore": "/out/", "a/out/wash-up/SKILL.md": "x" },
      "fails",
    ],
    [
      "a folder that is ignored, then not",
      "/wash-up",
      { ".gitignore": "w*\n!wash-up", "a/wash-up/SKILL.md": "x" },
      "resolves",
    ],
    [
      "a command in an ignored host folder",
      "/wash-up",
      { ".gitignore": ".claude", ".claude/commands/wash-up.md": "x" },
      "resolves",
    ],
    [
      "a backup in an ignored host folder",
      "/wash-up",
      { ".gitignore": ".claude", ".claude/old/wash-up/SKILL.md": "x" },
      "fails",
    ],
    ["a worktree that is not ignored", "/wash-up", {
      "w/.git": "gitdir: /r/.git/worktrees/w\n",
      "w/wash-up/SKILL.md": "x",
    }, "fails"],
    ["a submodule", "/wash-up", { "m/.git": "gitdir: ../.git/modules/m\n", "m/wash-up/SKILL.md": "x" }, "resolves"],
    ["a marketplace with a plugin root", "/far:wash-up", {
      ".claude-plugin/marketplace.json": manifest({
        metadata: { pluginRoot: "./p" },
        plugins: [{ name: "far", source: "far" }],
      }),
      "p/far/skills/wash-up/SKILL.md": "x",
    }, "resolves"],
    ["a dependency with a marketplace", "/far:wash-up", {
      ".claude-plugin/plugin.json": manifest({ name: "kit", dependencies: [{ name: "far@market" }] }),
    }, "dependency"],
    ["a dependency that is in the repository", "/far:wash-up", {
      ".claude-plugin/plugin.json": manifest({ name: "kit", dependencies: ["far"] }),
      "far/.claude-plugin/plugin.json": manifest({ name: "far" }),
    }, "fails"],
    ["a locked skill", "/wash-up", { "skills-lock.json": manifest({ skills: { "wash-up": {} } }) }, "lock-file"],
    ["a bundled skill", "the `simplify` skill", KIT, "built-in"],
    ["a skill that only another host bundles", "the `babysit` skill", KIT, "fails"],
    [
      "an alias",
      "/git:sync",
      { "skill-composition.yaml": 'aliases: { "git:*": "git-*" }', "a/git-sync/SKILL.md": "x" },
      "alias",
    ],
    ["an alias whose skill is gone", "/git:sync", {
      "skill-composition.yaml": 'aliases: { "git:*": "git-*" }',
      "a/sync/SKILL.md": "x",
    }, "fails"],
    ["a further catalog", "/wash-up", {
      "skill-composition.yaml": "catalogs: [../team]",
      "../team/wash-up/SKILL.md": "x",
    }, "catalog"],
    ["a further catalog that lacks it", "/wash-up", {
      "skill-composition.yaml": "catalogs: [../team]",
      "../team/a/SKILL.md": "x",
    }, "fails"],
  ]
) {
  Deno.test(`${what}: ${outcome}`, async () => equal(outcomeOf(await verdictOn(`Run ${call} now.`, files)), outcome));
}

Deno.test("--catalog adds targets and no subjects, with an index too", async () => {
  const files = {
    "skills/INDEX.md": indexOf(["a-b"]),
    "skills/a-b/SKILL.md": "Run /wash-up.",
    "team/wash-up/SKILL.md": "x",
  };
  for (const flags of [[], ["--discover"]]) {
    const { answers } = await inMemory(files, "--all", "--catalog", "team", ...flags);
    deepEqual(answers.map(({ exempt }) => exempt), [[{ target: "wash-up", line: 1, by: "catalog" }]]);
  }
});

Deno.test("with an index, no host, lock file or dependency satisfies a name", async () => {
  const files = {
    "skills/INDEX.md": indexOf(["a-b"]),
    "skills/a-b/SKILL.md": "Invoke the `simplify` skill. Invoke the `wash-up` skill.",
    "skills-lock.json": manifest({ skills: { "wash-up": {} } }),
  };
  equal((await inMemory(files, "a-b")).answers[0].findings.length, 2);
});

Deno.test("a copy of a plugin may link to the other's skill, and commands may lie behind a link", async () => {
  const root = folderWith({
    "a/.claude-plugin/plugin.json": manifest({ name: "kit" }),
    "b/.codex-plugin/plugin.json": manifest({ name: "kit" }),
    "a/skills/wash-up/SKILL.md": "x",
    "b/skills/pack-bag/SKILL.md": "Run /wash-up. Run /home:dry-up.",
    "prompts/home/dry-up.md": "x",
    ".claude/settings.json": "{}",
  });
  const check = () => json(root, "pack-bag", "--discover", "--root", ".");
  match((await check()).findings[0].remedy, /This copy of the plugin lacks wash-up/);
  Deno.symlinkSync("../../a/skills/wash-up", join(root, "b/skills/wash-up"));
  Deno.symlinkSync("../prompts", join(root, ".claude/commands"));
  equal(outcomeOf(await check()), "resolves");
});

Deno.test("excluded and ignored folders are not entered", async () => {
  const memory = new MemorySystem("/library", {
    ".gitignore": "build/",
    "skill-composition.yaml": "exclude: [vendor, '(old)']",
    ...Object.fromEntries(["build", "vendor", "(old)", "old"].map((folder) => [`${folder}/a/SKILL.md`, "x"])),
  });
  const entered = [];
  const system = {
    ...Object.fromEntries(["stat", "readFile", "realPath"].map((name) => [name, (path) => memory[name](path)])),
    readFolder: (path) => (entered.push(path), memory.readFolder(path)),
  };
  equal((await cli("/library", ["--all", "--discover"], { system })).code, 0);
  deepEqual(entered, ["/library", "/library/old", "/library/old/a"]);
});

for (const path of [".claude-plugin/plugin.json", ".claude-plugin/marketplace.json", "skills-lock.json"]) {
  Deno.test(`a broken ${path} is said by every check, and fails --strict`, async () => {
    const files = { "skills/a-b/SKILL.md": skill("a-b"), [path]: '{"name": "kit",}' };
    const one = await inMemory(files, "a-b", "--discover");
    deepEqual([one.code, one.answers[0].passed_over[0].path], [0, path]);
    equal((await inMemory(files, "a-b", "--discover", "--strict")).code, 1);
    match(
      (await inMemory(files, "--all", "--discover")).answers.find(({ subject }) => subject === path).missing[0],
      /not valid JSON/,
    );
    equal((await inMemory(files, "audit", "--strict")).code, 1);
  });
}

Deno.test("an index entry that is no valid name is said, and a word in bold is not", async () => {
  const index = `${indexOf(["a-b", "Wash_Up"])}- **Dry_Up** dries\n- **Note**: more will come.\n`;
  const files = { "skills/INDEX.md": index, "skills/a-b/SKILL.md": "x", "skills/Dry_Up/SKILL.md": "x" };
  deepEqual((await inMemory(files, "--all")).answers.map(({ missing }) => missing?.[0].split(", which")[0]), [
    'At line 5, skills/INDEX.md lists "Dry_Up"',
    'At line 4, skills/INDEX.md lists "Wash_Up"',
    undefined,
  ]);
  equal((await inMemory(files, "audit")).answers[0].passed_over.length, 2);
});

Deno.test("an unreadable proposals folder and a folder whose name is not UTF-8 are said", async () => {
  const root = folderWith({ "a/SKILL.md": "Text.", ".skill-proposals/b/SKILL.md": "Text." });
  await new Deno.Command("sh", { args: ["-c", "mkdir \"$(printf 'caf\\351')\""], cwd: root }).output();
  const readFolder = (path) => {
    if (path.endsWith(".skill-proposals")) throw new SystemError("permission is denied");
    return DISK.readFolder(path);
  };
  const { code, out } = await cli(root, ["--all", "--discover", "--root", "."], { system: { ...DISK, readFolder } });
  equal(code, 2);
  ok(out.includes(".skill-proposals/ cannot be read: permission is denied") && out.includes("not valid UTF-8"), out);
});
