import { deepEqual, equal, match } from "../support/assert.ts";
import { cli, folderWith, indexOf, inMemory, json, libraryOf, skill } from "../support/library.ts";

const problemsOf = async (root) => (await json(root, "audit", "--root", ".")).problems;
const brief = (problems) => problems.map(({ code, severity, path, line }) => `${severity} ${code} ${path}:${line}`);

Deno.test("a sound library has no problems", async () =>
  deepEqual(await json("fixtures/bakery", "audit", "--root", Deno.realPathSync("fixtures/bakery")), { problems: [] }));

Deno.test("a cycle is an error for requires and a warning for invokes, and shows its path", async () => {
  const root = libraryOf({
    "a-a": "Require `a-b`.",
    "a-b": "Require `a-a`.",
    "b-a": "Run `b-b`.",
    "b-b": "Run `b-c`.",
    "b-c": "Run `b-a`. Run `a-a`.",
  });
  const problems = await problemsOf(root);
  deepEqual(brief(problems), ["error cycle skills/a-a/SKILL.md:6", "warning cycle skills/b-a/SKILL.md:6"]);
  match(problems[1].message, /b-a → b-b → b-c → b-a/);
  equal((await cli(root, ["audit"])).code, 1);
});

Deno.test("a ring of 1,000 skills is one problem with a short message", async () => {
  const [problem, ...others] = await problemsOf(
    libraryOf(Object.fromEntries(Array.from({ length: 1000 }, (_, i) => [`s-${i}`, `Run \`s-${(i + 1) % 1000}\`.`]))),
  );
  deepEqual(others, []);
  match(problem.message, /s-0 → s-1 → .* → \(989 more\) → s-0/);
});

Deno.test("a ban that a callee gets round is a warning, which fails only --strict", async () => {
  const root = libraryOf({
    "a-a": "Never run `a-d`.\n\nRun `a-b`.",
    "a-b": "Run `a-c`.",
    "a-c": "Run `a-d`.",
    "a-d": "",
  });
  const problems = await problemsOf(root);
  deepEqual(brief(problems), ["warning transitive-conflict skills/a-a/SKILL.md:8"]);
  match(problems[0].message, /a-a → a-b → a-c → a-d/);
  deepEqual([(await cli(root, ["audit"])).code, (await cli(root, ["audit", "--strict"])).code], [0, 1]);
  match((await cli(root, ["audit", "--format", "github"])).out, /^::warning file=skills\/a-a\/SKILL\.md,line=8,title=/);
  match(
    (await cli(root, ["audit", "--format", "text"])).out,
    /^warning\[transitive-conflict\][^]*audit: 0 errors, 1 warning\.\n$/,
  );
});

Deno.test("a call of a user-only skill is placed at the caller, also where the frontmatter is broken", async () => {
  const files = { "skills/a-b/SKILL.md": "---\ndescription: a: b: [\ndisable-model-invocation: true\n---\nText." };
  deepEqual(brief(await problemsOf(libraryOf({ "a-a": "Run `a-b`.", "a-b": "" }, files))), [
    "warning user-only-target skills/a-a/SKILL.md:6",
  ]);
});

const mismatched = {
  "agents/porter.md": "## Mandatory Skill Usage\n\n- `/a-a`\n- `/far-away`\n",
  "skills/INDEX.md": indexOf(["a-a", "a-b", "a-c"]),
  "skills/a-d/SKILL.md": "Text.",
};

Deno.test("agents and the index are held against the disk", async () => {
  deepEqual(brief(await problemsOf(libraryOf({ "a-a": "", "a-b": "" }, mismatched))), [
    "error agent-missing-skill agents/porter.md:4",
    "error missing-skill skills/INDEX.md:5",
    "warning unowned-skill skills/a-b/SKILL.md:1",
    "warning unlisted-skill skills/a-d/SKILL.md:1",
  ]);
});

Deno.test("audit honours exclude and external", async () => {
  const config = "external: [far-away]\nexclude: [skills/a-b, skills/a-c, skills/a-d]";
  deepEqual(
    await problemsOf(libraryOf({ "a-a": "", "a-b": "" }, { ...mismatched, "skill-composition.yaml": config })),
    [],
  );
});

