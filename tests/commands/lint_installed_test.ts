// What the cases of fixtures/cases/installed.json do not say: severities, fixes, lines, and what a change brings about.
import { deepEqual, match, ok } from "../support/assert.ts";
import { apply, repositoryWith } from "../support/git.ts";
import { bytesOf, cli, folderWith, json, linted, skill, skillFiles, write } from "../support/library.ts";

const hooks = (command, matcher) =>
  JSON.stringify({ hooks: { Stop: [{ matcher, hooks: [{ type: "command", command }] }] } }, null, 1);
const SIZES = "Mind the sizes.";
const PLUGIN = {
  "kit/.claude-plugin/plugin.json": '{ "name": "kit", "mcpServers": { "maps": { "command": "maps-server" } } }',
  "kit/agents/porter.md": skill("porter"),
  "kit/scripts/lock.sh": "#!/bin/sh\n",
  "kit/skills/pack-bag/SKILL.md": skill("pack-bag", SIZES),
  "kit/skills/pack-bag/references/sizes.md": "# Sizes\n\n## Small bags\n",
};
const saying = (body) => ({ "kit/skills/pack-bag/SKILL.md": skill("pack-bag", `${body}\n\n${SIZES}`) });
const hooked = (...hook) => ({ "kit/hooks/hooks.json": hooks(...hook) });
const graded = async (root, ...flags) =>
  (await json(root, "lint", ...flags)).problems.map(({ severity, code }) => `${severity} ${code}`);

const MENDABLE = [
  ["error dead-link", saying("See [sizes](References/Sizes.md)."), "references/sizes.md"],
  ["error dead-link", saying("See [sizes](sizes.md)."), "references/sizes.md"],
  ["error dead-link", saying("Run `${CLAUDE_PLUGIN_ROOT}/lock.sh`."), "${CLAUDE_PLUGIN_ROOT}/scripts/lock.sh"],
  ["error dead-link", { "kit/commands/go.md": "Read `skills/pack-bag.md`." }, "skills/pack-bag/SKILL.md"],
  ["error missing-script", hooked("sh ${CLAUDE_PLUGIN_ROOT}/Scripts/lock.sh"), "${CLAUDE_PLUGIN_ROOT}/scripts/lock.sh"],
  ["error working-directory", hooked("sh ./scripts/lock.sh"), "${CLAUDE_PLUGIN_ROOT}/scripts/lock.sh"],
  ["warning install-path", saying("Run `sh ~/.claude/scripts/lock.sh`."), "${CLAUDE_PLUGIN_ROOT}/scripts/lock.sh"],
  ["warning install-path", saying("Run `sh kit/scripts/lock.sh`."), "${CLAUDE_PLUGIN_ROOT}/scripts/lock.sh"],
  ["warning unknown-agent", saying('Pass `subagent_type: "porter"`.'), "kit:porter"],
  ["warning mcp-prefix", hooked("true", "mcp__maps__.*"), "mcp__plugin_kit_maps"],
  [
    "error misshapen-entry",
    { "kit/.claude-plugin/plugin.json": '{ "name": "kit", "skills": "skills/" }' },
    "./skills/",
  ],
  ["error unset-variable", {
    ".claude/settings.json": hooks("sh ${CLAUDE_PLUGIN_ROOT}/hooks/bolt.sh"),
    ".claude/hooks/bolt.sh": "",
  }, "${CLAUDE_PROJECT_DIR}/.claude/hooks/bolt.sh"],
];

