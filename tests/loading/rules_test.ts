// What the cases of fixtures/cases/loading.json do not say: severities, lines, fixes, and misshapen input.
import * as fc from "fast-check";
import { deepEqual, match, ok } from "../support/assert.ts";
import { apply, repositoryWith } from "../support/git.ts";
import { bytesOf, cli, folderWith, inMemory, json, skill, skillFiles, whyBlocked, write } from "../support/library.ts";

const text = (value) => JSON.stringify(value, null, 1);
const [MANIFEST, MARKET] = [".claude-plugin/plugin.json", ".claude-plugin/marketplace.json"];
const manifest = (more) => ({ [MANIFEST]: text({ name: "kit", ...more }) });
const market = (entry, more) => ({
  [MARKET]: text({
    name: "town",
    owner: { name: "Town" },
    plugins: [{ name: "kit", source: "./", ...entry }],
    ...more,
  }),
});
const KIT = { ...manifest(), ...skillFiles({ bake: "" }) };
const HOOK = { type: "command", command: "true" };
const hooks = (events) => ({ "hooks/hooks.json": text({ hooks: events }) });
const matching = (matcher) => hooks({ PreToolUse: [{ matcher, hooks: [HOOK] }] });
const running = (command) => ({ ...hooks({ Stop: [{ hooks: [{ ...HOOK, command }] }] }), "bin/go.sh": "#!/bin/sh\n" });
const headed = (...lines) => `---\n${lines.join("\n")}\n---\n\nDo it.\n`;
const agent = (tools) => ({ "agents/baker.md": headed("name: baker", "description: Bakes.", `tools: ${tools}`) });
const CODEX_SKILL = ".agents/skills/boil/SKILL.md";
const graded = async (root, ...flags) =>
  (await json(root, "lint", "--hints", ...flags)).problems.map(({ severity, code, line }) =>
    `${severity} ${code} ${line}`
  );

