import { join } from "../../src/system/paths.ts";
import { deepEqual, equal, match } from "../support/assert.ts";
import { git, repositoryWith } from "../support/git.ts";
import { bytesOf, cli, json, skill, skillFiles, write } from "../support/library.ts";

const SKILLS = skillFiles({ "pack-bag": "Pack it.", "sweep": "Sweep the floor." });
const hook = (fields) => JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", ...fields }] }] } });
const remove = (root, path) => Deno.removeSync(join(root, path), { recursive: true });
const edit = (root, path, from, to) => write(root, path, Deno.readTextFileSync(join(root, path)).replace(from, to));

async function newProblems(root) {
  const { problems } = await json(root, "lint", "--since", "HEAD");
  return problems.map(({ severity, path }) => `${severity} ${path}`);
}

const SCRIPT = "skills/pack-bag/run.sh";
for (
  const [severity, path, text] of [
    ["error", "skills/pack-bag/SKILL.md", skill("pack-bag", "```sh\n./run.sh --all\n```")],
    ["error", "skills/pack-bag/notes.md", "Start `run.sh` first."],
    ["error", "commands/go.md", `Start \`$PLUGIN_ROOT/${SCRIPT}\`.`],
    ["error", "agents/porter.md", `---\nname: porter\nhooks:\n  Stop:\n    - command: ./${SCRIPT}\n---\nCarry it.`],
    ["error", "hooks/hooks.json", hook({ command: `sh "\${CLAUDE_PLUGIN_ROOT}/${SCRIPT}"` })],
    [
      "error",
      ".claude-plugin/plugin.json",
      `{ "name": "kit", ${hook({ command: `$CLAUDE_PLUGIN_ROOT/${SCRIPT}` }).slice(1)}`,
    ],
    ["error", ".claude/settings.json", hook({ command: `"$CLAUDE_PROJECT_DIR"/${SCRIPT}` })],
    ["error", ".mcp.json", JSON.stringify({ mcpServers: { bags: { command: "sh", args: [SCRIPT] } } })],
    ["warning", ".claude/settings.json", JSON.stringify({ permissions: { allow: [`Bash(${SCRIPT}:*)`] } })],
    ["warning", ".github/workflows/ci.yml", `steps:\n  - run: sh ${SCRIPT}\n`],
    ["warning", "scripts/release.sh", `#!/bin/sh\nsh ${SCRIPT}\n`],
    ["warning", "README.md", `Start \`${SCRIPT}\`.`],
  ]
) {
  Deno.test(`a deleted script is ${severity === "error" ? "an" : "a"} ${severity} in ${path}`, async () => {
    const manifest = { ".claude-plugin/plugin.json": '{ "name": "kit" }' };
    const root = repositoryWith({ ...SKILLS, ...manifest, [SCRIPT]: "echo packed\n", [path]: text });
    remove(root, SCRIPT);
    deepEqual(await newProblems(root), [`${severity} ${path}`]);
  });
}

for (
  const [path, text, ...expected] of [
    ["skills/pack-bag/agents/openai.yaml", 'interface:\n  default_prompt: "Use $sweep first."\n', "warning"],
    [".claude/settings.json", '{ "permissions": { "allow": ["Skill(sweep)"] } }', "warning"],
    ["skills/pack-bag/notes.md", "Run `/sweep`.", "error"],
    ["skills/pack-bag/notes.md", "Run sweep tests before you merge."],
    ["skills/pack-bag/notes.md", "The process writes `.tmp/sweep.pid`."],
    ["hooks/hooks.json", hook({ command: "true", description: "Does a sweep of old logs" })],
  ]
) {
  Deno.test(`a deleted skill gives ${expected[0] ?? "nothing"} for ${text}`, async () => {
    const root = repositoryWith({ ...SKILLS, [path]: text });
    remove(root, "skills/sweep");
    deepEqual(await newProblems(root), expected.map((severity) => `${severity} ${path}`));
  });
}

Deno.test("a deleted skill that is only quoted as an example blocks nothing", async () => {
  const path = "skills/pack-bag/notes.md";
  const files = { ...skillFiles({ "fold-shirts": "Fold." }), [path]: "Names have hyphens (e.g. `fold-shirts`)." };
  const root = repositoryWith({ ...SKILLS, ...files });
  remove(root, "skills/fold-shirts");
  deepEqual(await newProblems(root), [`warning ${path}`]);
});

