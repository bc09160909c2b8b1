import { join } from "../../src/system/paths.ts";
import { indexEntries } from "../../src/workspace/catalog/index_entries.ts";
import { deepEqual, equal, match } from "../support/assert.ts";
import { folderWith, json, jsonLines, skill, whyBlocked } from "../support/library.ts";

Deno.test("an index lists a name as an entry", () => {
  const entries = [
    "- [a-b](a-b/SKILL.md) — text",
    "* **a-b** text",
    "+ `a-b` text",
    "1. a-b: text",
    "- a-b - text",
    "- a-b",
    "- [x] `/a-b`",
    "## a-b",
    "| Skill | Use |\n|---|---|\n| a-b | text |",
    "skill | use\n---|---\n`a-b` | text",
    "- [The first](./a-b/)",
    "| 1 | [First](../skills/a-b/SKILL.md#top) |",
    "Begin with [this](a-b/SKILL.md).",
    "- [First][1]\n\n[1]: a-b/SKILL.md",
  ];
  for (const entry of entries) deepEqual([...indexEntries(entry).names.keys()], ["a-b"], entry);
});

Deno.test("a name in a description, a comment or a fence is not listed", () => {
  const index = [
    "- [a-b](a-b/SKILL.md) — like `c-d` and [e-f](e-f/SKILL.md)",
    "- `g-h`: see [e-f](e-f/SKILL.md) <!-- - c-d",
    "- c-d -->",
    "```",
    "- [c-d](c-d/SKILL.md)",
    "```",
    "- plain words are prose",
  ];
  deepEqual([...indexEntries(index.join("\n")).names], [["a-b", 1], ["g-h", 2]]);
});

const root = folderWith({
  ".git/hooks/x/SKILL.md": "Text.",
  "node_modules/x/SKILL.md": "Text.",
  ".skill-proposals/draft/SKILL.md": "Run `deep-one`, `by-alias`, `linked-in` and /greet.",
  "SKILL.md": skill("top-level"),
  ".claude/skills/twin/SKILL.md": "Text.",
  ".claude/commands/greet.md": "Text.",
  "a/b/deep-one/SKILL.md": skill("by-alias"),
  "kit/.claude-plugin/plugin.json": '{"name": "kit"}',
  "kit/skills/twin/SKILL.md": "Run kit:in-kit, then old:in-kit.",
  "kit/skills/in-kit/SKILL.md": "Run kit:deep-one. Run any:deep-one.",
});
Deno.symlinkSync(folderWith({ "SKILL.md": "Text." }), join(root, "a/linked-in"));
Deno.symlinkSync(join(root, "a/b/deep-one"), join(root, ".claude/skills/deep-one"));
Deno.symlinkSync(root, join(root, "a/loop"));
const discovering = (...args) => json(root, "--discover", ...args);

Deno.test("discovery finds each skill once, in hidden, nested and linked folders", async () => {
  const verdicts = await jsonLines(root, "--discover", "--all");
  deepEqual(verdicts.map(({ subject }) => subject), [
    ".claude/skills/twin/SKILL.md",
    ".skill-proposals/draft/SKILL.md",
    "SKILL.md",
    "a/b/deep-one/SKILL.md",
    "a/linked-in/SKILL.md",
    "kit/skills/in-kit/SKILL.md",
    "kit/skills/twin/SKILL.md",
  ]);
  equal(verdicts.every(({ catalog }) => catalog === "discovered"), true);
});

Deno.test("a skill answers to its frontmatter name, and a command is a target but no subject", async () => {
  const { verdict, invokes } = await discovering(".skill-proposals/draft");
  deepEqual([verdict, invokes], ["composition_ok", ["deep-one", "linked-in", "greet"]]);
  equal((await discovering("top-level")).subject, "SKILL.md");
  match(await whyBlocked(root, "--discover", "greet"), /is the command/);
});

Deno.test("a name in several folders is blocked, with the paths to choose from", async () => {
  match(
    await whyBlocked(root, "--discover", "twin"),
    /\.claude\/skills\/twin\/SKILL\.md, kit\/skills\/twin\/SKILL\.md/,
  );
  equal((await discovering("kit:twin")).subject, "kit/skills/twin/SKILL.md");
});

Deno.test("a known plugin must hold the skill; an unknown one resolves, and warns if another plugin does", async () => {
  const wrong = await discovering("kit/skills/twin");
  deepEqual([wrong.verdict, wrong.invokes, wrong.warnings.map(({ code }) => code)], ["composition_ok", ["in-kit"], [
    "wrong-prefix",
  ]]);
  const { findings, warnings } = await discovering("in-kit");
  deepEqual([findings.map(({ target }) => target), warnings], [["kit:deep-one"], undefined]);
  match(findings[0].remedy, /The plugin kit has no skill named deep-one/);
});
