import { join } from "../../src/system/paths.ts";
import { doesNotMatch, equal, match } from "../support/assert.ts";
import { commit, git } from "../support/git.ts";
import { folderWith, skill, skillFiles, write } from "../support/library.ts";
import { FOREIGN_PROJECT, repositoryOfSource } from "../support/source.ts";
import { runWith } from "./support.ts";

const source = repositoryOfSource();
// No built binary is on this PATH.
const ENV = { PRE_COMMIT_HOME: folderWith(), PATH: Deno.env.get("PATH") };
const SINCE = { args: ["--since", "HEAD"] };
const SOUND = skillFiles({ "pack-bag": "Run `wash-up`.", "wash-up": "" });
const WITH_OLD_FAULT = { ...SOUND, ...skillFiles({ "lock-door": "Run the `long-gone` skill." }) };

/** A repository with these files staged, and the hook configured. */
function staged(files, hook = {}) {
  const repos = [{
    repo: source,
    rev: git(source, "rev-parse", "HEAD"),
    hooks: [{ id: "skill-composition", ...hook }],
  }];
  const root = folderWith({ ...files, ".pre-commit-config.yaml": JSON.stringify({ repos }) });
  git(root, "init", "-qb", "main");
  git(root, "add", "-A");
  return root;
}

function committed(files, hook) {
  const root = staged(files, hook);
  commit(root);
  return root;
}

const preCommit = (root, ...args) => runWith(["pre-commit", ...args], root, ENV);
const gitCommit = (root, ...args) =>
  runWith(
    ["git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "-m", "Change", ...args],
    root,
    ENV,
  );

async function passes(run) {
  const { code, out, err } = await run;
  equal(code, 0, out + err);
  match(out + err, /references\.+Passed/);
}

/** Gives all that was printed. */
async function fails(run, cause) {
  const { code, out, err } = await run;
  equal(code, 1, out + err);
  match(out + err, cause);
  return out + err;
}

Deno.test("with nothing installed, and among another project's settings, a deletion alone is refused", async () => {
  const root = committed({ ...SOUND, ...FOREIGN_PROJECT });
  await passes(preCommit(root, "run"));
  equal(git(root, "status", "--porcelain", "--ignored"), "");
  git(root, "rm", "-rq", "skills/wash-up");
  await fails(preCommit(root, "run"), /wash-up was removed/);
});

Deno.test("a first commit is checked", async () => {
  await passes(preCommit(staged(SOUND, SINCE), "run"));
  await fails(preCommit(staged(WITH_OLD_FAULT, SINCE), "run"), /long-gone/);
});

Deno.test("an untracked skill hides no break, nor does one behind a link", async () => {
  const root = committed(WITH_OLD_FAULT, SINCE);
  git(root, "rm", "-rq", "--cached", "skills/wash-up");
  doesNotMatch(await fails(preCommit(root, "run"), /wash-up was removed/), /long-gone/);
  Deno.renameSync(join(root, "skills/wash-up"), join(root, "wash-up"));
  Deno.symlinkSync("../wash-up", join(root, "skills/wash-up"));
  git(root, "add", "skills/wash-up");
  await fails(preCommit(root, "run"), /dangling-symlink/);
});

Deno.test("no untracked, ignored or unstaged draft blocks a commit, and no old fault a reworded one", async () => {
  const root = committed({ ...WITH_OLD_FAULT, ".gitignore": ".claude\n" }, SINCE);
  await preCommit(root, "install");
  for (const path of ["skills/my-draft", ".claude/skills/my-own", "skills/wash-up"]) {
    write(root, `${path}/SKILL.md`, skill(path.split("/").at(-1), "Run the `lost-one` skill."));
  }
  write(root, "notes.txt", "Notes.");
  git(root, "add", "notes.txt");
  await passes(gitCommit(root));
  await passes(gitCommit(root, "--amend"));
  doesNotMatch(await fails(gitCommit(root, "--all"), /wash-up\/SKILL.md/), /my-draft|my-own/);
});

Deno.test("a catalog that the user names is read, though git ignores it", async () => {
  const root = committed({
    ...skillFiles({ "pack-bag": "Run `wash-up`.\n\nRun `lock-door`." }),
    ...skillFiles({ "wash-up": "" }, "vendor/one"),
    ...skillFiles({ "lock-door": "" }, "vendor/two"),
    ".gitignore": "vendor\n",
    "skill-composition.yaml": "catalogs: [vendor/one]",
  }, { args: ["--catalog", "vendor/two"] });
  await passes(preCommit(root, "run"));
});

Deno.test("in a clean checkout, a range gives what it broke, and --all-files every fault", async () => {
  const root = committed(WITH_OLD_FAULT, { args: ["--since=HEAD"] });
  git(root, "rm", "-rq", "skills/wash-up");
  commit(root);
  const ranged = preCommit(root, "run", "--from-ref", "HEAD~", "--to-ref", "HEAD");
  doesNotMatch(await fails(ranged, /wash-up was removed/), /long-gone/);
  await fails(preCommit(root, "run", "--all-files"), /long-gone/);
});

Deno.test("the recipe for a local hook runs the installed program", async () => {
  const root = committed(WITH_OLD_FAULT);
  write(
    root,
    ".pre-commit-config.yaml",
    /^repos:\n +- repo: local[^`]*/m.exec(Deno.readTextFileSync("docs/recipes.md"))[0],
  );
  await fails(
    runWith(["pre-commit", "run", "--all-files"], root, { PRE_COMMIT_HOME: ENV.PRE_COMMIT_HOME }),
    /long-gone/,
  );
});