for (const [problem, files, right] of MENDABLE) {
  Deno.test(`${problem} is new, goes into a baseline and SARIF, and is mended by ${right}`, async () => {
    const root = repositoryWith(PLUGIN);
    for (const [path, text] of Object.entries(files)) write(root, path, text);
    deepEqual([await graded(root), await graded(root, "--since", "HEAD")], [[problem], [problem]]);
    const answer = await json(root, "lint");
    deepEqual(answer.problems[0].fix.text, right);
    const { runs: [{ results }] } = JSON.parse((await cli(root, ["lint", "--format", "sarif"])).out);
    deepEqual(results.map(({ level, ruleId }) => `${level} ${ruleId}`), [problem]);
    const baseline = `${folderWith({ old: JSON.stringify(answer) })}/old`;
    deepEqual((await cli(root, ["lint", "--strict", "--baseline", baseline])).code, 0);
    deepEqual(await graded(repositoryWith({ ...PLUGIN, ...files }), "--since", "HEAD"), []);
    apply(root, await bytesOf(root, "lint", "--format", "patch"));
    deepEqual(await graded(root), []);
  });
}

Deno.test("a change that alters what an untouched line leads to is reported at that line", async () => {
  const files = {
    ...PLUGIN,
    ...hooked("${CLAUDE_PLUGIN_ROOT}/scripts/lock.sh"),
    ...saying('See [it](references/sizes.md#small-bags). Pass `subagent_type: "kit:porter"`.'),
  };
  const changes = [
    [(root) => Deno.chmodSync(`${root}/kit/scripts/lock.sh`, 0o644), "error not-executable"],
    [(root) => Deno.removeSync(`${root}/kit/scripts/lock.sh`), "error missing-script"],
    [(root) => write(root, "kit/skills/pack-bag/references/sizes.md", "## Large bags"), "warning dead-anchor"],
    [(root) => Deno.removeSync(`${root}/kit/agents/porter.md`), "error removed-skill"],
    [(root) => Deno.symlinkSync("../gone", `${root}/kit/skills/fold`), "error dangling-symlink"],
  ];
  for (const [change, problem] of changes) {
    const root = repositoryWith(files);
    change(root);
    deepEqual(await graded(root, "--since", "HEAD"), [problem]);
  }
});

Deno.test("an agent that is nowhere is an error only under a plugin of the repository", async () => {
  const of = (name, files) => graded(folderWith({ ...PLUGIN, ...saying(`Task(subagent_type="${name}")`), ...files }));
  deepEqual(await of("kit:guide"), ["error unknown-agent"]);
  deepEqual(await of("", saying('```\nTask(subagent_type="kit:guide")\n```')), ["warning unknown-agent"]);
  deepEqual(await of("tour-guide"), ["warning unknown-agent"]);
  deepEqual(await of("tour-guide", { "skill-composition.yaml": "external: [tour-guide]" }), []);
  for (const name of ["kit:Porter", "general_purpose", "kit:{name}", "my-agent"]) deepEqual(await of(name), [], name);
});

Deno.test("a hook may lack what it tests for or writes, what a build makes, and what the user's project has", async () => {
  const script = "${CLAUDE_PLUGIN_ROOT}/dist/go.js";
  const of = (command, files) => graded(folderWith({ ...PLUGIN, ...hooked(command), ...files }));
  deepEqual(await of(`node ${script}`), ["error missing-script"]);
  deepEqual(await of(`node ${script}`, { ".gitignore": "dist/" }), []);
  for (const command of [`[ -f ${script} ] && node ${script}`, `date > ${script}`, "node ./go.js"]) {
    deepEqual(await of(command), [], command);
  }
});

Deno.test("a syntax error has its line, in a manifest and in settings, and comments are one only where hosts refuse them", async () => {
  const text = '{\n  "name": "kit",\n  // Soon\n  "version": "1"\n}';
  const of = (path, content = text) => linted(folderWith({ ...PLUGIN, [path]: content }));
  for (const path of ["kit/.claude-plugin/plugin.json", "kit/hooks/hooks.json", ".claude/settings.json"]) {
    deepEqual(await of(path), [`invalid-manifest ${path}:3`]);
  }
  for (const path of ["opencode.jsonc", ".gemini/settings.json"]) deepEqual(await of(path), []);
  deepEqual(await of("opencode.jsonc", '{\n"a" 1 }'), ["invalid-manifest opencode.jsonc:2"]);
});

