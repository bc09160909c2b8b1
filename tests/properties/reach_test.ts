// `--since` leaves out the documents that a change cannot bear on. That must never change its answer.
import * as fc from "fast-check";
import { baseFiles } from "../../src/changes/base.ts";
import { fieldsOf, resultOf } from "../../src/commands/lint/result.ts";
import { LintSession } from "../../src/linter/session.ts";
import { DISK } from "../../src/system/disk.ts";
import { FileCache } from "../../src/system/file_cache.ts";
import { join } from "../../src/system/paths.ts";
import { holds } from "../support/arbitraries.ts";
import { deepEqual, ok } from "../support/assert.ts";
import { commit, repositoryWith } from "../support/git.ts";
import { skill, write } from "../support/library.ts";

const SKILLS = [
  "kit/skills/pack-bag",
  "kit/skills/lock-up",
  "kit/skills/sweep",
  "van/skills/load-van",
  "van/skills/fuel-up",
];
const HOLDERS = [
  ...SKILLS.map((folder) => `${folder}/SKILL.md`),
  "kit/skills/pack-bag/references/sizes.md",
  "kit/commands/go-home.md",
  "van/agents/night-porter.md",
  "README.md",
  "AGENTS.md",
];
const NAMES = ["pack-bag", "lock-up", "sweep", "load-van", "fuel-up", "oil-hinges", "kit:lock-up", "van:load-van"];
const LINES = [
  ...NAMES.flatMap((name) => [`Run \`${name}\`.`, `Never run \`${name}\`.`, `Requires the \`${name}\` skill.`]),
  "<!--\nRun the `lost-one` skill.\n-->",
  "Run `rinse-cups`.",
  "Run `keys.sh` first.",
  "Run `npm run stir`.",
  "See [sizes](../pack-bag/references/sizes.md#large).",
  "See [the steps](../lock-up/SKILL.md#steps).",
  "Open `references/sizes.md`.",
  "Open `../pack-bag/references/`.",
  "Run `${CLAUDE_PLUGIN_ROOT}/tools/bolt.sh`.",
  "State: !`${CLAUDE_PLUGIN_ROOT}/tools/bolt.sh`",
  "Run `~/.claude/skills/lock-up/keys.sh`.",
  "Read [the map](../../../shared/map.md) and [the list](../../../vendor/list.md).",
  "Read [the sizes](../../shortcut/sizes.md).",
  'Dispatch Task(subagent_type: "Night Porter").',
  'Dispatch Task(subagent_type: "van:night-porter").',
  "Call `mcp__plugin_kit_scales__weigh`, or `mcp__maps__find`.",
];
const RULES = "rules: { cycle: warning, transitive-conflict: warning, unowned-skill: warning }\n";

const textOf = (path, lines) => {
  const body = `## Steps\n\n${lines.join("\n\n")}\n\n## Large\n\nThis is ${path.replace(/\W/g, "")}.`;
  const name = /([^/]+)(?:\/SKILL)?\.md$/.exec(path)[1];
  return /SKILL|agents/.test(path) ? skill(name, body) : `${body}\n`;
};
const ifThere = (root, path, act) => DISK.stat(join(root, path)) && act(join(root, path));
const remove = (path) => (root) => ifThere(root, path, (whole) => Deno.removeSync(whole, { recursive: true }));
const move = (from, to) => (root) => ifThere(root, from, (whole) => Deno.renameSync(whole, join(root, to)));
const edit = (path, from, to) => (root) =>
  ifThere(root, path, (whole) => Deno.writeTextFileSync(whole, Deno.readTextFileSync(whole).replace(from, to)));
const put = (path, text) => (root) => write(root, path, text);

