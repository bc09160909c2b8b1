import { join } from "../../src/system/paths.ts";
import { deepEqual, equal, match } from "../support/assert.ts";
import { cli, folderWith, indexOf, json, jsonLines, libraryOf, skill } from "../support/library.ts";

const checking = (body, files, ...flags) =>
  json(libraryOf({ "pack-bag": body, "fold-shirts": "", "lock-door": "" }, files), "pack-bag", ...flags);
const codesOf = ({ warnings = [] }) => warnings.map(({ code, target }) => `${code} ${target}`);

Deno.test("a pass lists each edge once, in order, and nothing else", async () => {
  deepEqual(await checking("Run `lock-door`. Run `fold-shirts`, then `lock-door`."), {
    subject: "skills/pack-bag/SKILL.md",
    verdict: "composition_ok",
    invokes: ["lock-door", "fold-shirts"],
    forbids: [],
    requires: [],
  });
});

Deno.test("rule 1: one finding for each missing target, with its place and sentence", async () => {
  deepEqual((await checking("1. Look. Run `fold-shrits` now.\n2. Run `fold-shrits`.")).findings, [{
    id: "F1",
    rule: 1,
    target: "fold-shrits",
    line: 6,
    column: 15,
    quote: "Run `fold-shrits` now.",
    remedy: "No skill is named fold-shrits. Did you mean fold-shirts?",
  }]);
});

Deno.test("rule 1 covers forbids and requires, in file order", async () => {
  const { findings } = await checking("Never run `old-one`. Require `other-one`.");
  deepEqual(findings.map(({ id, target }) => `${id} ${target}`), ["F1 old-one", "F2 other-one"]);
});

Deno.test("rule 2: a name that is invoked and forbidden, with both sentences", async () => {
  const [finding] = (await checking("Run `lock-door`.\n\nDo not run `lock-door`.")).findings;
  deepEqual([finding.rule, finding.quote], [2, "Run `lock-door`."]);
  deepEqual(finding.conflict, { line: 8, column: 13, quote: "Do not run `lock-door`." });
});

Deno.test("rule 2: a ban for one case is no conflict, and one that only has a label is", async () => {
  const rules = async (ban) => (await checking(`Run \`lock-door\`.\n\n${ban}`)).findings?.map(({ rule }) => rule);
  for (
    const ban of [
      "If someone stays home, do not run `lock-door`.",
      "A short walk outside: do not run `lock-door`.",
      "When someone stays home:\n\n- Do not run `lock-door`.",
      "| Trip | Rule |\n|---|---|\n| Short | Do not run `lock-door`. |",
    ]
  ) equal(await rules(ban), undefined, ban);
  deepEqual(await rules("Important: do not run `lock-door`."), [2]);
});

Deno.test("rule 3: a skill that invokes its folder's or its frontmatter's name", async () => {
  deepEqual((await checking("Invoke `pack-bag`.")).findings.map(({ rule }) => rule), [3]);
  const renamed = { "skills/pack-bag/SKILL.md": skill("bag-packer", "Invoke `bag-packer`.") };
  deepEqual((await checking("", renamed, "--discover")).findings.map(({ rule }) => rule), [3]);
});

for (
  const [cause, files, remedy] of [
    ["on disk and unlisted", { "skills/wash-up/SKILL.md": "x" }, /does not list wash-up/],
    ["listed and not on disk", { "skills/INDEX.md": indexOf(["pack-bag", "wash-up"]) }, /is not on disk/],
    ["a proposal", { ".skill-proposals/wash-up/SKILL.md": "x" }, /still a proposal/],
    ["in a file named skill.md", { "skills/wash-up/skill.md": "x" }, /must be named SKILL\.md/],
    ["in a folder with capitals", { "skills/Wash-Up/SKILL.md": "x" }, /must be named wash-up/],
    ["in a nested folder", { "skills/home/wash-up/SKILL.md": "x" }, /nested folder, skills\/home\/wash-up/],
    ["from outside", {}, /add "external: \[wash-up\]" to skill-composition\.yaml/],
    [
      "renamed",
      { "skills/INDEX.md": indexOf(["pack-bag", "washing-up"]), "skills/washing-up/SKILL.md": "x" },
      /mean washing-up/,
    ],
  ]
) {
  Deno.test(`the remedy names the cause for a skill that is ${cause}`, async () => {
    match((await checking("Run `wash-up`.", files)).findings[0].remedy, remedy);
  });
}

