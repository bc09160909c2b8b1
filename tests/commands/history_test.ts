// What plain lint learns from git's past.
import { join } from "../../src/system/paths.ts";
import { deepEqual, equal, match, ok } from "../support/assert.ts";
import { apply, commit, git, repositoryWith } from "../support/git.ts";
import { cli, folderWith, json, skill, skillFiles, write } from "../support/library.ts";

const PACK = "skills/pack-bag/SKILL.md";
const HANDOVER = "Afterwards, hand over to `/fold-shirts`.";
const graded = async (root, ...flags) =>
  (await json(root, "lint", ...flags)).problems.map(({ severity, code, evidence }) =>
    `${severity} ${code} ${evidence}`
  );
const library = () => repositoryWith(skillFiles({ "pack-bag": HANDOVER, "fold-shirts": "Fold the sleeves in first." }));

function afterRemoval() {
  const root = library();
  git(root, "rm", "-rq", "skills/fold-shirts");
  return [root, commit(root, "Drop the folding")];
}

Deno.test("a problem names the commit that took its target, with its date and subject", async () => {
  const [root, id] = afterRemoval();
  const { problems: [{ message }], summary } = await json(root, "lint");
  ok(
    message.includes(
      `was removed in ${id.slice(0, 7)} (${
        git(root, "log", "-1", "--format=%ct").replace(/.+/, (time) => new Date(time * 1000).toJSON().slice(0, 10))
      }, "Drop the folding")`,
    ),
    message,
  );
  deepEqual([await graded(root), summary.history], [["error removed-skill history"], undefined]);
});

Deno.test("a skill that was renamed twice has its last name as the fix", async () => {
  const root = library();
  for (const [from, to] of [["fold-shirts", "roll-shirts"], ["roll-shirts", "stack-shirts"]]) {
    git(root, "mv", `skills/${from}`, `skills/${to}`);
    write(root, `skills/${to}/SKILL.md`, skill(to, "Fold the sleeves in first."));
    commit(root);
  }
  deepEqual((await json(root, "lint")).problems.map(({ fix }) => fix.text), ["stack-shirts"]);
});

Deno.test("what is not committed yet is history's newest step", async () => {
  const root = repositoryWith({
    "AGENTS.md": "The pump is in `src/well/pump.ts`.",
    "src/well/pump.ts": "export const pump = 1;\n",
  });
  Deno.renameSync(join(root, "src/well"), join(root, "src/spring"));
  const { problems: [{ severity, message, fix }] } = await json(root, "lint");
  deepEqual([severity, fix.text], ["error", "src/spring/pump.ts"]);
  match(message, /since the last commit/);
});

Deno.test("a line that was written after the removal has no history against it", async () => {
  const [root] = afterRemoval();
  write(root, PACK, skill("pack-bag", "Run `/fold-shirts`."));
  commit(root);
  deepEqual(await graded(root), ["warning missing-target inferred"]);
});

Deno.test("a line keeps its age when its file moves", async () => {
  const [root] = afterRemoval();
  git(root, "mv", "skills", "kit-skills");
  Deno.mkdirSync(join(root, "kit"));
  git(root, "mv", "kit-skills", "kit/skills");
  commit(root);
  deepEqual(await graded(root), ["error removed-skill history"]);
});

Deno.test("a baseline from before history was read still holds its dead name", async () => {
  const [root] = afterRemoval();
  write(
    root,
    "old.json",
    JSON.stringify({ problems: [{ path: PACK, code: "missing-target", target: "fold-shirts" }] }),
  );
  equal((await cli(root, ["lint", "--baseline", "old.json"])).code, 0);
});

Deno.test("shallow, absent and damaged history end no run, and the summary and one line say so", async () => {
  const [origin] = afterRemoval();
  const [shallow, absent, damaged] = [folderWith(), folderWith(), folderWith()];
  git(shallow, "clone", "-q", "--depth=1", `file://${origin}`, ".");
  write(absent, PACK, Deno.readTextFileSync(join(origin, PACK)));
  git(damaged, "clone", "-q", "--no-hardlinks", origin, ".");
  const first = git(damaged, "rev-parse", "HEAD~1");
  const object = join(damaged, ".git/objects", first.slice(0, 2), first.slice(2));
  Deno.removeSync(object);
  Deno.writeTextFileSync(object, "no object");
  for (const [root, history] of [[shallow, "partial"], [absent, "none"], [damaged, "partial"]]) {
    const { code, out, err } = await cli(root, ["lint", "--format", "json"]);
    deepEqual([code, JSON.parse(out).summary.history, JSON.parse(out).summary.warnings], [0, history, 1]);
    match(err, /^[^\n]*history[^\n]*\n$/);
  }
});

Deno.test("a project's task is followed by lint and refs, in each runner", async () => {
  const files = (name) => ({
    "package.json": JSON.stringify({ scripts: { [`${name}-a`]: "node a.js" } }),
    "deno.json": JSON.stringify({ tasks: { [`${name}-b`]: "deno run b.ts" } }),
    "Makefile": `${name}-c:\n\tcc c.c\n`,
    "justfile": `${name}-d:\n    cargo build\n`,
    "Taskfile.yml": `tasks:\n  ${name}-e:\n    cmds: [go build]\n`,
  });
  const commands = ["pnpm stir-a", "deno task stir-b", "make stir-c", "just stir-d", "task stir-e"];
  const root = repositoryWith({
    ...files("stir"),
    "CLAUDE.md": commands.map((each) => `Run \`${each}\`.`).join("\n\n"),
  });
  deepEqual([await graded(root), (await json(root, "refs", "stir-c")).references.map(({ line }) => line)], [[], [5]]);
  for (const [path, text] of Object.entries(files("whisk"))) write(root, path, text);
  commit(root);
  deepEqual(
    (await json(root, "lint")).problems.map(({ severity, fix }) => `${severity} ${fix.text}`),
    [..."abcde"].map((each) => `error whisk-${each}`),
  );
});

