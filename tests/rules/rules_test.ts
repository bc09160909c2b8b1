import { Checker } from "../../src/commands/check/checker.ts";
import { NUMBERED_RULES, WARNING_RULES } from "../../src/rules/document_rules.ts";
import { CHAIN_RULES, GRAPH_RULES } from "../../src/rules/library_rules.ts";
import { FileCache } from "../../src/system/file_cache.ts";
import { MemorySystem } from "../../src/system/memory.ts";
import { deepEqual, ok } from "../support/assert.ts";

Deno.test("each rule stands in the file of its code", async () => {
  for (const rule of [...NUMBERED_RULES, ...WARNING_RULES, ...GRAPH_RULES, ...CHAIN_RULES]) {
    ok(Object.values(await import(`../../src/rules/${rule.code.replaceAll("-", "_")}.ts`)).includes(rule), rule.code);
  }
});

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
