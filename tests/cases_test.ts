import { join } from "../src/system/paths.ts";
import { deepEqual, ok } from "./support/assert.ts";
import { git } from "./support/git.ts";
import { cli, encodeUtf16, folderWith, json, write } from "./support/library.ts";

const bare = (name) => name.split(":").at(-1);

const cases = [...Deno.readDirSync("fixtures/cases")]
  .flatMap(({ name }) => JSON.parse(Deno.readTextFileSync(`fixtures/cases/${name}`)));

// Kinds of fault from public bug reports and hosts' documentation, in invented words.
/** Commits each earlier state, which is the last one with some files changed or left out, and then the last. */
function withHistory(files, history) {
  const root = folderWith();
  git(root, "init", "-q");
  for (const earlier of [...history, {}]) {
    for (const { name } of Deno.readDirSync(root)) {
      if (name !== ".git") Deno.removeSync(join(root, name), { recursive: true });
    }
    for (const [path, text] of Object.entries({ ...files, ...earlier })) if (text !== null) write(root, path, text);
    git(root, "add", "-A");
    git(root, "commit", "-qm", "Tidy the yard");
  }
  return root;
}

// Kinds of fault from public bug reports and hosts' documentation, in invented words.
for (
  const { kind, files, history, encodings = {}, symlinks = {}, not_executable = [], args, lint_args = [], expect }
    of cases
) {
  Deno.test([kind, ...lint_args].join(" "), async () => {
    const root = history ? withHistory(files, history) : folderWith(files);
    for (const path of Object.keys(encodings)) write(root, path, encodeUtf16(`\ufeff${files[path]}`));
    for (const [path, target] of Object.entries(symlinks)) Deno.symlinkSync(target, join(root, path));
    for (const path of not_executable) Deno.chmodSync(join(root, path), 0o644);
    const { lint = [], lint_quiet: spared = [], lint_exit, patch = [], ...ofCheck } = expect;
    if (lint_exit !== undefined) deepEqual((await cli(root, ["lint", ...lint_args])).code, lint_exit);
    const { problems } = lint.length + spared.length > 0 ? await json(root, "lint", ...lint_args) : {};
    for (const [path, text] of lint) {
      ok(
        problems.some((each) => each.path === path && `${each.code} ${each.target} ${each.message}`.includes(text)),
        text,
      );
    }
    for (const text of spared) ok(!problems.some(({ target }) => target?.includes(text)), text);
    for (const text of patch) {
      ok((await cli(root, ["lint", ...lint_args, "--format", "patch"])).out.includes(text), text);
    }
    if (!args) return;
    const { verdict, invokes, forbids, requires, findings = [], warnings = [] } = await json(root, "check", ...args);
    const found = {
      verdict,
      invokes: invokes.map(bare),
      forbids: forbids.map(bare),
      requires: requires.map(bare),
      findings: findings.map(({ rule, target }) => [rule, bare(target)]),
    };
    const { reported = [], not_failed = [], quiet = [], audit = [], ...exact } = ofCheck;
    for (const key of Object.keys(exact)) deepEqual([found[key]].flat().sort(), [exact[key]].flat().sort(), key);
    for (const name of reported) ok([...findings, ...warnings].some(({ target }) => bare(target) === name), name);
    for (const name of not_failed) ok(!findings.some(({ target }) => bare(target) === name), name);
    for (const name of quiet) ok(![...findings, ...warnings].some(({ target }) => bare(target) === name), name);
    for (const code of audit) ok((await json(root, "audit")).problems.some((problem) => problem.code === code), code);
  });
}