Deno.test("after a rename, every name that is as likely is suggested, the subject's own part first", async () => {
  const root = folderWith({
    "home/pack-bag/SKILL.md": "Run /vm-count, then /test-driven-design.",
    ...Object.fromEntries(
      ["home/vm-list", "home/tdd", "away/fleet-count"].map((folder) => [`${folder}/SKILL.md`, "x"]),
    ),
  });
  const { findings } = await json(root, "pack-bag", "--discover", "--root", ".");
  match(findings[0].remedy, /Did you mean vm-list or fleet-count\?/);
  match(findings[1].remedy, /Did you mean tdd\?/);
});

Deno.test("a file in the subject's own folder is no finding", async () => {
  const files = { "skills/pack-bag/socks/SKILL.md": "x", "skills/pack-bag/scripts/count-socks.sh": "x" };
  equal((await checking("Follow socks/SKILL.md. Run `count-socks`.", files)).verdict, "composition_ok");
});

Deno.test("edges come from the subject's SKILL.md alone", async () => {
  const files = { "skills/pack-bag/README.md": "Run `lost-one`.", "WORKFLOW.md": "Run `lost-two`." };
  deepEqual((await checking("", files)).invokes, []);
});

Deno.test("a dead redirect warns, and fails the run only with --strict", async () => {
  const root = libraryOf({ "pack-bag": "For trunks, use the `pack-trunk` skill instead." });
  deepEqual(codesOf(await json(root, "pack-bag")), ["unknown-mention pack-trunk"]);
  deepEqual([(await cli(root, ["pack-bag"])).code, (await cli(root, ["pack-bag", "--strict"])).code], [0, 1]);
});

Deno.test("--removed needs no evidence, and reports every sentence", async () => {
  const body = "Run `wash`. We liked `wash` a lot.\n\n```markdown\n/wash\n```\n\nThen wash your hands.";
  deepEqual(codesOf(await checking(body)), []);
  const verdict = await checking(body, {}, "--removed", "wash");
  match(verdict.findings[0].remedy, /wash was removed/);
  deepEqual(verdict.warnings.map(({ line }) => line), [6, 9]);
});

Deno.test("--explain gives each reference its edges or its reason, with a confidence and its cues", async () => {
  const { mentions } = await checking("Run `lock-door`. See `fold-shirts`.", {}, "--explain");
  deepEqual(mentions.map(({ confidence: _, cues: __, ...rest }) => rest), [
    { name: "lock-door", line: 6, column: 6, quote: "Run `lock-door`.", edges: ["invokes"] },
    { name: "fold-shirts", line: 6, column: 23, quote: "See `fold-shirts`.", reason: "see-also" },
  ]);
  deepEqual(
    mentions.map(({ confidence, cues }) => [confidence > 0.5 && confidence <= 1, /"(run|see)"/.exec(cues.join())[1]]),
    [[true, "run"], [true, "see"]],
  );
});

Deno.test("a very long sentence is quoted around the name", async () => {
  const [{ quote }] =
    (await checking(`If ${"it rains and ".repeat(200)}it is late, run \`lost-one\`${" and go on".repeat(200)}.`))
      .findings;
  equal(quote.length <= 320 && quote.includes("`lost-one`"), true);
});

Deno.test("--all covers skills, proposals and listed names, by path, with the highest exit code", async () => {
  const root = libraryOf({ "b-b": "Run `lost-one`.", "c-c": "", "a-a": "" }, {
    ".skill-proposals/z-z/SKILL.md": "Text.",
  });
  equal((await cli(root, ["--all"])).code, 1);
  Deno.removeSync(join(root, "skills/a-a/SKILL.md"));
  deepEqual((await jsonLines(root, "--all")).map(({ subject, verdict }) => `${subject} ${verdict}`), [
    ".skill-proposals/z-z/SKILL.md composition_ok",
    "skills/a-a/SKILL.md blocked",
    "skills/b-b/SKILL.md composition_fail",
    "skills/c-c/SKILL.md composition_ok",
  ]);
  const { code, out } = await cli(root, ["--all"]);
  deepEqual([code, out.match(/^---$/gm).length], [2, 4]);
});
