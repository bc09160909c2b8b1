import { deepEqual, match } from "../support/assert.ts";
import { commit, repositoryWith } from "../support/git.ts";
import { cli, folderWith, json, skill, skillFiles, whyBlocked, write } from "../support/library.ts";

const CALL = "Run the `lost-one` skill.";
const placed = async (root, ...args) =>
  (await json(root, "lint", ...args)).problems.map(({ severity, code, path }) => `${severity} ${code} ${path}`);
const plugin = (name, more = {}) => ({
  [`plugins/${name}/.claude-plugin/plugin.json`]: JSON.stringify({ name, ...more }),
});

Deno.test("lint of a skill, a folder or a file reports on that alone, with the whole repository as context", async () => {
  const root = repositoryWith({
    ...skillFiles({ "pack-bag": `${CALL}\n\nRun the \`load-van\` skill. See [it](notes.md).`, "load-van": CALL }),
    "skills/pack-bag/notes.md": "Open [the list](../load-van/list.md).",
  });
  const ofSkill = await placed(root, "skills/pack-bag");
  deepEqual(ofSkill.map((each) => each.replace(/^\w+ /, "")), [
    "missing-target skills/pack-bag/SKILL.md",
    "dead-link skills/pack-bag/notes.md",
  ]);
  deepEqual(ofSkill, (await placed(root)).filter((each) => each.includes("pack-bag")));
  for (const operand of ["pack-bag", "./skills/pack-bag/", "skills\\pack-bag", `${root}/skills/pack-bag`]) {
    deepEqual(await placed(root, operand), ofSkill, operand);
  }
  deepEqual(await placed(`${root}/skills/pack-bag`, "."), ofSkill);
  deepEqual(await placed(root, "skills/pack-bag/notes.md"), ofSkill.slice(1));
  deepEqual(await placed(root, "pack-bag", "load-van"), await placed(root));
  deepEqual(await placed(root, "."), await placed(root));
  deepEqual((await json(root, "lint", "pack-bag")).summary.files, 2);
});

Deno.test("lint of a skill includes the manifests that load it, and no other plugin's", async () => {
  const root = folderWith({
    ...plugin("kit", { version: 3 }),
    ...plugin("van", { version: 3 }),
    ...skillFiles({ "pack-bag": "" }, "plugins/kit/skills"),
    ...skillFiles({ "load-van": "" }, "plugins/van/skills"),
  });
  deepEqual(await placed(root, "kit:pack-bag"), ["error invalid-manifest plugins/kit/.claude-plugin/plugin.json"]);
});

for (const folder of [".skill-proposals", "drafts", "archive", "tests/fixtures", "ignored", "excluded"]) {
  Deno.test(`a draft in ${folder} is judged as if it stood among the skills`, async () => {
    const body = "Read [the sizes](references/sizes.md), and [how to load](../load-van/SKILL.md).\n";
    const text = `---\nname: pack-bag\n---\n\n${body}`;
    const files = {
      ...skillFiles({ "load-van": "" }, ".agents/skills"),
      ".gitignore": "ignored/\n",
      "skill-composition.yaml": "exclude: [excluded]\n",
    };
    const among = await placed(folderWith({ ...files, ".agents/skills/pack-bag/SKILL.md": text }));
    deepEqual(among.map((each) => each.split(" ", 2).join(" ")), ["error not-loaded", "error dead-link"]);
    deepEqual(
      await placed(folderWith({ ...files, [`${folder}/pack-bag/SKILL.md`]: text }), `${folder}/pack-bag`),
      among.map((each) => each.replace(".agents/skills", folder)),
    );
  });
}

Deno.test("an operand that stands for nothing is refused, and one with nothing to lint is told of", async () => {
  const root = folderWith({ ...skillFiles({ "pack-bag": "" }), "CHANGELOG.md": CALL });
  match(await whyBlocked(root, "lint", "pack-bog"), /No skill is named pack-bog\. Did you mean pack-bag/);
  match(await whyBlocked(root, "lint", "skills/gone"), /skills\/gone does not exist/);
  match(await whyBlocked(root, "lint", "--root", root, folderWith()), /is outside the root/);
  match((await cli(root, ["lint", "CHANGELOG.md"])).err, /CHANGELOG\.md has nothing to lint/);
});

Deno.test("lint of a skill with --since gives its new problems, and calls no entry of a baseline stale", async () => {
  const root = repositoryWith(skillFiles({ "pack-bag": CALL, "load-van": CALL }));
  write(root, "known.json", (await cli(root, ["lint", "--format", "json"])).out);
  commit(root);
  deepEqual(
    (await json(root, "lint", "pack-bag", "--baseline", "known.json")).summary.stale_baseline_entries,
    undefined,
  );
  for (const name of ["pack-bag", "load-van"]) {
    write(root, `skills/${name}/SKILL.md`, skill(name, `${CALL}\n\nSee [it](references/gone.md).`));
  }
  deepEqual(await placed(root, "pack-bag", "--since", "HEAD"), ["error dead-link skills/pack-bag/SKILL.md"]);
});
