import { deepEqual, doesNotMatch, equal, match, ok } from "../support/assert.ts";
import { cli, folderWith, json, linted, skill, skillFiles, whyBlocked, write } from "../support/library.ts";

const library = (bodies, files) => folderWith({ ...skillFiles(bodies), ...files });
const CALL = "Run the `lost-one` skill.\n";

Deno.test("a dead call is an error in what hosts load, a warning in a manual, and nothing in a record", async () => {
  const loaded = ["AGENTS.md", "agents/porter.md", "commands/trip.md", "skills/pack-bag/references/how.md"];
  const others = ["README.md", "CHANGELOG.md", "docs/plans/trip.md", "docs/2026-01-05-trip.md"];
  const root = library({ "pack-bag": "" }, Object.fromEntries([...loaded, ...others].map((path) => [path, CALL])));
  const severities = async () =>
    Object.fromEntries((await json(root, "lint")).problems.map(({ path, severity }) => [path, severity]));
  deepEqual(await severities(), {
    ...Object.fromEntries(loaded.map((path) => [path, "error"])),
    "README.md": "warning",
  });
  write(root, "skill-composition.yaml", "records: [README.md, docs]");
  deepEqual(Object.keys(await severities()).filter((path) => others.includes(path)), ["CHANGELOG.md"]);
});

Deno.test("a problem has its whole range, and the exit code follows the severity that is configured", async () => {
  const root = library({ "pack-bag": `😀 ${CALL}` });
  const [{ line, column, end_line, end_column, target }] = (await json(root, "lint")).problems;
  deepEqual([line, column, end_line, end_column, target], [6, 12, 6, 20, "lost-one"]);
  const codes = async (rules) => {
    write(root, "skill-composition.yaml", `rules: { ${rules} }`);
    return [(await cli(root, ["lint"])).code, (await cli(root, ["lint", "--strict"])).code];
  };
  deepEqual(await codes(""), [1, 1]);
  deepEqual(await codes("missing-target: warning"), [0, 1]);
  deepEqual(await codes("missing-target: off"), [0, 0]);
  await codes("missing-targets: off");
  match(await whyBlocked(root, "lint"), /Did you mean "missing-target"/);
});

Deno.test("one fault gives one problem", async () => {
  const root = library({ "pack-bag": "Follow [lost-one](../lost-one/SKILL.md).", "wash-up": "Invoke `wash-up`." });
  deepEqual(await linted(root, "--hints"), [
    "dead-link skills/pack-bag/SKILL.md:6 ../lost-one/SKILL.md",
    "self-call skills/wash-up/SKILL.md:6 wash-up",
  ]);
});

Deno.test("a path in the user's project, a placeholder, an address and a file to be written are no dead links", async () => {
  const body = [
    "Read [the plan](docs/plan.md), `src/main.ts` and [the guide](https://example.com/references/guide.md).",
    "Open [one](references/{topic}.md).",
    "Write the result to `references/result.md`.",
    "```markdown\n[sample](references/sample.md)\n```",
    "Then read `references/sizes.md`.",
  ].join("\n\n");
  const root = library({ "pack-bag": body }, { "skills/pack-bag/references/other.md": "Text." });
  deepEqual(await linted(root), ["dead-link skills/pack-bag/SKILL.md:16 references/sizes.md"]);
});

Deno.test("frontmatter lists hold references, unless they are of packages", async () => {
  const root = library({ "wash-up": "" }, {
    "skills/a/SKILL.md":
      "---\nrelated_skills: [wash-up, lost-one]\ndependencies: [numpy>=2, python-dateutil]\nname: a\ndescription: Does it.\n---\nText.",
  });
  deepEqual(await linted(root), ["unknown-mention skills/a/SKILL.md:2 lost-one"]);
});

Deno.test("a file that cannot be read is an error, and hides no other problem", async () => {
  const root = library({ "pack-bag": CALL }, { "skills/pack-bag/notes.md": new Uint8Array([65, 0, 66, 0]) });
  deepEqual((await linted(root)).map((each) => each.split(" ")[0]), ["missing-target", "unreadable"]);
});

Deno.test("a baseline of lint or of check is accepted, and its spent entries are counted", async () => {
  for (const command of [["lint"], ["check", "--all", "--discover"]]) {
    const root = library({ "pack-bag": CALL, "wash-up": CALL });
    write(root, "base.json", (await cli(root, [...command, "--format", "json"])).out);
    write(root, "skills/wash-up/SKILL.md", "Text.");
    const { summary } = await json(root, "lint", "--baseline", "base.json");
    deepEqual([summary.errors, summary.baselined, summary.stale_baseline_entries], [0, 1, 1]);
  }
});

