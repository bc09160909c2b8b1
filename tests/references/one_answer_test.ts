// Every command takes the same text to mean the same thing.
import { join } from "../../src/system/paths.ts";
import { deepEqual, equal, match } from "../support/assert.ts";
import { apply, git, repositoryWith } from "../support/git.ts";
import { cli, folderWith, json, linted, skillFiles, verdictOn, write } from "../support/library.ts";

const CALL = "Run the `lost-one` skill.";
const library = (bodies, files) => folderWith({ ...skillFiles(bodies), ...files });
const read = (root, path) => Deno.readTextFileSync(join(root, path));
const severities = async (root, ...flags) =>
  (await json(root, "lint", ...flags)).problems.map(({ severity, code }) => `${severity} ${code}`);

for (const folder of ["test", "plugins/fixtures", "plugins/archive", "plugins/research", "plugins/examples"]) {
  Deno.test(`a plugin in the folder ${folder} is linted as it is checked`, async () => {
    const root = folderWith({
      [`${folder}/.claude-plugin/plugin.json`]: '{ "name": "kit" }',
      [`${folder}/CLAUDE.md`]: CALL,
      ...skillFiles({ "pack-bag": CALL }, `${folder}/skills`),
    });
    equal((await cli(root, ["--all", "--discover"])).code, 1);
    deepEqual(await severities(root), ["error missing-target", "error missing-target"]);
  });
}

Deno.test("a plugin inside test data is still test data", async () => {
  const files = { "tests/kit/.claude-plugin/plugin.json": '{ "name": "kit" }', "tests/kit/skills/a/SKILL.md": CALL };
  deepEqual(await linted(library({ "pack-bag": "" }, files)), []);
});

for (const name of ["email-templates", "examples", "sample-letters", "WRITING-LOG", "history", "api-2024-10-01"]) {
  Deno.test(`a skill's file is live though it is named ${name}.md`, async () => {
    const root = library({ "pack-bag": "Read all in `references/`." }, {
      [`skills/pack-bag/references/${name}.md`]: CALL,
    });
    deepEqual(await severities(root), ["error missing-target"]);
  });
}

Deno.test("a dead link is no error in a file to be copied, and a folder of templates is not checked", async () => {
  const at = (path) =>
    severities(
      library({ "pack-bag": "Read all in `references/`." }, {
        [`skills/pack-bag/${path}`]: "See [it](../steps/day-one.md).",
      }),
    );
  deepEqual(await at("references/email-templates.md"), ["error dead-link"]);
  deepEqual((await at("references/plan-template.md")).includes("error dead-link"), false);
  deepEqual(await at("templates/plan.md"), []);
});

Deno.test("a real name that begins or ends as placeholders do is no placeholder", async () => {
  for (const name of ["check-domain-name", "sample-data", "example-runner"]) {
    const body = `Run the \`${name}\` skill.\n\nFollow [it](../${name}/SKILL.md).`;
    deepEqual(await severities(library({ "pack-bag": body })), ["error missing-target", "error dead-link"], name);
    deepEqual(await severities(library({ [name]: CALL })), ["error missing-target"], name);
  }
  for (const name of ["skill-name", "my-cool-skill", "other-skill", "skill-a"]) {
    deepEqual(await linted(library({ "pack-bag": `Run the \`${name}\` skill.` })), [], name);
  }
});

for (
  const [line, problem] of [
    ["Read `references/sizes.md` for the output format.", "error dead-link"],
    ["For the available sizes, see `references/sizes.md`.", "error dead-link"],
    ["See [the sizes](references/sizes.md) before you add output.", "error dead-link"],
    ["To add a trunk, see the `pack-trunk` skill.", "warning unknown-mention"],
    ["For a planned trip, see the `pack-trunk` skill.", "warning unknown-mention"],
  ]
) {
  Deno.test(`no other word of its line silences: ${line}`, async () =>
    deepEqual(await severities(library({ "pack-bag": line })), [problem]));
}

Deno.test("an ignore comment reaches an agent's sections, in audit and in lint", async () => {
  const agent = (comment) => ({
    "agents/porter.md": `## Mandatory Skill Usage\n\n${comment}\n- \`/far-away\`\n- \`/pack-bag\`\n`,
  });
  for (const command of ["audit", "lint"]) {
    const codes = async (comment) =>
      (await json(library({ "pack-bag": "" }, agent(comment)), command)).problems.map(({ code }) => code);
    deepEqual(await codes(""), ["agent-missing-skill"]);
    deepEqual(await codes("<!-- skill-composition-ignore far-away -->"), []);
  }
});