const CHANGES = {
  ...Object.fromEntries(
    [...SKILLS, ...HOLDERS.slice(5), "kit/tools", "kit/skills/pack-bag/references", "kit/skills/lock-up/keys.sh"]
      .concat("shared", "vendor/list.md", "van", "kit/.mcp.json", "kit/.claude-plugin")
      .map((path) => [`delete ${path}`, remove(path)]),
  ),
  "rename a skill": move("kit/skills/lock-up", "kit/skills/shut-up-shop"),
  "move a skill": move("kit/skills/sweep", "kit/sweep"),
  "rename a heading": edit("kit/skills/pack-bag/references/sizes.md", "## Large", "## Big"),
  "rename a skill's heading": edit("kit/skills/lock-up/SKILL.md", "## Steps", "## Order"),
  "leave a skill to the user": edit("van/skills/load-van/SKILL.md", "\n---", "\ndisable-model-invocation: true\n---"),
  "declare another's name": edit("kit/skills/sweep/SKILL.md", "name: sweep", "name: lock-up"),
  "rename an agent": edit("van/agents/night-porter.md", "name: night-porter", "name: day-porter"),
  "rename a plugin": edit("kit/.claude-plugin/plugin.json", "kit", "gear"),
  "drop a dependency": edit("van/.claude-plugin/plugin.json", '"kit"', ""),
  "rename a server": edit("kit/.mcp.json", "scales", "maps"),
  "add a skill": put("van/skills/oil-hinges/SKILL.md", skill("oil-hinges", "Run `sweep`.")),
  "add a namesake": put("van/skills/lock-up/SKILL.md", skill("lock-up")),
  "add a skill with a family prefix": put("van/skills/van-rinse-cups/SKILL.md", skill("van-rinse-cups")),
  "open a comment": edit("kit/skills/sweep/SKILL.md", /<!--|-->/g, ""),
  "ship a sample": move("examples/wash-van", "van/skills/wash-van"),
  "ship a proposal": move(".skill-proposals/wax-van", "van/skills/wax-van"),
  "rename a task": edit("package.json", "stir", "whisk"),
  "empty a skill": put("kit/skills/lock-up/SKILL.md", ""),
  "ignore a folder": put(".gitignore", "shared/\n"),
  "declare a skill external": edit("skill-composition.yaml", "exclude", "external: [oil-hinges]\nexclude"),
  "drop an executable bit": (root) => ifThere(root, "kit/tools/bolt.sh", (whole) => Deno.chmodSync(whole, 0o644)),
};
const line = fc.constantFrom(...LINES);
const change = fc.oneof(
  { weight: 2, arbitrary: fc.constantFrom(...Object.keys(CHANGES)) },
  { weight: 1, arbitrary: fc.tuple(fc.constantFrom(...HOLDERS), line) },
);

function libraryWith(lists, hasAllRules) {
  const root = repositoryWith({
    ...Object.fromEntries(HOLDERS.map((path, at) => [path, textOf(path, lists[at])])),
    "skill-composition.yaml": `exclude: [vendor]\n${hasAllRules ? RULES : ""}`,
    "kit/.claude-plugin/plugin.json": '{ "name": "kit" }',
    "kit/.mcp.json": '{ "mcpServers": { "scales": { "command": "scales" } } }',
    "kit/tools/bolt.sh": "echo bolted\n",
    "kit/skills/lock-up/keys.sh": "echo keys\n",
    "van/.claude-plugin/plugin.json": '{ "name": "van", "dependencies": ["kit"] }',
    "examples/wash-van/SKILL.md": skill("wash-van", "Run the `find-hose` skill."),
    ".skill-proposals/wax-van/SKILL.md": skill("wax-van", "Run the `find-wax` skill."),
    "package.json": '{ "scripts": { "stir": "true" } }',
    "shared/map.md": "A map.\n",
    "vendor/list.md": "A list.\n",
    "scripts/nightly.sh": "claude /load-van\nsh kit/tools/bolt.sh\n",
  });
  Deno.symlinkSync("skills/pack-bag/references", join(root, "kit/shortcut"));
  commit(root);
  return root;
}

function sessionOf(root, readsAll) {
  const files = new FileCache(DISK);
  return new LintSession(files, root, { catalog: "either", base: baseFiles("HEAD", files, root, root), readsAll });
}

const answerOf = async (root, readsAll) => fieldsOf(resultOf(await sessionOf(root, readsAll).run(), "HEAD"));

/** Holds a test of any library after any changes. `before` is given the library as it was. */
const ofAnyChange = (test, before = () => {}) =>
  holds(
    fc.asyncProperty(
      fc.array(fc.array(line, { maxLength: 4 }), { minLength: HOLDERS.length, maxLength: HOLDERS.length }),
      fc.uniqueArray(change, { minLength: 1, maxLength: 2 }),
      fc.boolean(),
      async (lists, changes, hasAllRules) => {
        const root = libraryWith(lists, hasAllRules);
        const earlier = await before(root);
        for (const each of changes) (CHANGES[each] ?? edit(each[0], "## Large", `${each[1]}\n\n## Large`))(root);
        await test(root, earlier);
      },
    ),
  );