/** A change to a sound plugin, its problems with their lines, and the text of the fix if there is one. */
const CHANGES = [
  ["a number as version", manifest({ version: 1 }), ["error invalid-manifest 3"]],
  ["an author as text", manifest({ author: "Ann" }), ["hint invalid-manifest 3"]],
  ["an author as text, in an entry", market({ author: "Ann" }), ["error invalid-manifest 10"]],
  ["a key that no host knows", manifest({ colour: "red" }), []],
  [
    "a path behind a variable",
    manifest({ skills: "${CLAUDE_PLUGIN_ROOT}/skills" }),
    ["error misshapen-entry 3"],
    "./skills",
  ],
  [
    "a skill listed by its file",
    manifest({ skills: ["./skills/bake/SKILL.md"] }),
    ["error misshapen-entry 4"],
    "./skills/bake",
  ],
  ["a pattern", manifest({ skills: "./skills/*" }), ["error misshapen-entry 3"]],
  ["a kind of source that may be new", market({ source: { source: "pigeon" } }), ["warning invalid-manifest 10"]],
  [
    "a slip for a kind of source",
    market({ source: { source: "gitub", repo: "a/b" } }),
    ["error invalid-manifest 10"],
    "github",
  ],
  ["an event that may be new", hooks({ AfterLunch: [{ hooks: [HOOK] }] }), ["warning never-runs 3"]],
  ["a slip for an event", hooks({ SesionStart: [{ hooks: [HOOK] }] }), ["error never-runs 3"], "SessionStart"],
  ["another host's event in a shared file", {
    ...hooks({ sessionStart: [HOOK] }),
    ".cursor-plugin/plugin.json": text({ name: "kit" }),
  }, ["hint never-runs 3"]],
  ["a hook without a type", hooks({ Stop: [{ hooks: [{ command: "true" }] }] }), ["error never-runs 6"]],
  ["a guard without a type", hooks({ PreToolUse: [{ hooks: [{ command: "true" }] }] }), ["error invalid-manifest 6"]],
  ["a matcher in small letters", matching("Edit|write"), ["error never-runs 5"], "Edit|Write"],
  ["a matcher as a permission", matching("Bash(git *)"), ["error never-runs 5"]],
  ["a matcher of an unknown tool", matching("Teleport"), ["warning never-runs 5"]],
  ...["Bash|bash|shell", "Edit, Write", "Web(Fetch|Search)", "Notebook.*", "*", "", "mcp__oven__heat"]
    .map((matcher) => [`the sound matcher "${matcher}"`, matching(matcher), []]),
  [
    "a hook in frontmatter",
    { "skills/boil/SKILL.md": headed("name: boil", "description: Boils.", "hooks:", "  stop:", "    - hooks: []") },
    ["error never-runs 5"],
    "Stop",
  ],
  ["a server with an address and no type", {
    ".mcp.json": text({ mcpServers: { oven: { url: "http://localhost/" } } }),
  }, ["error never-runs 3"]],
  [
    "another host's variable",
    running('sh "${PLUGIN_ROOT}/bin/go.sh"'),
    ["error unset-variable 8"],
    "${CLAUDE_PLUGIN_ROOT}/bin/go.sh",
  ],
  [
    "a variable that a user may set",
    running("sh $BAKERY/bin/go.sh"),
    ["warning unset-variable 8"],
    "${CLAUDE_PLUGIN_ROOT}/bin/go.sh",
  ],
  ["single quotes for an inner shell", running("sh -c '${CLAUDE_PLUGIN_ROOT}/bin/go.sh'"), []],
  ["single quotes inside double ones", running(`sh -c "sh '\${CLAUDE_PLUGIN_ROOT}/bin/go.sh'"`), []],
  ["a variable that the skill explains", {
    ...skillFiles({ bake: "HERE is this folder. Run `sh $HERE/go.sh`." }),
    "skills/bake/go.sh": "",
  }, []],
  ["a slip for a tool", agent("Read, grep"), ["error unknown-tool 4"], "Grep"],
  ["a program as a tool", agent("Read, docker"), ["warning unknown-tool 4"]],
  ["tools of every form", agent("[Read, 'Bash(git log:*)', MultiEdit, mcp__oven__heat] # all"), []],
  ["a colon in a description", { "skills/bake/SKILL.md": headed("name: bake", 'description: Use when: "hot"') }, [
    "warning not-loaded 3",
  ], '"Use when: \\"hot\\""'],
  ["a star that Codex refuses", { [CODEX_SKILL]: headed("name: boil", "description: *Boils* eggs") }, [
    "error not-loaded 3",
  ], '"*Boils* eggs"'],
  ["the same where Codex is not meant", {
    [CODEX_SKILL]: headed("name: boil"),
    "skill-composition.yaml": "hosts: [claude-code]",
  }, ["warning not-loaded 1"]],
  [
    "a refusal where its host is not meant",
    { ...manifest({ version: 1 }), "skill-composition.yaml": "hosts: [codex]" },
    ["warning invalid-manifest 3"],
  ],
  ["a project's skill without a name", { ".claude/skills/boil/SKILL.md": headed("description: Boils.") }, [
    "hint not-loaded 1",
  ]],
  ["a project's skill as one file", { ".claude/skills/boil.md": skill("boil") }, ["warning not-loaded 1"]],
  ["a command without frontmatter", { "commands/go.md": "Go." }, []],
  ["a skill as a command's folder", {
    "commands/go/SKILL.md": skill("go"),
    ...skillFiles({ bake: "Invoke the `/kit:go` skill." }),
  }, []],
  ["a command that hides a skill", { "commands/bake.md": "Use the bake skill." }, ["error duplicate-name 1"]],
  ["a command that reads the skill it hides", {
    "commands/bake.md": "Read ${CLAUDE_PLUGIN_ROOT}/skills/bake/SKILL.md.",
  }, ["warning duplicate-name 1"]],
  ["an agent that the list leaves out", {
    ...agent("Read"),
    "agents/cook.md": skill("cook"),
    ...manifest({ agents: ["./agents/cook.md"] }),
  }, ["warning not-loaded 1"]],
  ["a call of a skill inside a skill", {
    "skills/bake/steps/knead/SKILL.md": skill("knead"),
    ...skillFiles({ boil: "Invoke the `/kit:knead` skill." }),
  }, ["error refused-call 6"]],
  ["a call of a built-in for users", skillFiles({ bake: "Invoke the `/verify` skill." }), ["warning refused-call 6"]],
  ["a command called bare", { "commands/go-on.md": "Go.", ...skillFiles({ bake: "Invoke the `/go-on` skill." }) }, [
    "error refused-call 6",
  ], "kit:go-on"],
  [
    "an install line with the repository's name",
    { ...market(), "README.md": "/plugin marketplace add ann/oven\n/plugin install kit@oven" },
    ["warning wrong-install-line 2"],
    "town",
  ],
  ["an install line of another marketplace", { ...market(), "README.md": "/plugin install kit@city" }, []],
  ["a skill that the installer does not reach", {
    "README.md": "npx skills add ann/oven --skill bake",
    "SKILL.md": skill("oven"),
  }, ["warning not-loaded 1"]],
];

