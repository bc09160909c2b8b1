import { deepEqual } from "../support/assert.ts";
import { commit, git, repositoryWith } from "../support/git.ts";
import { cli, folderWith, json, skill, skillFiles, write } from "../support/library.ts";

const PACK = "skills/pack-bag/SKILL.md";
const [CALL, CONFIG] = ["Run the `lost-one` skill.", "skill-composition.yaml"];
const graded = async (root, ...flags) =>
  (await json(root, "lint", ...flags)).problems.map(({ severity, code }) => `${severity} ${code}`);

Deno.test("a line that has a lost name in passing and a lost link to it is one error", async () => {
  const root = repositoryWith(skillFiles({ "pack-bag": "", "fold-shirts": "" }));
  git(root, "rm", "-rq", "skills/fold-shirts");
  write(root, PACK, skill("pack-bag", "The wording resembles [the old one](../fold-shirts/SKILL.md)."));
  deepEqual(await graded(root, "--since", "HEAD"), ["error removed-skill"]);
});

Deno.test("a mention of a missing skill that becomes a call is new", async () => {
  const root = repositoryWith(skillFiles({ "pack-bag": "For cakes, use the `whisk-batter` skill instead." }));
  write(root, PACK, skill("pack-bag", "Run the `whisk-batter` skill."));
  deepEqual(await graded(root, "--since", "HEAD"), ["error missing-target"]);
});

Deno.test("a dead link in a file that is named as a template is only a warning", async () => {
  const gradedIn = (name) =>
    graded(
      folderWith({
        [PACK]: skill("pack-bag"),
        [`skills/pack-bag/${name}`]: "Follow [the sizes](Sizes.md).",
        "skills/pack-bag/sizes.md": "Small.",
      }),
    );
  deepEqual([await gradedIn("plan.md"), await gradedIn("plan-template.md")], [["error dead-link"], [
    "warning dead-link",
  ]]);
});

Deno.test("a file that leaves git and is ignored from then on is taken to be built", async () => {
  const root = repositoryWith({
    ...skillFiles({ "pack-bag": "Read [the sizes](sizes.json)." }),
    "skills/pack-bag/sizes.json": "{}",
  });
  git(root, "rm", "-q", "skills/pack-bag/sizes.json");
  deepEqual(await graded(root, "--since", "HEAD"), ["error dead-link"]);
  write(root, ".gitignore", "sizes.json\n");
  deepEqual(await graded(root, "--since", "HEAD"), []);
});

const weighed = async (files, ...flags) =>
  (await json(folderWith(files), "lint", ...flags)).problems.map(({ severity, evidence }) => `${severity} ${evidence}`);
const saying = (body, more = {}) => ({ ...skillFiles({ "pack-bag": body, "trip-fold-shirts": "" }), ...more });

for (
  const [body, expected] of [
    ["Run the `lost-one` skill.", "error stated"],
    ["Run `trip-fold-shrits`.", "error near"],
    ["Run `fold-shirts`.", "error near"],
    ["Run `lost-one`.", "warning inferred"],
    ["For cakes, use the `lost-one` skill instead.", "warning stated"],
    ["Invoke `pack-bag`.", "hint inferred"],
  ]
) {
  Deno.test(`${body} is graded ${expected}`, async () => deepEqual(await weighed(saying(body), "--hints"), [expected]));
}

Deno.test("a hint is listed only on request, fails no run, and can be raised", async () => {
  const files = saying("Invoke `pack-bag`.");
  deepEqual([await weighed(files), (await cli(folderWith(files), ["lint", "--hints", "--strict"])).code], [[], 0]);
  deepEqual(await weighed({ ...files, [CONFIG]: "rules: { self-call: error }" }), ["error inferred"]);
  deepEqual(await weighed(saying(CALL, { [CONFIG]: "rules: { missing-target: hint }" }), "--hints"), ["hint stated"]);
});

Deno.test("each format has a level for a hint", async () => {
  const root = folderWith(saying("Invoke `pack-bag`."));
  const marks = {
    text: "hint[self-call]",
    github: "::notice ",
    sarif: '"note"',
    gitlab: '"info"',
    markdown: "### Hint",
  };
  for (const [format, mark] of Object.entries(marks)) {
    deepEqual([format, (await cli(root, ["lint", "--hints", "--format", format])).out.includes(mark)], [format, true]);
  }
});

Deno.test("an index closes the catalog, so each finding of check is an error", async () => {
  const files = saying("Run `lost-one`.\n\nInvoke `pack-bag`.", {
    "skills/INDEX.md": "- pack-bag\n- trip-fold-shirts\n",
  });
  deepEqual(await weighed(files), ["error stated", "error stated"]);
});

Deno.test("a manual has warnings at most, whatever the configuration says, and a working note only hints", async () => {
  const files = { "README.md": CALL, "notes/step-12.md": CALL };
  deepEqual(await weighed(saying("", files), "--hints"), ["warning stated", "hint stated"]);
  deepEqual(await weighed(saying("", { "README.md": CALL, [CONFIG]: "rules: { missing-target: error }" })), [
    "warning stated",
  ]);
});

Deno.test("a sample that names what was renamed has a warning and no fix", async () => {
  const root = repositoryWith({
    ...skillFiles({ "fold-shirts": "Fold them." }),
    "tests/fixtures/day/SKILL.md": "Run the `fold-shirts` skill.",
  });
  git(root, "mv", "skills/fold-shirts", "skills/roll-shirts");
  write(root, "skills/roll-shirts/SKILL.md", skill("roll-shirts", "Fold them."));
  const { problems } = await json(root, "lint", "--since", "HEAD");
  deepEqual(problems.map(({ severity, fix }) => [severity, fix]), [["warning", undefined]]);
});

Deno.test("a permission for a skill that is gone is a warning", async () => {
  const root = repositoryWith({
    ...saying(""),
    ".claude/settings.json": '{ "permissions": { "allow": ["Skill(trip-fold-shirts)"] } }',
  });
  git(root, "rm", "-rq", "skills/trip-fold-shirts");
  commit(root);
  deepEqual(await graded(root), ["warning removed-skill"]);
});

Deno.test("a line that the change wrote about what it removed is a warning", async () => {
  const root = repositoryWith(saying(""));
  git(root, "rm", "-rq", "skills/trip-fold-shirts");
  write(root, PACK, skill("pack-bag", "The wording resembles `trip-fold-shirts`."));
  deepEqual(await graded(root, "--since", "HEAD"), ["warning removed-skill"]);
});