Deno.test("a line that is reworded around an old fault is not new, and one more line for it is a warning", async () => {
  const root = repositoryWith({ ...SKILLS, ...skillFiles({ "lock-up": "Run the `long-gone` skill at dusk." }) });
  edit(root, "skills/lock-up/SKILL.md", "at dusk", "before you leave");
  deepEqual(await newProblems(root), []);
  edit(root, "skills/pack-bag/SKILL.md", "Pack it.", "Run the `long-gone` skill.");
  deepEqual(await newProblems(root), ["warning skills/pack-bag/SKILL.md"]);
  edit(root, "skills/pack-bag/SKILL.md", "long-gone", "never-here");
  deepEqual(await newProblems(root), ["error skills/pack-bag/SKILL.md"]);
});

Deno.test("a file that is split gives no fix, and one that moves does", async () => {
  const halves = [
    "Socks go left.\nShoes go right.\nHats go on top.\n",
    "Maps go in front.\nPens go behind.\nKeys go deep.\n",
  ];
  const files = { "skills/pack-bag/all.md": halves.join(""), "skills/pack-bag/notes.md": "See [it](all.md)." };
  const root = repositoryWith({ ...SKILLS, ...files });
  const firstProblem = async () => (await json(root, "lint", "--since", "HEAD")).problems[0];
  git(root, "mv", "skills/pack-bag/all.md", "skills/pack-bag/clothes.md");
  equal((await firstProblem()).fix.text, "clothes.md");
  write(root, "skills/pack-bag/clothes.md", halves[0]);
  write(root, "skills/pack-bag/things.md", halves[1]);
  const { code, fix } = await firstProblem();
  deepEqual([code, fix ?? undefined], ["dead-link", undefined]);
});

Deno.test("a path into one host's home folder does not follow another host's skill of that name", async () => {
  const root = repositoryWith({
    ...skillFiles({ "pack-bag": "Read `~/.claude/skills/pack-bag/steps.md`." }, ".claude/skills"),
    ".claude/skills/pack-bag/steps.md": "Steps.",
    ".codex/skills/pack-bag/steps.md": "Other steps.",
    ".codex/skills/pack-bag/guide.md": "Read `~/.codex/skills/pack-bag/steps.md`.",
  });
  const patch = new TextDecoder().decode(await bytesOf(root, "rename", "pack-bag", "fill-bag"));
  match(patch, /^\+Read `~\/.claude\/skills\/fill-bag\/steps.md`/m);
  equal(patch.includes(".codex"), false);
});

Deno.test("what only looks like a use of what is gone does not block", async () => {
  const home = "skills/pack-bag";
  const cases = [
    ["Make `skills/<fold-up>/` next.", { "skills/fold-up/SKILL.md": "Fold." }, "skills/fold-up"],
    ["That is for `fold-up`.", { "skills/fold-up/SKILL.md": "Fold.", "agents/fold-up.md": "Fold." }, "skills/fold-up"],
    [
      "See [`sizes.md`, part two](more/sizes.md).",
      { [`${home}/sizes.md`]: "Old.", [`${home}/more/sizes.md`]: "New." },
      `${home}/sizes.md`,
    ],
    ['```sh\nOUT="$WORK/notes"\n```', { "notes/day.txt": "" }, "notes"],
  ];
  for (const [body, files, gone] of cases) {
    const root = repositoryWith({ ...skillFiles({ "pack-bag": body }), ...files });
    Deno.removeSync(`${root}/${gone}`, { recursive: true });
    deepEqual((await cli(root, ["lint", "--since", "HEAD"])).code, 0, body);
  }
});

Deno.test("a dead path that is written anew and is still dead is no new fault", async () => {
  const root = repositoryWith(skillFiles({ "pack-bag": "See [it](references/sizes.md)." }));
  write(root, "skills/pack-bag/SKILL.md", skill("pack-bag", "See [it](references/bags/sizes.md)."));
  deepEqual([(await cli(root, ["lint"])).code, (await cli(root, ["lint", "--since", "HEAD"])).code], [1, 0]);
});