for (const [name, files, problems, right] of CHANGES) {
  Deno.test(`${name}: ${problems.join(", ") || "no problem"}, in plain lint and under --since`, async () => {
    const root = repositoryWith(KIT);
    for (const [path, content] of Object.entries(files)) write(root, path, content);
    deepEqual([await graded(root), await graded(root, "--since", "HEAD")], [problems, problems]);
    deepEqual(await graded(repositoryWith({ ...KIT, ...files }), "--since", "HEAD"), []);
    deepEqual((await json(root, "lint", "--hints")).problems[0]?.fix?.text, right);
    if (!right) return;
    apply(root, await bytesOf(root, "lint", "--format", "patch"));
    deepEqual(await graded(root), []);
  });
}

Deno.test("--since reports an untouched skill that a change elsewhere makes a host lose or refuse", async () => {
  const nameless = { "skills/boil/SKILL.md": headed("description: Boils.") };
  const project = skillFiles({ bake: "Invoke the `boil-eggs` skill.", "boil-eggs": "" }, ".claude/skills");
  for (
    const [files, path, content, problem] of [
      [nameless, "gemini-extension.json", text({ name: "kit", version: "1" }), "error not-loaded 1"],
      [nameless, "README.md", "Copy it to ~/.gemini/skills.", "error not-loaded 1"],
      [project, ".claude/settings.json", text({ skillOverrides: { "boil-eggs": "off" } }), "error refused-call 6"],
      [
        { ...manifest({ skills: "./skills/hot" }), ...skillFiles({ boil: "" }, "skills/hot") },
        MANIFEST,
        text({ name: "kit" }),
        "error not-loaded 1",
      ],
    ]
  ) {
    const root = repositoryWith(files);
    write(root, path, content);
    deepEqual(await graded(root, "--since", "HEAD"), [problem], path);
  }
});

Deno.test("a version must be raised for a change to what is installed, and for no other", async () => {
  for (
    const [path, problems] of [["skills/bake/go.sh", ["warning stale-version 3"]], ["README.md", []], [
      "tests/go.sh",
      [],
    ]]
  ) {
    const root = repositoryWith({ ...KIT, ...manifest({ version: "1.0.0" }), [path]: "One." });
    write(root, path, "Two.");
    deepEqual(await graded(root, "--since", "HEAD"), problems, path);
  }
});

Deno.test("a message says which host does what", async () => {
  const { problems } = await json(
    folderWith({ ...KIT, "skills/bake/SKILL.md": headed("name: bake", 'description: "Bakes') }),
    "lint",
  );
  match(
    problems[0].message,
    /Claude Code loads the skill without its description.* Codex, OpenCode and the skills installer skip/,
  );
});