Deno.test("refs --needs follows the frontmatter's dependencies, and not its related skills", async () => {
  const root = library({ "wash-up": "Run `dry-up`.", "dry-up": "", "go-home": "" }, {
    "skills/pack-bag/SKILL.md": "---\ndependencies: [wash-up, lost-one]\nrelated_skills: [go-home]\n---\nPack.",
    "agents/porter.md": "---\nskills: [go-home]\n---\nCarry.",
  });
  const needs = async (name) => (await json(root, "refs", name, "--needs")).needs.map(({ name }) => name);
  deepEqual([await needs("pack-bag"), await needs("porter")], [["wash-up", "lost-one", "dry-up"], ["go-home"]]);
});

Deno.test("a link means what its address leads to, whatever its label", async () => {
  for (const body of ["See [mix](../rest-loaf/SKILL.md).", "Run [`mix-up`](../rest-loaf/SKILL.md)."]) {
    const files = skillFiles({ "rest-loaf": "" });
    const { findings, warnings } = await verdictOn(body, files);
    deepEqual([findings, warnings, await linted(library({ "pack-bag": body }, files))], [undefined, undefined, []]);
  }
});

Deno.test("a skill that starts itself with the skill tool calls itself", async () => {
  const { findings } = await verdictOn("Use the Skill tool to start `kit:pack-bag`.", {
    ".claude-plugin/plugin.json": '{ "name": "kit" }',
  });
  deepEqual(findings.map(({ rule }) => rule), [3]);
});

Deno.test("a finished paragraph says nothing of the list below it, and one that points there does", async () => {
  const files = skillFiles({ "sweep-yard": "", "oil-hinges": "" });
  const { invokes, forbids } = await verdictOn("Don't run `sweep-yard`.\n\n- Invoke `oil-hinges`.", files);
  deepEqual([invokes, forbids], [["oil-hinges"], ["sweep-yard"]]);
  const pointing = await verdictOn("Never do any of the following.\n\n- Invoke `oil-hinges`.", files, "--explain");
  equal(pointing.mentions[0].cues.includes("a plain call"), false);
});

Deno.test("a folder that has a skill's name is not that skill", async () => {
  const lines = ["Read `docs/guide.md`.", "Write `docs/new.md`, in `docs/`.", "See [it](../../docs/guide.md)."];
  const root = repositoryWith({
    ...skillFiles({ docs: lines[0], "pack-bag": [...lines, "Read `../docs/style.md`."].join("\n\n") }),
    "skills/docs/style.md": "Style.",
    "agents/porter.md": "Look in `../docs`.",
    "docs/guide.md": "Guide.",
  });
  const { out } = await cli(root, ["rename", "docs", "write-docs"]);
  deepEqual(out.match(/^\+(?!\+).*/gm), ["+name: write-docs", "+Read `../write-docs/style.md`."]);
  git(root, "rm", "-rq", "skills/docs");
  deepEqual(await linted(root, "--since", "HEAD"), ["removed-skill skills/pack-bag/SKILL.md:12 docs"]);
});

for (
  const [name, line] of [
    ["commit", "```sh\ngit show $commit\n```"],
    ["commit", "Run `git show $commit`."],
    ["commit", "Set `commit=HEAD`, and use `$commit` from there on."],
    ...[
      "Its state is in `~/.config/NAME/state.json`.",
      "Install `@scope/NAME`.",
      "Write to NAME@example.com.",
      "Edit `NAME.yml`.",
      "Run `NAME up -d`.",
      "Run `NAME -v`.",
      "```sh\nNAME status\n```",
      "Fork `other-owner/NAME`.",
      "See https://github.com/other/kit/tree/main/skills/NAME.",
      "See [it](https://github.com/owner/kit-two/blob/main/skills/NAME/SKILL.md).",
      "See https://github.com/owner/kit/blob/v1.2/skills/NAME/SKILL.md.",
    ].flatMap((line) => ["dev-stack", "stack"].map((name) => [name, line.replaceAll("NAME", name)])),
  ]
) {
  Deno.test(`a skill's rename or deletion leaves alone: ${JSON.stringify(line)}`, async () => {
    const root = repositoryWith({
      ...skillFiles({ [name]: "", "pack-bag": line }),
      [`skills/${name}/state.json`]: "{}",
      "package.json": '{ "repository": "github:owner/kit", "dependencies": { "a": "github:other/kit" } }',
    });
    const before = read(root, "skills/pack-bag/SKILL.md");
    apply(root, (await cli(root, ["rename", name, "new-name"])).out);
    equal(read(root, "skills/pack-bag/SKILL.md"), before);
    deepEqual(await linted(root, "--since", "HEAD"), []);
  });
}