Deno.test("the short --since gives the answer of one that reads every document", () =>
  ofAnyChange(async (root) => deepEqual(await answerOf(root, false), await answerOf(root, true))));

async function plainErrorsOf(root) {
  const { problems } = await new LintSession(new FileCache(DISK), root, { catalog: "either" }).run();
  return problems.filter(({ severity, path }) => severity === "error" && !path.startsWith(".skill-proposals"));
}

Deno.test("each error of plain lint for a target that had none is an error of --since", () =>
  ofAnyChange(async (root, earlier) => {
    const { problems } = await answerOf(root, false);
    const nameOf = ({ target = "" }) => target.replace(/.*:/, "");
    const fresh = (await plainErrorsOf(root)).filter((each) => !earlier.some((old) => nameOf(old) === nameOf(each)));
    const isShown = ({ path, range }) =>
      problems.some((each) => each.severity === "error" && each.path === path && each.line === range.start.line);
    deepEqual(fresh.filter((each) => !isShown(each)).map(({ path, message }) => `${path}: ${message}`), []);
  }, plainErrorsOf));

Deno.test("each kind of change is followed to each kind of line", async () => {
  const others = LINES.filter((text) => !/^(?:Never|Requires)/.test(text));
  for (const [name, apply] of Object.entries(CHANGES)) {
    const root = libraryWith(HOLDERS.map(() => []), false);
    for (const [at, text] of others.entries()) write(root, `kit/skills/job-${at}x/SKILL.md`, skill(`job-${at}x`, text));
    commit(root);
    apply(root);
    deepEqual([name, await answerOf(root, false)], [name, await answerOf(root, true)]);
  }
});

Deno.test("after an edit and a deletion, only those documents and the ones that hold the name are read", async () => {
  const root = libraryWith(HOLDERS.map((path) => [path === "README.md" ? "Run `fuel-up`." : "Run `lock-up`."]), false);
  edit("kit/skills/sweep/SKILL.md", "## Large", "## Small")(root);
  remove("van/skills/fuel-up")(root);
  const { inventory, inFocus } = await sessionOf(root, false).open();
  const read = inventory.documents.filter(inFocus).filter(({ kind }) => kind !== "manifest").map(({ path }) => path);
  deepEqual(read, ["README.md", "kit/skills/sweep/SKILL.md"]);
  ok(inventory.documents.length > 10);
});

const CONTRACT = "agents/_chain-permitted.yaml";
const contracted = (contract) =>
  repositoryWith({
    ...contract && { [CONTRACT]: contract },
    "skills/pack-bag/SKILL.md": skill("pack-bag", "Run `lock-up`."),
    "skills/lock-up/SKILL.md": skill("shut-up-shop"),
    "skills/sweep/SKILL.md": skill("sweep", "Sweep the floor."),
  });

Deno.test("a call that a change puts outside the contract is reported, though its skill is untouched", async () => {
  const permitting = "pack-bag: [shut-up-shop]\n";
  for (
    const [contract, apply] of [
      [undefined, put(CONTRACT, "pack-bag: []\n")],
      [permitting, put(CONTRACT, "pack-bag: []\n")],
      [permitting, edit("skills/lock-up/SKILL.md", "shut-up-shop", "lock-up")],
    ]
  ) {
    const root = contracted(contract);
    apply(root);
    const { problems } = await sessionOf(root, false).run();
    deepEqual(problems.filter(({ code }) => code === "undeclared").map(({ target }) => target), ["lock-up"]);
  }
});

Deno.test("an unchanged contract does not make --since read every skill", async () => {
  const root = contracted("pack-bag: [lock-up]\n");
  edit("skills/sweep/SKILL.md", "floor", "yard")(root);
  const linter = await sessionOf(root, false).open();
  for (const step of linter.stepsBetween()) step();
  deepEqual(linter.graph.nodes.filter(({ path }) => linter.graph.hasRead(path)).map(({ id }) => id), ["sweep"]);
});
