import { toSarif } from "../../src/report/sarif.ts";
import { lineHashesOf } from "../../src/report/line_hashes.ts";
import { deepEqual, equal, match, ok } from "../support/assert.ts";
import { cli, folderWith, json, libraryOf, write } from "../support/library.ts";

const text = async (body, terminal) =>
  (await cli(libraryOf({ "pack-bag": body, "lock-door": "" }), ["pack-bag", "--format", "text"], terminal)).out;

Deno.test("text underlines the name, and shows both sentences for rule 2", async () => {
  equal(
    await text("Run `lock-door`.\n\nNever run `lock-door`."),
    `error[rule-2]: lock-door is both invoked and forbidden
 --> skills/pack-bag/SKILL.md:6:6
  |
6 | Run \`lock-door\`.
  |      ^^^^^^^^^
  |
8 | Never run \`lock-door\`.
  |            ^^^^^^^^^
  = lock-door is both invoked and forbidden. Remove one of the two sentences, or
  | say when the ban holds.

invokes:  lock-door
forbids:  lock-door
composition_fail: 1 finding, 0 warnings in 1 skill.
`,
  );
});

Deno.test("the underline allows for wide characters, and lines fit the terminal", async () => {
  match(await text("清点 😀, run `lost-one`."), /\n {2}\| {15}\^{8}\n/);
  const lines = (await text(`If ${"it rains and ".repeat(10)}it is late, run \`lost-one\`.`, { columns: 60 })).split(
    "\n",
  );
  ok(lines.every((line) => line.length <= 60));
  const at = lines.findIndex((line) => line.includes("^"));
  equal(lines[at - 1].indexOf("lost-one"), lines[at].indexOf("^"));
});

Deno.test("colour is for a terminal that allows it", async () => {
  const isColoured = async (terminal) => (await text("", terminal)).includes("\x1b[");
  deepEqual([
    await isColoured({ isTerminal: true }),
    await isColoured({}),
    await isColoured({ isTerminal: true, allowsColour: false }),
  ], [true, false, false]);
});

const repository = folderWith({
  ".git/HEAD": "",
  "li,b: 1%/a-b/SKILL.md": "Run `lost-one` at 100%\n::error::forged",
  "li,b: 1%/fine/SKILL.md": "Text.",
});
const fromInside = (...args) => cli(`${repository}/li,b: 1%`, ["--root", ".", "--discover", ...args]);

Deno.test("annotations escape by GitHub's rules, with paths from the git root", async () => {
  const { out } = await fromInside("a-b", "--format", "github");
  ok(
    out.startsWith(
      "::error file=li%2Cb%3A 1%25/a-b/SKILL.md,line=1,col=6,endColumn=14,title=rule-1%3A lost-one is not in the catalog::li,b: 1%25/a-b/SKILL.md:1: No skill",
    ),
  );
  ok(out.endsWith("%0ARun `lost-one` at 100%25%0A::error::forged\n"));
  equal(out.split("\n").length, 2);
  equal((await fromInside("fine", "--format", "github")).out, "");
});

Deno.test("SARIF is one log, with or without results", async () => {
  const sarif = async (subject) => JSON.parse((await fromInside(subject, "--format", "sarif")).out);
  const { version, runs: [{ results, tool }] } = await sarif("--all");
  deepEqual([version, tool.driver.rules.map(({ id }) => id), results.length], ["2.1.0", ["rule-1"], 1]);
  ok(tool.driver.rules[0].help.text && results[0].partialFingerprints["problem/v1"]);
  deepEqual(results[0].locations[0].physicalLocation, {
    artifactLocation: { uri: "li%2Cb%3A%201%25/a-b/SKILL.md" },
    region: { startLine: 1, startColumn: 6, endColumn: 14 },
  });
  deepEqual((await sarif("fine")).runs[0].results, []);
  const [blocked] = (await sarif("nobody")).runs;
  deepEqual([blocked.invocations[0].executionSuccessful, blocked.results[0].locations.length], [false, 1]);
});

Deno.test("SARIF doubles braces, and hashes a result's line", async () => {
  const root = libraryOf({ "pack-bag": "Run `lost-one` to fill in {0}." });
  const [result] = JSON.parse((await cli(root, ["--all", "--format", "sarif"])).out).runs[0].results;
  ok(result.message.text.endsWith("in {{0}}."));
  const text = Deno.readTextFileSync(`${root}/skills/pack-bag/SKILL.md`);
  equal(result.partialFingerprints.primaryLocationLineHash, lineHashesOf(text)(6));
});

// The values are those that the tests of github/codeql-action expect.
Deno.test("a line's hash is the one that GitHub's uploader computes", () => {
  const hashes = (text, ...lines) => lines.map(lineHashesOf(text));
  deepEqual(hashes("", 1, 2), ["c129715d7a2bc9a3:1", undefined]);
  for (const end of ["\n", "\r", "\r\n"]) {
    deepEqual(hashes([" a", "b", "  \t\tc", " d"].join(end), 1, 4), ["271789c17abda88f:1", "a23a3dc5e078b07b:1"]);
  }
  deepEqual(hashes("Lorem ipsum dolor sit amet.\n".repeat(10), 6, 7), ["a7f2ff13bc495cf2:6", "a7f2ff1481e87703:1"]);
});

Deno.test("what a baseline holds is counted in text, a notice in annotations and absent from SARIF", async () => {
  const root = libraryOf({ "pack-bag": "Run `lost-one`." });
  write(root, "old.json", JSON.stringify(await json(root, "--all"), null, 2));
  const out = async (format) => (await cli(root, ["--all", "--baseline", "old.json", "--format", format])).out;
  equal(await out("text"), "Checked 1 skill: 0 findings, 0 warnings, 1 baselined.\n");
  match(await out("github"), /^::notice /);
  deepEqual(JSON.parse(await out("sarif")).runs[0].results, []);
});

Deno.test("a linked skill is reported by its real path", async () => {
  const root = folderWith({ ".git/HEAD": "", "skills/INDEX.md": "- a-b", "store/a-b/SKILL.md": "Run `lost-one`." });
  Deno.symlinkSync("../store/a-b", `${root}/skills/a-b`);
  match((await cli(root, ["a-b", "--format", "github"])).out, /^::error file=store\/a-b\/SKILL.md,/);
});

Deno.test("SARIF keeps to GitHub's limit with the errors first, and says what it leaves out", () => {
  const problemAt = (line, severity) => (
    { code: "dead-link", severity, message: "Gone.", path: "a.md", range: { start: { line }, end: { line } } }
  );
  const problems = [
    ...Array.from({ length: 25_001 }, (_, at) => problemAt(at + 1, "warning")),
    problemAt(25_002, "error"),
  ];
  const [{ results, invocations }] = JSON.parse(toSarif(problems, (path) => path, () => "")).runs;
  deepEqual([results.length, results[0].level], [25_000, "error"]);
  match(invocations[0].toolExecutionNotifications[0].message.text, /leaves out 2 warnings/);
});