for (
  const line of [
    "Run `$NAME`.",
    "Run `/NAME --all`.",
    "Start `~/.claude/skills/NAME/scripts/go.sh`.",
    "Start `<repo>/NAME/scripts/go.sh`.",
    "Its notes go to `skills/NAME/out/{day}.md`.",
    "See https://github.com/owner/kit/tree/main/skills/NAME.",
    "<!-- Leave /NAME for later. -->",
    '```json\n{ "skill": "NAME" }\n```',
  ]
) {
  for (const name of ["dev-stack", "stack"]) {
    Deno.test(`a rename rewrites, and a deletion breaks: ${JSON.stringify(line.replace("NAME", name))}`, async () => {
      const root = repositoryWith({
        ...skillFiles({ [name]: "", "pack-bag": line.replace("NAME", name) }),
        [`skills/${name}/scripts/go.sh`]: "",
      });
      git(root, "remote", "add", "origin", "git@github.com:owner/kit.git");
      match((await cli(root, ["rename", name, "new-name"])).out, /^\+(?!\+|name:).*new-name/m);
      git(root, "rm", "-rq", `skills/${name}`);
      deepEqual(await severities(root, "--since", "HEAD"), ["error removed-skill"]);
    });
  }
}

Deno.test("a path from a host's variable is an error, and a folder that is no skill's is not looked for", async () => {
  const of = (body) => severities(library({ "pack-bag": body }));
  deepEqual(await of("Sizes: `${CLAUDE_SKILL_DIR}/tables/sizes.md`"), ["error dead-link"]);
  deepEqual(await of("Read `${CLAUDE_SKILL_DIR}/scripts/foo.sh`, and see `references/old/`."), []);
});

const rewritten = async (files, old = "dev-stack") =>
  (await cli(folderWith({ ...skillFiles({ [old]: "" }), ...files }), ["rename", old, "new-name"])).out
    .match(/^\+(?!\+|name:).*/gm) ?? [];

Deno.test("a hyphenated name after $ is no shell variable, even in a shell", async () => {
  equal((await rewritten({ "README.md": "```sh\ncodex exec 'use $dev-stack'\n```" })).length, 1);
});

Deno.test("a skill's own changelog section is an instruction like any other", async () => {
  equal((await rewritten(skillFiles({ "pack-bag": "## Changelog\n\nRun `dev-stack` to write it." }))).length, 1);
});

Deno.test("a call with another plugin's prefix is not renamed", async () => {
  const files = {
    ".claude-plugin/plugin.json": '{ "name": "kit" }',
    "README.md": "Run `/far:dev-stack`.\n\nRun `/kit:dev-stack`.",
  };
  deepEqual(await rewritten(files), ["+Run `/kit:new-name`."]);
});

Deno.test("a marketplace's local plugin gives the repository's address, and one from elsewhere does not", async () => {
  const plugins = [
    { name: "kit", source: "./", homepage: "https://github.com/owner/kit#readme" },
    { name: "far", source: { source: "github" }, repository: "https://github.com/other/far" },
  ];
  const [own, other] = ["owner/kit", "other/far"].map((slug) =>
    `https://github.com/${slug}/tree/main/skills/dev-stack`
  );
  const files = { ".claude-plugin/marketplace.json": JSON.stringify({ plugins }), "README.md": `${own}\n${other}\n` };
  deepEqual(await rewritten(files), [`+${own.replace("dev-stack", "new-name")}`]);
});

Deno.test("a skill's name as the label of a link to another skill is no edge", async () => {
  const files = skillFiles({ "mix-dough": "", "rest-loaf": "" });
  deepEqual((await verdictOn("Run [mix-dough](../rest-loaf/SKILL.md).", files)).invokes, ["rest-loaf"]);
});

Deno.test("a path that leads to a file still is sound, though the skill that it led through is gone", async () => {
  const root = repositoryWith({
    ...skillFiles({ "dev-stack": "", "pack-bag": "Read `dev-stack/a.md`." }),
    "skills/dev-stack/a.md": "A.",
  });
  git(root, "rm", "-rq", "skills/dev-stack");
  write(root, "dev-stack/a.md", "Other words.");
  deepEqual(await linted(root, "--since", "HEAD"), []);
});

