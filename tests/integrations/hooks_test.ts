import { join } from "../../src/system/paths.ts";
import { deepEqual, equal, match } from "../support/assert.ts";
import { git, repositoryWith } from "../support/git.ts";
import { folderWith, skill, skillFiles, write } from "../support/library.ts";
import { runWith } from "./support.ts";

const read = (path) => Deno.readTextFileSync(path);

Deno.test("under pre-commit, a commit that only deletes a skill is refused", async () => {
  const hooks = repositoryWith({ ".pre-commit-hooks.yaml": read(".pre-commit-hooks.yaml") });
  const repos = [{ repo: hooks, rev: git(hooks, "rev-parse", "HEAD"), hooks: [{ id: "skill-composition" }] }];
  const root = repositoryWith({
    ...skillFiles({ "pack-bag": "Run `wash-up`.", "wash-up": "" }),
    ".pre-commit-config.yaml": JSON.stringify({ repos }),
  });
  const env = { PRE_COMMIT_HOME: folderWith() };
  equal((await runWith(["pre-commit", "run"], root, env)).code, 0);
  git(root, "rm", "-rq", "skills/wash-up");
  const { code, out } = await runWith(["pre-commit", "run"], root, env);
  equal(code, 1);
  match(out, /wash-up is not in the catalog/);
});

Deno.test("the agent's hook hands back what an edit broke, and is silent on old faults and other files", async () => {
  const [{ hooks: [{ command }] }] = JSON.parse(read("integrations/claude-code/settings.json")).hooks.PostToolUse;
  const root = repositoryWith({
    ...skillFiles({ "pack-bag": "Run `long-gone`.", "wash-up": "" }),
    ".claude/hooks/lint-after-edit.sh": read("integrations/claude-code/lint-after-edit.sh"),
  });
  const afterEditOf = (path) =>
    runWith(
      ["sh", "-c", command],
      folderWith(),
      { CLAUDE_PROJECT_DIR: root },
      JSON.stringify({ tool_input: { file_path: join(root, path) } }),
    );
  deepEqual((await afterEditOf("skills/wash-up/SKILL.md")).code, 0);
  write(root, "skills/wash-up/SKILL.md", skill("wash-up", "Run `pack-bga`."));
  const { code, err } = await afterEditOf("skills/wash-up/SKILL.md");
  equal(code, 2);
  match(err, /Did you mean pack-bag/);
  equal((await afterEditOf("main.c")).code, 0);
});