Deno.test("init writes the hosts that it finds, and an unknown host is refused", async () => {
  const root = folderWith({ ...KIT, [CODEX_SKILL]: skill("boil") });
  match((await cli(root, ["init"])).out, /^hosts:\n +- "claude-code" #.*\n +- "codex" #.*\n(?! )/m);
  write(root, "skill-composition.yaml", "hosts: [claude]");
  match(await whyBlocked(root, "lint"), /"claude", which is none of claude-code, codex/);
});

Deno.test("a manifest of any shape has problems only on its lines, and the rest of the repository is still checked", async () => {
  const keys = fc.constantFrom(
    ...`name plugins source path skills commands agents hooks PreToolUse Stop matcher type command mcpServers dependencies
    version metadata pluginRoot owner strict skillOverrides experimental monitors __proto__ constructor toString`.split(
      /\s+/,
    ),
  );
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 5 },
      fc.constantFrom(
        null,
        3,
        true,
        "",
        "kit",
        "./",
        ".",
        "..",
        "./skills",
        "/",
        "local",
        "command",
        "a\0b",
        "./\ud800",
      ),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.array(fc.tuple(keys, tie("value")), { maxLength: 5 }).map(Object.fromEntries),
    ),
  }));
  const paths = [
    MANIFEST,
    MARKET,
    "hooks/hooks.json",
    ".mcp.json",
    ".claude/settings.json",
    ".codex-plugin/plugin.json",
    ".agents/plugins/marketplace.json",
    "gemini-extension.json",
  ];
  const entry = fc.array(fc.tuple(keys, value), { maxLength: 4 }).map(Object.fromEntries);
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...paths),
      fc.oneof(value, entry, entry.map((each) => ({ plugins: [{ name: "kit", source: "./", ...each }] }))),
      async (path, content) => {
        const files = {
          ...KIT,
          ...market(),
          ...skillFiles({ boil: "Run the `lost-one` skill." }),
          "README.md": "/plugin install kit@town",
          [path]: text(content),
        };
        const { code, err, answers: [{ problems }] } = await inMemory(files, "lint");
        deepEqual([code, err.includes("    at ")], [1, false]);
        ok(problems.some((each) => each.code === "missing-target"));
        ok(problems.every((each) => each.line >= 1 && each.line <= files[each.path].split("\n").length));
      },
    ),
    { numRuns: 1000, seed: 1 },
  );
});

Deno.test("a skill that is kept from the installer on purpose may use the whole checkout", async () => {
  const codes = async (more) =>
    (await json(
      folderWith({
        "README.md": "Run `npx skills add town/bakery --skill bake`.",
        "skills/bake/SKILL.md": `---\nname: bake\ndescription: Bakes.\n${more}---\nFollow [the table](../../times.md).`,
        "times.md": "An hour.",
      }),
      "lint",
    )).problems.map(({ code }) => code);
  deepEqual([await codes(""), await codes("metadata:\n  internal: true\n")], [["outside-skill"], []]);
});

Deno.test("a misshapen setting loses the file, and a mode that may be a later version's is a warning", async () => {
  const found = async (settings) =>
    (await json(
      folderWith({ ".claude/settings.json": JSON.stringify(settings), "skills/bake/SKILL.md": skill("bake") }),
      "lint",
    ))
      .problems.map(({ code, severity, target }) => `${severity} ${code} ${target}`);
  deepEqual(await found({ permissions: { allow: "Bash" } }), ["error invalid-manifest Bash"]);
  deepEqual(await found({ enabledPlugins: ["kit@town"] }), ["error invalid-manifest enabledPlugins"]);
  deepEqual(await found({ permissions: { defaultMode: "daring" } }), ["warning invalid-manifest daring"]);
  deepEqual(await found({ permissions: { allow: ["Bash"] }, enabledPlugins: { "kit@town": true }, other: 1 }), []);
});

Deno.test("a marketplace whose entries cannot be read is one fault", async () => {
  for (const text of ['{ "name": "town", "owner": { "name": "Town" }, "plugins": {} }', '{ "name": "town", ']) {
    const { problems } = await json(
      folderWith({
        ".claude-plugin/marketplace.json": text,
        "README.md": "Run `claude plugin install kit@town`.",
        "plugins/kit/.claude-plugin/plugin.json": '{ "name": "kit" }',
        "plugins/kit/skills/bake/SKILL.md": skill("bake"),
      }),
      "lint",
    );
    deepEqual(problems.map(({ code }) => code), ["invalid-manifest"]);
  }
});

Deno.test("a command may give the host's variable to one of its own, if it writes the host's in braces", async () => {
  const codes = async (value, use) =>
    (await json(
      folderWith({
        ".claude/skills/bake/SKILL.md": skill("bake", `\`\`\`!\nHERE="${value}"\nsh "${use}/knead.sh"\n\`\`\``),
        ".claude/skills/bake/knead.sh": "",
      }),
      "lint",
    )).problems.map(({ code }) => code);
  for (const use of ["$HERE", "${HERE}"]) {
    deepEqual(await codes("${CLAUDE_SKILL_DIR}", use), []);
    deepEqual(await codes("$CLAUDE_SKILL_DIR", use), ["unset-variable"]);
  }
});
