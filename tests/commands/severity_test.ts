import { deepEqual } from "../support/assert.ts";
import { git, repositoryWith } from "../support/git.ts";
import { folderWith, json, skill, skillFiles, write } from "../support/library.ts";

const PACK = "skills/pack-bag/SKILL.md";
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
