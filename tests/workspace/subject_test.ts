import { win32 } from "node:path";
import { isWithin, join, portablePath } from "../../src/system/paths.ts";
import { deepEqual, equal, match } from "../support/assert.ts";
import { folderWith, json, libraryOf, whyBlocked } from "../support/library.ts";

const PROPOSAL = ".skill-proposals/new-one/SKILL.md";
const FIXTURE = "skills/lifecycle-build/fixtures/deep/bad-one/SKILL.md";
const root = libraryOf({ "pack-bag": "", "left-blank": "", "not-text": "" }, {
  [PROPOSAL]: "Text.",
  [FIXTURE]: "Text.",
  "skills/unlisted/SKILL.md": "Text.",
  "skills/left-blank/SKILL.md": " \n",
  "skills/not-text/SKILL.md": new Uint8Array([137, 80, 78, 71, 0, 0, 0, 13, 1]),
  "docs/SKILL.md": "Text.",
  ".skill-proposals/lower/skill.md": "Text.",
});
const outside = folderWith({ "SKILL.md": "Text." });
Deno.symlinkSync(outside, join(root, ".skill-proposals/linked"));

Deno.test("a subject is a name or a path, and its place decides its kind", async () => {
  const subjectOf = async (cwd, ...args) => (await json(cwd, ...args)).subject;
  const target = "skills/pack-bag/SKILL.md";
  for (
    const input of [
      "pack-bag",
      target,
      "skills/pack-bag",
      "./skills/pack-bag/",
      join(root, target),
      "skills\\pack-bag\\SKILL.md",
    ]
  ) {
    equal(await subjectOf(root, input), target, input);
  }
  equal(await subjectOf(root, "--target", "pack-bag"), target);
  equal(await subjectOf(root, "--proposal-path", PROPOSAL), PROPOSAL);
  equal(await subjectOf(root, "--fixture-path", FIXTURE), FIXTURE);
  equal(await subjectOf(join(root, "skills/pack-bag"), "."), target);
  equal(await subjectOf(join(root, "docs"), PROPOSAL), PROPOSAL);
  equal(await subjectOf(outside, join(root, PROPOSAL)), PROPOSAL);
  equal(await subjectOf(outside, "--root", root, FIXTURE), FIXTURE);
});

Deno.test("the root may be named through a link", async () => {
  const alias = join(folderWith(), "alias");
  Deno.symlinkSync(root, alias);
  equal((await json(outside, "--root", alias, join(root, PROPOSAL))).subject, PROPOSAL);
});

Deno.test("no input is blocked, with a pointer to the help and no subject", async () => {
  const verdict = await json(root);
  deepEqual(Object.keys(verdict), ["verdict", "missing"]);
  match(verdict.missing.join(" "), /--help/);
});

for (
  const [what, args, message] of [
    ["an empty input", ["--target", ""], /empty/],
    ["two inputs", ["pack-bag", "--proposal-path", PROPOSAL], /2 subjects/],
    ["a subject beside --all", ["pack-bag", "--all"], /2 subjects/],
    ["a repeated flag", ["--target", "a", "--target", "b"], /2 subjects/],
    ["a path outside the root", ["--root", root, join(outside, "SKILL.md")], /outside the root/],
    ["a path that leaves by ..", ["--root", root, ".skill-proposals/../../x/SKILL.md"], /outside the root/],
    ["a link that leaves the root", [".skill-proposals/linked"], /through a symbolic link/],
    ["a proposal in the wrong place", ["--proposal-path", FIXTURE], /is not a proposal/],
    ["a fixture in the wrong place", ["--fixture-path", PROPOSAL], /is not a fixture/],
    ["a skill in no permitted place", ["docs/SKILL.md"], /--discover/],
    ["another kind of file", ["skills/INDEX.md"], /is not a SKILL\.md/],
    ["a folder of skills", ["./skills"], /Pass --all/],
    ["a mistyped command", ["chekc", "--all"], /the command check/],
    ["an unknown target", ["pack-bga"], /Did you mean pack-bag\?/],
    ["an unlisted target", ["unlisted"], /does not list unlisted/],
    ["a missing subject", [".skill-proposals/none/SKILL.md"], /does not exist/],
    ["a subject in lower case", [".skill-proposals/lower"], /must be named SKILL\.md/],
    ["an empty subject", ["left-blank"], /is empty/],
    ["a binary subject", ["not-text"], /not text/],
    ["a root that is no folder", ["pack-bag", "--root", "nowhere"], /is not a folder/],
  ]
) {
  Deno.test(`${what} is blocked`, async () => match(await whyBlocked(root, ...args), message));
}

Deno.test("an index that is missing, unreadable or lists nothing is blocked", async () => {
  const why = (files) => whyBlocked(folderWith({ "skills/a-b/SKILL.md": "Text.", ...files }), "a-b", "--root", ".");
  match(await why({}), /no skills\/INDEX\.md.*--discover/);
  match(await why({ "skills/INDEX.md/x": "" }), /is a folder/);
  match(await why({ "skills/INDEX.md": "# Skills\n\nNone yet." }), /lists no skill/);
});

Deno.test("Windows paths come out with forward slashes, and another drive is outside", () => {
  equal(portablePath("C:\\repo", "c:\\repo\\skills\\a\\SKILL.md", win32), "skills/a/SKILL.md");
  deepEqual(
    ["C:\\repo\\a", "C:\\repo2", "D:\\repo\\a", "C:\\repo\\..a"].map((path) => isWithin("C:\\repo", path, win32)),
    [true, false, false, true],
  );
});
