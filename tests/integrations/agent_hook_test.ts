import { join } from "../../src/system/paths.ts";
import { deepEqual, doesNotMatch, equal, match } from "../support/assert.ts";
import { commit, git, repositoryWith } from "../support/git.ts";
import { folderWith, skill, skillFiles, write } from "../support/library.ts";
import { runWith } from "./support.ts";

const read = (name) => Deno.readTextFileSync(`integrations/claude-code/${name}`);
const { hooks } = JSON.parse(read("settings.json"));
const SOUND = {
  ...skillFiles({ "pack-bag": "Run `wash-up`.", "wash-up": "Run `${CLAUDE_SKILL_DIR}/scripts/soap.sh`." }),
  "skills/wash-up/scripts/soap.sh": "#!/bin/sh\n",
  ".claude/hooks/lint-after-edit.sh": read("lint-after-edit.sh"),
};
const FILES = { ...SOUND, ...skillFiles({ "lock-door": "Run `long-gone`." }) };
const SILENT = { code: 0, out: "", err: "" };

/** One session in `project`: runs the hook that the settings give for each use of a tool. */
function sessionIn(project, more = {}) {
  const env = { CLAUDE_PROJECT_DIR: project, TMPDIR: folderWith(), ...more };
  const after = (event, tool_name, cwd, tool_input) => {
    const [{ command }] = hooks[event].find(({ matcher }) => new RegExp(`^(?:${matcher})$`).test(tool_name)).hooks;
    const input = JSON.stringify({ session_id: "one", cwd, hook_event_name: event, tool_name, tool_input });
    return runWith(["sh", "-c", command], cwd, env, input);
  };
  return {
    edit: (path, cwd = project) => after("PostToolUse", "Edit", cwd, { file_path: path }),
    shell: (cwd = project, event = "PostToolUse", tool = "Bash") =>
      after(event, tool, cwd, { command: `echo '"file_path": "a.md"'` }),
  };
}

async function handsBack(run, cause) {
  const { code, err } = await run;
  equal(code, 2, err);
  match(err, cause);
  doesNotMatch(err, /long-gone/);
}

const removeSkill = (root) => Deno.removeSync(join(root, "skills/wash-up"), { recursive: true });

Deno.test("the agent's hook hands back what an edit broke, and is silent on old faults and other files", async () => {
  const root = repositoryWith(FILES);
  const [{ edit }, path] = [sessionIn(root), "skills/wash-up/SKILL.md"];
  deepEqual(await edit(join(root, path)), SILENT);
  write(root, path, skill("wash-up", "Run `pack-bga`."));
  await handsBack(edit(join(root, path)), /Did you mean pack-bag/);
  write(root, "main.c", "int x;");
  deepEqual(await edit(join(root, "main.c")), SILENT);
});

Deno.test("the agent's hook lints the worktree that was changed", async () => {
  const [root, linked] = [repositoryWith(FILES), join(folderWith(), 'my "other" tree')];
  git(root, "worktree", "add", "-qb", "topic", linked);
  removeSkill(linked);
  await handsBack(sessionIn(root).edit(join(linked, "skills/pack-bag/SKILL.md")), /wash-up was removed/);
  await handsBack(sessionIn(root).shell(join(linked, "skills")), /wash-up was removed/);
  deepEqual(await sessionIn(root).shell(), SILENT);
});

Deno.test("the agent's hook tells once of what a shell command broke, even one that failed or committed", async () => {
  for (
    const [event, finish] of [["PostToolUse", () => {}], ["PostToolUseFailure", () => {}], ["PostToolUse", commit]]
  ) {
    const root = repositoryWith(FILES);
    const { shell } = sessionIn(root);
    deepEqual(await shell(), SILENT);
    removeSkill(root);
    finish(root);
    await handsBack(shell(root, event), /wash-up was removed/);
    deepEqual(await shell(), SILENT);
  }
});

Deno.test("the agent's hook sees a script change its mode, or go", async () => {
  const root = repositoryWith({
    ...FILES,
    ".claude/settings.json": JSON.stringify({
      hooks: { Stop: [{ hooks: [{ type: "command", command: '"$CLAUDE_PROJECT_DIR"/tidy.sh' }] }] },
    }),
    "tidy.sh": "#!/bin/sh\n",
  });
  const { edit, shell } = sessionIn(root);
  Deno.chmodSync(join(root, "tidy.sh"), 0o644);
  await handsBack(edit(join(root, "tidy.sh")), /not-executable/);
  Deno.removeSync(join(root, "skills/wash-up/scripts/soap.sh"));
  await handsBack(shell(), /soap\.sh/);
});

Deno.test("the agent's hook works without git, and before the first commit", async () => {
  for (const prepare of [() => {}, (root) => git(root, "init", "-q")]) {
    const root = folderWith(SOUND);
    prepare(root);
    const { shell } = sessionIn(root);
    deepEqual(await shell(), SILENT);
    removeSkill(root);
    await handsBack(shell(), /wash-up/);
    deepEqual(await shell(), SILENT);
  }
});

Deno.test("the agent's hook does not start the linter while nothing that it reads has changed", async () => {
  const [root, bin] = [
    repositoryWith({ ...FILES, "main.c": "" }),
    folderWith({ "stub.sh": "#!/bin/sh\necho ran\nexit 1\n" }),
  ];
  Deno.renameSync(join(bin, "stub.sh"), join(bin, "skill-composition"));
  const { shell } = sessionIn(root, { PATH: `${bin}:${Deno.env.get("PATH")}` });
  for (const path of ["main.c", "new.c"]) write(root, path, "int x;");
  Deno.utimeSync(join(root, "skills/wash-up/SKILL.md"), 1, 1);
  deepEqual(await shell(), SILENT);
  write(root, "NOTES.md", "Notes.");
  await handsBack(shell(), /ran/);
});

Deno.test("the agent's hook judges a draft that git ignores, and does not ask for a version with each edit", async () => {
  const root = repositoryWith({
    ...FILES,
    ".gitignore": "drafts/\n",
    ".claude-plugin/plugin.json": '{ "name": "trip", "version": "1.0.0" }',
  });
  const { edit } = sessionIn(root);
  write(root, "skills/wash-up/SKILL.md", skill("wash-up", "Rinse."));
  deepEqual(await edit(join(root, "skills/wash-up/SKILL.md")), SILENT);
  write(root, "drafts/dry-up/SKILL.md", skill("dry-up", "Read [the list](references/towels.md)."));
  await handsBack(edit(join(root, "drafts/dry-up/SKILL.md")), /towels\.md/);
});

Deno.test("the agent's hook runs after PowerShell as it does after Bash", async () => {
  for (const event of ["PostToolUse", "PostToolUseFailure"]) {
    const root = repositoryWith(FILES);
    removeSkill(root);
    await handsBack(sessionIn(root).shell(root, event, "PowerShell"), /wash-up/);
  }
});
