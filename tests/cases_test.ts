import { deepEqual, ok } from "./support/assert.ts";
import { folderOfCase } from "./support/cases.ts";
import { cli, json } from "./support/library.ts";

const bare = (name) => name.split(":").at(-1);

const cases = [...Deno.readDirSync("fixtures/cases")]
  .flatMap(({ name }) => JSON.parse(Deno.readTextFileSync(`fixtures/cases/${name}`)));

// Kinds of fault from public bug reports and hosts' documentation, in invented words.
for (const each of cases) {
  const { kind, args, lint_args = [], expect } = each;
  Deno.test([kind, ...lint_args].join(" "), async () => {
    const root = folderOfCase(each);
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