Deno.test("a name must be its folder's, and unique among the different skills of a plugin", async () => {
  const root = folderWith({
    "skills/x/twin/SKILL.md": skill("twin", "One."),
    "skills/y/twin/SKILL.md": skill("twin", "Two."),
    "skills/z/twin/SKILL.md": skill("twin", "One."),
    "kit/.claude-plugin/plugin.json": '{"name":"kit"}',
    "kit/skills/twin/SKILL.md": skill("twin", "Three."),
    "skills/odd/SKILL.md": skill("even"),
  });
  deepEqual(brief(await problemsOf(root)), [
    "warning name-mismatch skills/odd/SKILL.md:2",
    "warning duplicate-name skills/y/twin/SKILL.md:2",
  ]);
});

Deno.test("a stage's input must name an earlier stage", async () => {
  const stages = [
    "- stage: collect",
    "- stage: sort\n  input: collect.output",
    "- stage: weigh\n  input:\n    a: sort.output\n    b: report.output",
    "- stage: report\n  input:\n    all_stages: true",
  ];
  const root = libraryOf({
    "a-a": `\`\`\`yaml\npipeline:\n${stages.join("\n")}\n\`\`\``,
    "a-b": "```yaml\npipeline: [\n```",
  });
  const { problems, passed_over } = await json(root, "audit");
  deepEqual(brief(problems), ["error pipeline-input skills/a-a/SKILL.md:14"]);
  match(passed_over[0].message, /not valid YAML/);
});

Deno.test("a file that was passed over fails --strict, in audit and in chain", async () => {
  const files = { "skills/a-b/SKILL.md": "Text.", "skills/c-d/SKILL.md": "\0" };
  for (const command of ["audit", "chain"]) {
    deepEqual([(await inMemory(files, command)).code, (await inMemory(files, command, "--strict")).code], [0, 1]);
  }
});

Deno.test("every spelling of user-only counts, for a command too", async () => {
  for (
    const [value, count] of [["True", 2], ['"yes"', 2], ["on # by hand only", 2], ["1", 2], ["false", 0], ["0", 0]]
  ) {
    const target = `---\ndisable-model-invocation: ${value}\n---\nText.`;
    const files = {
      "skills/a-a/SKILL.md": "Run /a-b. Run /a-c.",
      "skills/a-b/SKILL.md": target,
      "commands/a-c.md": target,
    };
    equal((await inMemory(files, "audit")).answers[0].problems.length, count, value);
  }
});

Deno.test("a skill may be named as a property of every object is", async () => {
  const root = libraryOf({ constructor: "Run /a-b.", "a-b": "Run /constructor." });
  match((await problemsOf(root))[0].message, /a-b → constructor → a-b/);
});

Deno.test("reading a user-only skill's file is no call that a host refuses", async () => {
  const hidden = { "skills/wash-up/SKILL.md": "---\ndisable-model-invocation: true\n---\nText." };
  const codes = async (body) =>
    (await json(libraryOf({ "pack-bag": body, "wash-up": "" }, hidden), "audit")).problems.map(({ code }) => code);
  deepEqual([await codes("Run `wash-up`."), await codes("Read and follow `../wash-up/SKILL.md`.")], [[
    "user-only-target",
  ], []]);
});

Deno.test("a user-only skill whose file the caller is told to read is no fault, and a link to it excuses nothing", async () => {
  const hidden = { "skills/wash-up/SKILL.md": "---\nname: wash-up\ndisable-model-invocation: true\n---\nWash." };
  const codes = async (more) =>
    (await problemsOf(libraryOf({ "pack-bag": `Run \`wash-up\`.\n\n${more}`, "wash-up": "" }, hidden)))
      .map(({ code }) => code);
  deepEqual(await codes("To do so, read `../wash-up/SKILL.md`."), []);
  deepEqual(await codes("Related: [washing](../wash-up/SKILL.md)"), ["user-only-target"]);
});

Deno.test("a project's own skill is no duplicate of its plugin's, which a host calls by its prefix", async () => {
  const files = { "skills/pack-bag/SKILL.md": "Pack.", ".claude/skills/pack-bag/SKILL.md": "Pack it all." };
  const codes = async (more) => (await problemsOf(folderWith({ ...files, ...more }))).map(({ code }) => code);
  deepEqual(await codes({ ".claude-plugin/plugin.json": '{ "name": "trip-kit" }' }), []);
  deepEqual(await codes({}), ["duplicate-name"]);
});
