// Real sessions of Claude Code, with a mock model: what runs, and what the model is told.
import { dirname, join, resolve } from "../../src/system/paths.ts";
import { deepEqual, doesNotMatch, match } from "../support/assert.ts";
import { repositoryWith } from "../support/git.ts";
import { folderWith, json, skill, skillFiles } from "../support/library.ts";
import { installHosts, NODE, PROGRAMS, sandbox } from "./sandbox.ts";

installHosts();
const BINARY = resolve("dist/skill-composition");

/** All that the model was sent, as one text. */
function session(root, calls, ...flags) {
  const run = sandbox(root, {}, { PATH: `${dirname(BINARY)}:/usr/bin:/bin` });
  const command = [...PROGRAMS["claude-code"], "--allowedTools", "Bash,Read,Write,Skill,Agent", ...flags];
  return run([NODE, resolve("tests/hosts/mock_model.mjs"), JSON.stringify(calls), ...command]);
}

Deno.test("our hook hands the model what a command or an edit broke, and nothing otherwise", async () => {
  Deno.statSync(BINARY);
  const project = () =>
    repositoryWith({
      ...skillFiles({ "pack-bag": "Run `wash-up`.", "wash-up": "" }),
      ".claude/settings.json": Deno.readTextFileSync("integrations/claude-code/settings.json"),
      ".claude/hooks/lint-after-edit.sh": Deno.readTextFileSync("integrations/claude-code/lint-after-edit.sh"),
    });
  const writing = (body, root = project()) =>
    session(root, [["Write", {
      file_path: join(root, "skills/lock-door/SKILL.md"),
      content: skill("lock-door", body),
    }]]);
  match(await session(project(), [["Bash", { command: "git rm -rq skills/wash-up" }]]), /wash-up was removed/);
  match(await writing("Run `pack-bga`."), /Did you mean pack-bag/);
  const quiet = await writing("Run `pack-bag`.");
  match(quiet, /lock-door/);
  doesNotMatch(quiet, /lint-after-edit/);
});

Deno.test("a hook runs just where lint has no problem with it", async () => {
  const hook = (command, more) => ({ type: "command", command, ...more });
  const script = (form) => (mark) => ({ PostToolUse: [{ hooks: [hook(`${form} ${mark}`)] }] });
  const forms = [
    ...["Bash", "bash", "Edit,Bash", "Edit | Bash", "Ba.*", "*", "Bash(echo *)", "Ba", 'tool == "Bash"']
      .map((matcher) => (mark) => ({ PostToolUse: [{ matcher, hooks: [hook(`touch ${mark}`)] }] })),
    (mark) => ({ postToolUse: [{ hooks: [hook(`touch ${mark}`)] }] }),
    (mark) => ({ PostToolUse: [hook(`touch ${mark}`)] }),
    (mark) => ({ PostToolUse: [{ hooks: [{ command: `touch ${mark}` }] }] }),
    (mark) => ({ PostToolUse: [{ hooks: [hook(`touch ${mark}`, { timeout: "5" })] }] }),
    ...[
      '"${CLAUDE_PLUGIN_ROOT}"/go.sh',
      "sh $CLAUDE_PLUGIN_ROOT/go.sh",
      "sh '${CLAUDE_PLUGIN_ROOT}/go.sh'",
      "sh ${PLUGIN_ROOT}/go.sh",
      "sh ${PLUGIN_ROOT:-$CLAUDE_PLUGIN_ROOT}/go.sh",
      "sh ./go.sh",
      "${CLAUDE_PLUGIN_ROOT}/crlf.sh",
      "${CLAUDE_PLUGIN_ROOT}/plain",
    ].map(script),
  ];
  const [project, text] = [folderWith(), '#!/bin/sh\ntouch "$1"\n'];
  const plugins = forms.map((form, at) =>
    folderWith({
      ".claude-plugin/plugin.json": JSON.stringify({ name: `kit${at}` }),
      "hooks/hooks.json": JSON.stringify({ hooks: form(`ran${at}`) }),
      "go.sh": text,
      "plain": text,
      "crlf.sh": text.replaceAll("\n", "\r\n"),
    })
  );
  await session(project, [["Bash", { command: "echo hi" }]], ...plugins.flatMap((folder) => ["--plugin-dir", folder]));
  const ran = new Set([...Deno.readDirSync(project)].map(({ name }) => name));
  for (const [at, folder] of plugins.entries()) {
    deepEqual(
      (await json(folder, "lint")).problems.length === 0,
      ran.has(`ran${at}`),
      JSON.stringify(forms[at]("ran")),
    );
  }
});

Deno.test("a call is refused just where lint has a problem with it", async () => {
  const files = {
    ".claude/settings.json": JSON.stringify({ skillOverrides: { "shut-off": "off" } }),
    ...skillFiles({ "shut-off": "", "at-home": "" }, ".claude/skills"),
    ...skillFiles({ "next-door": "" }, ".agents/skills"),
    "kit/.claude-plugin/plugin.json": '{ "name": "kit" }',
    "kit/commands/no-name.md": "---\ndescription: Does it.\n---\nDo it.",
    "kit/commands/has-name.md": skill("has-name"),
    ...skillFiles({ "in-kit": "" }, "kit/skills"),
    "kit/skills/in-kit/steps/in-skill/SKILL.md": skill("in-skill"),
  };
  const calls = [
    ...["shut-off", "at-home", "next-door", "update-config", "verify"].map((name) => [".claude/skills", name]),
    ...["no-name", "kit:no-name", "has-name", "in-kit", "kit:in-skill"].map((name) => ["kit/skills", name]),
  ];
  for (const [folder, name] of calls) {
    const root = folderWith({ ...files, ...skillFiles({ "the-caller": `Invoke the \`/${name}\` skill.` }, folder) });
    const told = await session(root, [["Skill", { skill: name }]], "--plugin-dir", join(root, "kit"));
    deepEqual(
      (await json(root, "lint")).problems.map(({ code }) => code),
      told.includes("<tool_use_error>") ? ["refused-call"] : [],
      name,
    );
  }
});

Deno.test("a project's settings are dropped just where lint has a problem with them", async () => {
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: "touch ran" }] }] };
  const modes = ["default", "manual", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions", "whatever"];
  const permissions = [null, [], { allow: "Bash" }, { allow: [1] }, { deny: {} }, { ask: "Bash" }, {
    additionalDirectories: "..",
  }];
  for (
    const more of [
      ...[...permissions, ...modes.map((defaultMode) => ({ defaultMode }))].map((each) => ({ permissions: each })),
      ...[[], { HEAT: 1 }].map((env) => ({ env })),
      ...[["kit@town"], ...["yes", false, ["1"]].map((value) => ({ "kit@town": value }))]
        .map((enabledPlugins) => ({ enabledPlugins })),
      ...["date", { command: "date" }, { type: "command", command: "date" }].map((statusLine) => ({ statusLine })),
      { model: 3 },
      { unheardOf: 1 },
    ]
  ) {
    const root = folderWith({ ".claude/settings.json": JSON.stringify({ ...more, hooks }) });
    await session(root, [], "--permission-mode", "default");
    const ran = [...Deno.readDirSync(root)].some(({ name }) => name === "ran");
    deepEqual((await json(root, "lint")).problems.length === 0, ran, JSON.stringify(more));
  }
});
