import { Checker } from "../../src/commands/check/checker.ts";
import { ALL_RULES } from "../../src/rules/all_rules.ts";
import { FileCache } from "../../src/system/file_cache.ts";
import { MemorySystem } from "../../src/system/memory.ts";
import { deepEqual, ok } from "../support/assert.ts";
import { repositoryWith } from "../support/git.ts";
import { folderWith, json, write } from "../support/library.ts";

for (const rule of ALL_RULES) {
  Deno.test(`${rule.code} stands in the file of its code, and its example breaks it`, async () => {
    ok(Object.values(await import(`../../src/rules/${rule.code.replaceAll("-", "_")}.ts`)).includes(rule));
    const files = { "skill-composition.yaml": `rules: { ${rule.code}: error }`, ...rule.example };
    const root = rule.exampleBefore ? repositoryWith({ ...files, ...rule.exampleBefore }) : folderWith();
    for (const [path, text] of Object.entries(files)) write(root, path, text);
    for (const path of Object.keys(files)) Deno.chmodSync(`${root}/${path}`, 0o644);
    for (const [path, target] of Object.entries(rule.exampleLinks ?? {})) Deno.symlinkSync(target, `${root}/${path}`);
    const { problems } = await json(root, "lint", ...rule.exampleFlags?.split(" ") ?? []);
    ok(problems.some(({ code }) => code === rule.code), JSON.stringify(problems));
  });
}

Deno.test("a problem has the range of its name, and a fix only where the right text is certain", async () => {
  const system = new MemorySystem("/library", {
    "a/.claude-plugin/plugin.json": '{"name":"a"}',
    "b/.claude-plugin/plugin.json": '{"name":"b"}',
    "a/skills/pack-bag/SKILL.md": "Run /a:wash-up.\nRun /dry-up.",
    "b/skills/wash-up/SKILL.md": "x",
  });
  const options = { root: system.root, discover: true };
  const { outcomes } = await new Checker(new FileCache(system), [{ kind: "target", value: "pack-bag" }], options).run();
  const range = { start: { line: 1, column: 6 }, end: { line: 1, column: 15 } };
  deepEqual(outcomes[0].problems[0].range, range);
  deepEqual(outcomes[0].problems.map(({ fix }) => fix), [{ range, text: "b:wash-up" }, undefined]);
});