Deno.test("many problems read as a few causes, the largest first, and the line that is offered settles one", async () => {
  const calls = (count, text) => Array.from({ length: count }, (_, index) => [`task-${text.length}-${index}`, text]);
  const root = library(Object.fromEntries([...calls(20, CALL), ...calls(280, "Run the `far-kit:sort-mail` skill.")]));
  const { out } = await cli(root, ["lint"], { columns: 200 });
  deepEqual(out.match(/^error.*/gm), [
    "error[missing-target]: no plugin here is named far-kit (280 places)",
    "error[missing-target]: lost-one is not in the catalog (20 places)",
  ]);
  ok(out.split("\n").length < 30);
  write(root, "skill-composition.yaml", /add "(.*)" to/.exec(out)[1]);
  equal((await json(root, "lint")).summary.errors, 20);
});

Deno.test("a skill's text is no markup in the summary, and each GitLab entry has its own fingerprint", async () => {
  const root = library({ "pack-bag": `Run the \`lost-one\` skill for @all, \`\`<b>\`\` and #1.\n\n${CALL}` });
  const { out } = await cli(root, ["lint", "--format", "markdown"]);
  doesNotMatch(out.replace(/(`+) ?.*? ?\1(?!`)/g, ""), /<b>|@all|#1/);
  const report = JSON.parse((await cli(root, ["lint", "--format", "gitlab"])).out);
  deepEqual(report.map(({ location }) => location.lines.begin), [6, 8]);
  equal(new Set(report.map(({ fingerprint }) => fingerprint)).size, 2);
});

Deno.test("check, audit and chain gain none of lint's codes", async () => {
  const root = library({ "pack-bag": "Follow [the table](references/sizes.md)." });
  equal((await cli(root, ["lint"])).code, 1);
  for (const command of ["--all", "audit", "chain"]) {
    equal((await cli(root, [command, "--discover", "--strict"])).code, 0);
  }
});

Deno.test("a folder without skills is refused, and never green", async () => {
  match(await whyBlocked(folderWith({ "README.md": "Text." }), "lint"), /There is no SKILL.md/);
});

Deno.test("a plugin, a family, an argument and a skill that may come are no dead references", async () => {
  const root = library({
    "lens-near": "",
    "lens-far": "",
    "lens-wide": "",
    "pack-bag": 'Invoke lens skills, then `Skill("lens-far", "deep-focus")`.',
  }, {
    ".claude-plugin/plugin.json": '{ "name": "trip-kit" }',
    "README.md": "See the `trip-kit` skill pack, and call `/trip-kit:<name>`.",
    "ROADMAP.md": CALL,
    "docs/research/trains.md": CALL,
    "WRITING-LOG.md": CALL,
    "tests/fixtures/broken/SKILL.md": CALL,
    "skills/pack-bag/assets/template/SKILL.md": "Load [it](references/first.md).",
  });
  deepEqual(await linted(root), []);
});

Deno.test("a manifest's value of the wrong type is an error, and a slip in --removed is told", async () => {
  const root = library({ "pack-bag": "" }, {
    ".claude-plugin/marketplace.json":
      '{ "name": "town", "owner": { "name": "Town" },\n"plugins": { "name": "trip" } }',
  });
  deepEqual(await linted(root), ["invalid-manifest .claude-plugin/marketplace.json:2 plugins"]);
  match((await cli(root, ["lint", "--removed", "pack-bga"])).err, /Did you mean --removed pack-bag/);
});

Deno.test("the calls into a submodule that was not fetched are one cause, and are not to be deleted", async () => {
  const root = library({ "pack-bag": "Run `/far:sort-mail`.\n\nRun `/far:send-mail`." }, {
    ".claude-plugin/marketplace.json":
      '{ "name": "town", "owner": { "name": "Town" }, "plugins": [{ "name": "far", "source": "./far" }] }',
  });
  Deno.mkdirSync(`${root}/far`);
  const { out } = await cli(root, ["lint"], { columns: 200 });
  match(out, /^error.*the plugin far has no files here \(2 places\)[^]*submodule, fetch it/);
  doesNotMatch(out, /delete/);
});

Deno.test("a call of what the repository has as a program is a hint, unless it is said to be a skill", async () => {
  const problems = async (body, path) =>
    (await json(library({ "pack-bag": body }, { [path]: "" }), "lint", "--hints")).problems.map(({ code }) => code);
  deepEqual(await problems("Run `load-van`.", "server/tools/load-van.ts"), ["unsure-reference"]);
  deepEqual(await problems("Run `load-van`.", "tests/load-van.ts"), ["missing-target"]);
  deepEqual(await problems("Run `/load-van`.", "server/tools/load-van.ts"), ["missing-target"]);
  deepEqual(await problems("Run the `load-van` skill.", "server/tools/load-van.ts"), ["missing-target"]);
});

Deno.test("a package, a skill's forerunner and a path cut short are no dead references", async () => {
  const codes = async (body) => (await json(library({ "pack-bag": body }), "lint")).problems.map(({ code }) => code);
  deepEqual(await codes("Invoke `fold-shirts`.\n\n```sh\nnpm i -g roll-socks fold-shirts@2\n```"), []);
  deepEqual(await codes("Invoke `fold-shirts`.\n\n```sh\nnpm i -g roll-socks\n```"), ["missing-target"]);
  deepEqual(await codes("This grew out of the old `fold-shirts` skill."), []);
  deepEqual(await codes("This grew out of the `fold-shirts` skill."), ["unknown-mention"]);
  deepEqual(await codes("Links such as `../fold-shirts/...` stay as they are."), []);
});

Deno.test("a supporting file's ban contradicts its skill, but not from one row of a table", async () => {
  const codes = async (text) => {
    const bodies = { "pack-bag": "Run `fold-shirts`.", "fold-shirts": "" };
    return (await json(library(bodies, { "skills/pack-bag/how.md": text }), "lint", "--hints")).problems.map((
      { code },
    ) => code);
  };
  deepEqual(await codes("Do not invoke `fold-shirts`."), ["conflict"]);
  deepEqual(await codes("| Trip | Rule |\n|---|---|\n| Short | Do not invoke `fold-shirts`. |"), []);
});

Deno.test("a path into a skill that is gone is dead in a command, as a folder, and from an installed copy", async () => {
  const files = { "skills/fold-shirts/scripts/fold.py": "", "skills/fold-shirts/sizes.md": "Text." };
  const count = async (body, more) =>
    (await linted(library({ "pack-bag": body, "fold-shirts": "" }, { ...files, ...more }), "--hints"))
      .filter((line) => line.startsWith("dead-link")).length;
  for (
    const body of [
      "```sh\npython3 skills/roll-shirts/scripts/fold.py\n```",
      "```sh\npython3 skills/fold-shirts/scripts/iron.py\n```",
      "```\nRead the tables in skills/roll-shirts/references/sizes/\n```",
      "Read `skills/roll-shirts/sizes.md`.",
      "```sh\npython3 ~/.claude/skills/roll-shirts/scripts/fold.py\n```",
      "Start `<repo>/roll-shirts/scripts/fold.py`.",
    ]
  ) equal(await count(body), 1, body);
  for (
    const body of [
      "```sh\npython3 ~/.claude/skills/fold-shirts/scripts/fold.py\n```",
      "```sh\npython3 ~/.claude/skills/roll-shirts/scripts/roll.py\n```",
      "```sh\ncp fold.py my-project/scripts/fold.py\n```",
      "```sh\ngit add skills/roll-shirts/scripts/roll.py\n```",
      "```sh\ncd work/day-one\npython3 ../fold-shirts/scripts/iron.py\n```",
      "Fetch https://example.com/roll-shirts/scripts/fold.py.",
    ]
  ) equal(await count(body), 0, body);
  equal(await count("Start `van-tools/scripts/fold.py`.", { "van-tools/scripts/fold.py": "" }), 0);
});

Deno.test("a call with this plugin's prefix, or after a foreign word for the skill tool, is a reference", async () => {
  const manual = async (text) =>
    (await linted(
      library({ "pack-bag": "", "create-list": "" }, {
        ".claude-plugin/plugin.json": '{ "name": "trip-kit" }',
        "README.md": text,
      }),
      "--hints",
    )).length;
  equal(await manual("Timetables (/trip-kit:times) are kept by the day."), 1);
  equal(await manual("Skill ツールで `fold-shirts` を使う"), 1);
  equal(await manual("`create-list` and the `fold-shirts` skill belong together."), 1);
});

Deno.test("an order is an error whatever else its sentence holds", async () => {
  const orders = [
    "Create a list, then run the `lost-one` skill.",
    "Run the `lost-one` skill when renaming a trip.",
    "Run the `lost-one` skill on each planned trip.",
  ];
  for (const order of orders) {
    const root = library({ "pack-bag": "" }, { "commands/trip.md": order });
    deepEqual((await json(root, "lint")).problems.map(({ code }) => code), ["missing-target"], order);
  }
});

Deno.test("an address, a label, a family's name and the reader's own skill are no dead references", async () => {
  const family = { "lens-cost": "", "lens-risk": "", "lens-speed": "" };
  const files = {
    ".claude/skills/ship-kit/SKILL.md": skill("ship-kit"),
    "skills/pack-bag/assets/starter/SKILL.md": "---\nname: to-be-named\n---\n",
  };
  const problems = (readme, ...flags) =>
    linted(library({ "pack-bag": "", ...family }, { ...files, "README.md": readme }), ...flags);
  const pairs = [
    ["See `/pack-bag` and `/trip-status`, an endpoint on localhost.", "See `/pack-bag` and `/trip-status`."],
    ["See also `pack-bag:check-weight`.", "See also `trip-kit:check-weight`."],
    ["Related skills: `pack-bag`, `lens`.", "Related skills: `pack-bag`, `lens-size`."],
    ["Yours is `.claude/skills/book-train/SKILL.md`.", "Ours is `skills/book-train/SKILL.md`."],
    ["See also the skill that diverges from `lost-one`.", "See also the skill `lost-one`."],
  ];
  for (const [innocent, dead] of pairs) {
    deepEqual(await problems(innocent), [], innocent);
    equal((await problems(dead, "--hints")).length, 1, dead);
  }
});