for (
  const [kept, message] of [[6, /was renamed to fresh-one/], [3, /was removed/]]
) {
  Deno.test(`a new skill with ${kept} of a deleted one's 10 lines: it ${message.source}`, async () => {
    const lines = (count, word) =>
      Array.from({ length: 10 }, (_, at) => `Do ${at < count ? "step" : word} ${at}.`).join("\n");
    const root = repositoryWith({
      ...skillFiles({ "pack-bag": "Run `old-one`." }),
      "skills/old-one/SKILL.md": lines(10),
    });
    git(root, "rm", "-rq", "skills/old-one");
    write(root, "skills/fresh-one/SKILL.md", lines(kept, "chore"));
    // One line in common does not make it a part of a split.
    write(root, "skills/far-one/SKILL.md", `${lines(0, "errand")}\nDo step 9.`);
    match((await json(root, "lint", "--since", "HEAD")).problems.at(-1).message, message);
  });
}

Deno.test("an agent does not take the place of a skill of its name", async () => {
  const root = repositoryWith(skillFiles({ "mix-dough": "", bake: "Run the `mix-dough` skill." }));
  git(root, "rm", "-rq", "skills/mix-dough");
  write(root, "agents/mix-dough.md", "Stir.");
  deepEqual(await severities(root, "--since", "HEAD"), ["error removed-skill"]);
});

Deno.test("a user's tree, a variable in capitals and a stand-in path are no slips for what lies nearby", async () => {
  const body = [
    "The app is laid out so:\n\n```\nsrc/\n└── Pantry/\n```",
    "With SCRIPTS set to the folder of scripts, start `SCRIPTS/stir.sh`.",
    "The user may keep notes in `./pantry.md`.",
    "Validate with `vet path/to/SKILL.md`.",
    "Start `scripts/Stir.sh`.",
  ].join("\n\n");
  const root = folderWith({ ...skillFiles({ pantry: body }), "skills/pantry/scripts/stir.sh": "" });
  const { problems } = await json(root, "lint");
  deepEqual(problems.filter(({ severity }) => severity === "error").map(({ target }) => target), ["scripts/Stir.sh"]);
});

Deno.test("a link's label is no name for being some letters of its address", async () => {
  const root = folderWith(skillFiles({ "pack-bag": "Follow [it](../fold-shrits/SKILL.md).", "fold-shirts": "" }));
  deepEqual(await linted(root), ["dead-link skills/pack-bag/SKILL.md:6 ../fold-shrits/SKILL.md"]);
});

Deno.test("a plain call of a missing name is never passed over for having arguments", async () => {
  for (const rest of ["with $ARGUMENTS", "with {topic}", "with `--fast`", "in the same folder"]) {
    const { findings = [], warnings = [] } = await verdictOn(`Run \`lost-one\` ${rest}.`);
    deepEqual([rest, [...findings, ...warnings].map(({ target }) => target)], [rest, ["lost-one"]]);
  }
});

Deno.test("a bare name in other letters means a file of the skill, and never the command that writes it", async () => {
  const root = folderWith({
    ...skillFiles({ pantry: "Read SHELVES.md first." }),
    "skills/pantry/shelves.md": "Shelves.",
    ".claude/commands/menu.md": "Write the dishes to MENU.md.",
  });
  deepEqual(await linted(root), ["dead-link skills/pantry/SKILL.md:6 SHELVES.md"]);
});

Deno.test("another host's copy does not stand in for a deleted skill's installed path", async () => {
  const bodies = { "pack-bag": "Read `.claude/skills/wash-up/SKILL.md`.", "wash-up": "" };
  const root = repositoryWith({ ...skillFiles(bodies, "for-one/skills"), ...skillFiles(bodies, "for-two/skills") });
  Deno.removeSync(join(root, "for-one/skills/wash-up"), { recursive: true });
  const { problems } = await json(root, "lint", "--since", "HEAD");
  deepEqual(problems.map(({ path, severity }) => [path, severity]), [["for-one/skills/pack-bag/SKILL.md", "error"]]);
});

Deno.test("a plugin's deleted agent is a warning where only another plugin has its name", async () => {
  const root = repositoryWith(Object.fromEntries(["kit", "van"].flatMap((plugin) => [
    [`${plugin}/.claude-plugin/plugin.json`, `{ "name": "${plugin}" }`],
    [`${plugin}/agents/night-porter.md`, "---\nname: night-porter\ndescription: Locks up.\n---\nLock up."],
    [`${plugin}/commands/close.md`, "Hand the keys to night-porter."],
  ])));
  Deno.removeSync(join(root, "kit/agents/night-porter.md"));
  const { problems } = await json(root, "lint", "--since", "HEAD");
  deepEqual(problems.map(({ path, severity }) => [path, severity]), [["kit/commands/close.md", "warning"]]);
});

Deno.test("refs of a slip suggests the name", async () => {
  match((await cli(folderWith(skillFiles({ "pack-bag": "" })), ["refs", "pack-bga"])).err, /Did you mean pack-bag/);
});