Deno.test("a shipped skill's task is the user's", async () => {
  const root = repositoryWith({
    ...skillFiles({ "pack-bag": "Run `npm run stir`." }),
    "package.json": '{ "scripts": { "stir": "true" } }',
  });
  write(root, "package.json", "{}");
  commit(root);
  deepEqual(await graded(root, "--hints"), []);
});

async function renamed(files, from, to) {
  const root = repositoryWith(files);
  const { out, err } = await cli(root, ["rename", from, to]);
  apply(root, out);
  return { texts: Object.keys(files).map((path) => Deno.readTextFileSync(join(root, path))), err };
}

Deno.test("rename gives a make target its new name wherever it is run or needed, and lists the rest", async () => {
  const files = (name) => ({
    "Makefile": `.PHONY: all ${name}\nall: mix ${name}\n\t$(MAKE) ${name}\n${name}:\n\techo stir\n`,
    "AGENTS.md": `Run \`make ${name}\` before you stir things up, or \`make -j4 mix ${name}\`.`,
    "README.md": `\`\`\`sh\nmake ${name}\n\`\`\``,
  });
  const { texts, err } = await renamed(files("stir"), "stir", "whisk");
  deepEqual(texts, Object.values(files("whisk")));
  match(err, /Makefile:5/);
  equal((await cli(repositoryWith(files("stir")), ["rename", "stir", "all"])).code, 2);
});

Deno.test("rename knows a package manager's short forms, its own commands and a script's hooks", async () => {
  const { texts } = await renamed(
    {
      "package.json": '{ "scripts": { "pretest": "true", "test": "false" } }',
      "AGENTS.md": "Run `npm test`, `yarn test` or `bun test`. Allow Bash(npm run test:*).",
    },
    "test",
    "add",
  );
  deepEqual(texts, [
    '{ "scripts": { "preadd": "true", "add": "false" } }',
    "Run `npm run add`, `yarn run add` or `bun test`. Allow Bash(npm run add:*).",
  ]);
});

Deno.test("a task that a pattern or a program has taken over is not lost, and one of another folder is", async () => {
  const root = repositoryWith({
    "AGENTS.md": "Run `make db-up`, `yarn sieve` and `cd web && npm run stir`.",
    "Makefile": "db-up:\n\tdb up\n",
    "package.json": '{ "scripts": { "sieve": "sieve" } }',
    "web/package.json": '{ "scripts": { "stir": "true" } }',
  });
  write(root, "Makefile", "db-%:\n\tdb $*\n");
  write(root, "package.json", '{ "devDependencies": { "sieve": "1" } }');
  write(root, "web/package.json", "{}");
  commit(root);
  deepEqual((await json(root, "lint")).problems.map(({ severity, target }) => `${severity} ${target}`), ["error stir"]);
});

Deno.test("a package.json that does not parse has lost no task", async () => {
  const root = repositoryWith({
    "AGENTS.md": "Run `npm run stir`.",
    "package.json": '{ "scripts": { "stir": "true" } }',
  });
  write(root, "package.json", '{ "scripts": { "stir": "true" ');
  deepEqual([await graded(root, "--hints"), await graded(root, "--since", "HEAD")], [[], []]);
});

Deno.test("a removed plugin's name is not meant by a package's version or a program's setting", async () => {
  const root = repositoryWith({
    ...skillFiles({ "pack-bag": "```sh\nnpm i sieve@8\nDEBUG=sieve:* npm start\n/plugin install sieve@town\n```" }),
    "sieve/.claude-plugin/plugin.json": '{ "name": "sieve" }',
  });
  git(root, "rm", "-rq", "sieve");
  deepEqual((await json(root, "lint", "--since", "HEAD")).problems.map(({ line }) => line), [9]);
});

Deno.test("a project's build output that leaves git is not lost", async () => {
  const root = repositoryWith({ "AGENTS.md": "Look in `cli/built/pages/`.", "cli/built/pages/a.txt": "A." });
  write(root, ".gitignore", "built/\n");
  commit(root);
  git(root, "rm", "-rq", "cli");
  deepEqual(await graded(root, "--since", "HEAD"), []);
});

Deno.test("a path to a skill that has moved into a group is a warning, since an installed copy may be meant", async () => {
  const root = repositoryWith({
    ...skillFiles({ "pack-bag": "Read `skills/fold-shirts/references/sizes.md`.", "fold-shirts": "" }),
    "skills/fold-shirts/references/sizes.md": "Small.",
  });
  Deno.mkdirSync(join(root, "skills/home"));
  git(root, "mv", "skills/fold-shirts", "skills/home/fold-shirts");
  commit(root);
  deepEqual([await graded(root), (await json(root, "lint")).summary.fixable], [["warning dead-link history"], 0]);
});

Deno.test("a source file that git never had is shown if its folder has others like it, and is no error", async () => {
  const root = repositoryWith({
    "CLAUDE.md": "Read `src/pump/valve.ts` and `src/pump/seal.ts` before you start. The user's is `app/main.ts`.\n",
    "src/pump/valve.ts": "",
  });
  const { summary, problems } = await json(root, "lint", "--hints");
  deepEqual([summary.errors, problems.map(({ target, evidence }) => [target, evidence])], [0, [[
    "src/pump/seal.ts",
    "inferred",
  ]]]);
});