Deno.test("JSON that is huge or nests deeply is refused at once", async () => {
  for (const [text, cause] of [["[".repeat(200_000), /nests too deeply/], [" ".repeat(3e6), /limit of 2 MiB/]]) {
    const start = performance.now();
    const { problems } = await json(folderWith({ ...PLUGIN, "kit/hooks/hooks.json": text }), "lint");
    match(problems[0].message, cause);
    ok(performance.now() - start < 3000);
  }
});

Deno.test("an anchor may be a repeated heading's, a tag's or a line's, and a link may have parentheses", async () => {
  const target =
    '# A\n## Pack & go\n## Pack & go\n<a id="by-hand"></a>\n## [Socks](x.md) `first`\n```\n# fenced\n```\n';
  const of = (anchor) =>
    graded(
      folderWith({
        ...skillFiles({ go: `[It](list(1).md#${anchor})` }),
        "skills/go/list(1).md": target,
        "skills/go/x.md": "",
      }),
    );
  for (const anchor of ["pack--go", "pack-go", "pack--go-1", "by-hand", "socks-first", "L3"]) {
    deepEqual(await of(anchor), [], anchor);
  }
  for (const anchor of ["pack--go-2", "fenced"]) deepEqual(await of(anchor), ["warning dead-anchor"], anchor);
});

Deno.test("a new line that tells of a file which the change removed is a warning, and a reworded one an error", async () => {
  const root = repositoryWith({ ...PLUGIN, ...saying("For a trip, `scripts/lock.sh` matters.") });
  Deno.removeSync(`${root}/kit/scripts/lock.sh`);
  write(root, "kit/commands/go.md", "This replaces the former `scripts/lock.sh`.");
  write(
    root,
    "kit/skills/pack-bag/SKILL.md",
    skill("pack-bag", `For any trip, \`scripts/lock.sh\` matters.\n\n${SIZES}`),
  );
  deepEqual(await graded(root, "--since", "HEAD"), ["warning dead-link", "error dead-link"]);
});

Deno.test("a new dead call is judged though a script of the base names it too", async () => {
  const root = repositoryWith({ ...PLUGIN, "tools/go.sh": 'claude -p "/lost-one"' });
  write(root, "kit/commands/go.md", "Run the `lost-one` skill.");
  deepEqual(await graded(root, "--since", "HEAD"), ["error missing-target"]);
});

Deno.test("an agent in a subfolder or left off the manifest's list, and a server that the plugin lacks, are warnings", async () => {
  const of = (body, files) => graded(folderWith({ ...PLUGIN, ...saying(body), ...files }));
  const nested = { "kit/agents/crew/guide.md": skill("guide") };
  const listed = {
    ...nested,
    "kit/.claude-plugin/plugin.json": '{ "name": "kit", "agents": ["./agents/crew/guide.md"] }',
  };
  deepEqual(await of('subagent_type="kit:guide"', nested), ["warning unknown-agent"]);
  deepEqual(await of('subagent_type="kit:porter"', listed), ["warning not-loaded", "warning unknown-agent"]);
  deepEqual([await of("mcp__plugin_kit_mpas__find"), await of("mcp__plugin_kit_maps__find")], [
    ["warning mcp-prefix"],
    [],
  ]);
});

Deno.test("a plugin that has only hooks is linted", async () => {
  const files = { "kit/.claude-plugin/plugin.json": '{ "name": "kit" }', ...hooked("sh ${CLAUDE_PLUGIN_ROOT}/go.sh") };
  deepEqual(await graded(folderWith(files)), ["error missing-script"]);
});

Deno.test("a moved script has no fix where the command would need another cd", async () => {
  const root = repositoryWith({ ...PLUGIN, ...hooked("cd $CLAUDE_PLUGIN_ROOT/scripts && sh lock.sh") });
  Deno.renameSync(`${root}/kit/scripts`, `${root}/kit/bin`);
  const { problems } = await json(root, "lint", "--since", "HEAD");
  deepEqual(problems.filter(({ code }) => code === "missing-script").map(({ fix }) => fix), [undefined]);
});
