// However git is set up, a sound repository passes.
import { join } from "../../src/system/paths.ts";
import { deepEqual, equal, match } from "../support/assert.ts";
import { commit, git, repositoryWith } from "../support/git.ts";
import { cli, folderWith, linted, skill, skillFiles, write } from "../support/library.ts";

const FILES = {
  ...skillFiles({ "pack-bag": "Read [the sizes](sizes.md), then run the `lock-up` skill.", "lock-up": "" }),
  "skills/pack-bag/sizes.md": "Small.",
};

async function passes(root, ...flags) {
  for (const since of [[], ["--since", "HEAD"]]) {
    const { code, out, err } = await cli(root, ["lint", "--strict", ...since, ...flags]);
    deepEqual([code, err], [0, ""], out);
  }
}

function cloneOf(origin, ...flags) {
  const root = folderWith();
  git(root, "clone", "-q", ...flags, flags.includes("--shared") ? origin : `file://${origin}`, ".");
  return root;
}

Deno.test("a split index still tracks an ignored file", async () => {
  const root = repositoryWith(FILES);
  write(root, ".gitignore", "lock-up/\n");
  commit(root);
  git(root, "update-index", "--split-index");
  await passes(root);
});

Deno.test("without core.fileMode, the index says what is executable", async () => {
  const hooks = { hooks: { Stop: [{ hooks: [{ type: "command", command: "./sweep.sh" }] }] } };
  const root = repositoryWith({ ...FILES, ".claude/settings.json": JSON.stringify(hooks), "sweep.sh": "#!/bin/sh\n" });
  git(root, "config", "core.fileMode", "false");
  Deno.chmodSync(join(root, "sweep.sh"), 0o644);
  git(root, "update-index", "--chmod=+x", "sweep.sh");
  await passes(root);
  git(root, "update-index", "--chmod=-x", "sweep.sh");
  equal((await linted(root)).length, 1);
});

Deno.test("without core.symlinks, a path still leads through a link", async () => {
  const origin = repositoryWith({
    ...skillFiles({ "pack-bag": "Read [the map](maps/town.md)." }),
    "shared/town.md": "A map.",
  });
  Deno.symlinkSync("../../shared", join(origin, "skills/pack-bag/maps"));
  commit(origin);
  await passes(cloneOf(origin, "-c", "core.symlinks=false"));
});

Deno.test("with core.ignoreCase, a pattern ignores a folder in other letters", async () => {
  const root = repositoryWith({ ...FILES, ".gitignore": "SCRATCH/\n" });
  write(root, "scratch/try-it/SKILL.md", skill("try-it", "Run the `lost-one` skill."));
  equal((await cli(root, ["lint"])).code, 1);
  git(root, "config", "core.ignoreCase", "true");
  await passes(root);
});

Deno.test("an index without a pack is passed over", async () => {
  const root = cloneOf(repositoryWith(FILES));
  for (const name of ["._pack-1.idx", "._pack-1.pack", "pack-2.idx"]) write(root, `.git/objects/pack/${name}`, "junk");
  await passes(root);
});

Deno.test("objects are borrowed through a chain of clones", async () =>
  await passes(cloneOf(cloneOf(repositoryWith(FILES), "--shared"), "--shared")));

Deno.test("a clone without old files gives no silent pass when an agent is deleted", async () => {
  const origin = repositoryWith({
    ...skillFiles({ "pack-bag": 'Dispatch Task(subagent_type: "night-porter").' }),
    "agents/porter.md": skill("night-porter"),
  });
  git(origin, "rm", "-q", "agents/porter.md");
  commit(origin);
  git(origin, "config", "uploadpack.allowFilter", "true");
  const root = cloneOf(origin, "--filter=blob:none");
  const { code, err } = await cli(root, ["lint", "--since", "HEAD~1"]);
  equal(code, 2);
  match(err, /partial clone/);
  equal((await cli(root, ["lint"])).code, 0);
});

Deno.test("a removed submodule's skills are lost, and where they are not known there is no verdict", async () => {
  const root = repositoryWith(skillFiles({ "pack-bag": "Run `oil-hinges`." }));
  git(root, "submodule", "-q", "add", repositoryWith(skillFiles({ "oil-hinges": "" })), "tools");
  commit(root);
  git(root, "rm", "-q", "tools");
  commit(root);
  equal((await cli(root, ["lint", "--since", "HEAD~1"])).code, 1);
  const clone = cloneOf(root);
  equal((await cli(clone, ["lint", "--since", "HEAD~1"])).code, 2);
  write(clone, "skills/pack-bag/SKILL.md", skill("pack-bag"));
  equal((await cli(clone, ["lint", "--since", "HEAD~1"])).code, 0);
});

Deno.test("a skill that git tracks in an ignored folder can be renamed", async () => {
  const root = repositoryWith(FILES);
  write(root, ".gitignore", "skills/\n");
  match((await cli(root, ["rename", "lock-up", "shut-up"])).out, /rename to skills\/shut-up\/SKILL.md/);
});
