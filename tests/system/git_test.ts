// `lint --since` on repositories as people have them, each made by real git.
import { DISK } from "../../src/system/disk.ts";
import { GitFolder } from "../../src/system/git/git_folder.ts";
import { trackedPaths } from "../../src/system/git/index_file.ts";
import { Repository } from "../../src/system/git/repository.ts";
import { join } from "../../src/system/paths.ts";
import { deepEqual, equal, match } from "../support/assert.ts";
import { commit, git, repositoryWith } from "../support/git.ts";
import { cli, folderWith, json, linted, skill, skillFiles, whyBlocked, write } from "../support/library.ts";

const FILES = skillFiles({ "pack-bag": "Run `fold-shirts`.", "fold-shirts": "" });
const BROKEN = ["removed-skill skills/pack-bag/SKILL.md:6 fold-shirts"];
const breakIn = (root) => git(root, "rm", "-rq", "skills/fold-shirts");
const looseFile = (root, id) => join(root, ".git/objects", id.slice(0, 2), id.slice(2));

function cloneOf(origin, ...flags) {
  const clone = folderWith();
  git(clone, "clone", "-q", ...flags, origin, ".");
  return clone;
}

Deno.test("FETCH_HEAD, an upstream and a range name a base", async () => {
  const root = cloneOf(repositoryWith(FILES));
  git(root, "checkout", "-qb", "topic", "--track", "origin/main");
  git(root, "fetch", "-q", "origin", "main");
  breakIn(root);
  commit(root);
  for (
    const revision of ["FETCH_HEAD", "@{u}", "topic@{upstream}", "origin", "main...", "main..", "main...HEAD", "@~"]
  ) {
    deepEqual(await linted(root, "--since", revision), BROKEN, revision);
  }
  git(root, "checkout", "-qb", "alone");
  match(await whyBlocked(root, "lint", "--since", "@{u}"), /alone has no upstream/);
});

Deno.test("before the first commit, everything is new", async () => {
  const root = folderWith(skillFiles({ "pack-bag": "Run `lost-one`." }, "kit/skills"));
  git(root, "init", "-q");
  const expected = ["missing-target skills/pack-bag/SKILL.md:6 lost-one"];
  deepEqual(await linted(root, "--since", "HEAD", "--root", "kit"), expected);
  commit(root);
  deepEqual(await linted(root, "--since", "HEAD~1", "--root", "kit"), expected);
});

Deno.test("a backslash in a file's name, and borrowed objects, stop nothing", async () => {
  const root = cloneOf(repositoryWith({ ...FILES, "notes\\old.md": "Text." }), "--shared");
  breakIn(root);
  deepEqual(await linted(root, "--since", "HEAD"), BROKEN);
});

Deno.test("a tracked file counts though a rule ignores it, and one that info/exclude names does not", async () => {
  const root = repositoryWith(FILES);
  write(root, ".gitignore", "skills/\n");
  write(root, ".git/info/exclude", "scratch/\n");
  for (const path of ["scratch/try/SKILL.md", "skills/draft/SKILL.md"]) write(root, path, "Run `lost-one`.");
  deepEqual([await linted(root), await linted(root, "--since", "HEAD")], [[], []]);
  commit(root);
  breakIn(root);
  deepEqual(await linted(root, "--since", "HEAD"), BROKEN);
});

for (const flags of [["--no-cone"], ["--cone"], ["--cone", "--sparse-index"]]) {
  Deno.test(`what a sparse checkout leaves out is still there, with ${flags.join(" ")}`, async () => {
    const root = repositoryWith({ ...FILES, ...skillFiles({ "go-home": "Run `pack-bag`." }, "far/skills") });
    git(root, "sparse-checkout", "set", ...flags, "skills/pack-bag");
    equal(DISK.stat(join(root, "skills/fold-shirts")), undefined);
    deepEqual([await linted(root), await linted(root, "--since", "HEAD")], [[], []]);
    Deno.removeSync(join(root, "skills/pack-bag"), { recursive: true });
    deepEqual(await linted(root, "--since", "HEAD"), ["removed-skill far/skills/go-home/SKILL.md:6 pack-bag"]);
  });
}

Deno.test("a submodule's old commit is compared where it is at hand, and told of where it is not", async () => {
  const root = repositoryWith(skillFiles({ "pack-bag": "Run `fold-shirts`." }));
  git(root, "submodule", "add", "-q", repositoryWith(skillFiles({ "fold-shirts": "", other: "" })), "vendor");
  commit(root);
  breakIn(join(root, "vendor"));
  commit(join(root, "vendor"));
  commit(root);
  deepEqual(await linted(root, "--since", "HEAD~1"), BROKEN);
  const clone = cloneOf(root);
  match((await cli(clone, ["lint", "--since", "HEAD~1"])).err, /the submodule vendor is not compared/);
  equal((await cli(clone, ["lint", "--since", "HEAD"])).err, "");
});

Deno.test("a missing object that is not needed stops nothing", async () => {
  const root = repositoryWith({ ...FILES, "data/big.json": "[1]", "docs/old.md": "Old." });
  for (const path of ["data/big.json", "docs/old.md"]) {
    Deno.removeSync(looseFile(root, git(root, "rev-parse", `HEAD:${path}`)));
  }
  for (const path of ["data", "docs", "skills/fold-shirts"]) Deno.removeSync(join(root, path), { recursive: true });
  write(root, "docs/new.md", "New.");
  deepEqual(await linted(root, "--since", "HEAD"), BROKEN);
});

Deno.test("a damaged object, pack, index of a pack or ref is named by its path", async () => {
  const overwrite = (path, content) => (Deno.removeSync(path), Deno.writeFileSync(path, content));
  const packFile = (root, extension) =>
    join(
      root,
      ".git/objects/pack",
      DISK.readFolder(join(root, ".git/objects/pack")).find(({ name }) => name.endsWith(extension)).name,
    );
  for (
    const [isPacked, pathIn] of [
      [false, (root) => looseFile(root, git(root, "rev-parse", "HEAD:skills"))],
      [false, (root) => join(root, ".git/refs/heads/main")],
      [true, (root) => packFile(root, ".pack")],
      [true, (root) => packFile(root, ".idx")],
    ]
  ) {
    const root = repositoryWith(FILES);
    if (isPacked) git(root, "gc", "-q");
    const path = pathIn(root);
    overwrite(path, new Uint8Array(Deno.statSync(path).size).fill(120));
    equal((await whyBlocked(root, "lint", "--since", "HEAD")).split(" is damaged")[0], path);
    equal((await json(root, "lint")).summary.errors, 0);
  }
});

Deno.test("a git folder that cannot be read is named, with the cause", async () => {
  const root = repositoryWith(FILES);
  Deno.removeSync(join(root, ".git/HEAD"));
  Deno.symlinkSync("HEAD", join(root, ".git/HEAD"));
  match(await whyBlocked(root, "lint", "--since", "HEAD"), /\.git\/HEAD cannot be read: it is a loop/);
});

for (const setting of ["repack.useDeltaBaseOffset=true", "repack.useDeltaBaseOffset=false"]) {
  Deno.test(`every object of a pack is read as git reads it, with ${setting}`, () => {
    const lines = Array.from({ length: 9000 }, (_, at) => `Line ${at * 7919 % 10007} of the list.`);
    const root = repositoryWith({ "list.md": lines.join("\n") });
    for (let round = 0; round < 6; round++) {
      write(root, "list.md", lines.with(round * 1500, `Changed in round ${round}.`).slice(round).join("\n"));
      commit(root);
    }
    git(root, "-c", setting, "repack", "-adfq");
    const { objects } = new Repository(DISK, root);
    for (let back = 0; back <= 6; back++) {
      const id = git(root, "rev-parse", `HEAD~${back}:list.md`);
      equal(objects.read(id).bytes.toString(), git(root, "cat-file", "blob", id));
    }
  });
}

Deno.test("a pack is not read whole", async () => {
  const root = repositoryWith({ ...FILES, "film.bin": Uint8Array.from({ length: 2e6 }, () => Math.random() * 256) });
  git(root, "gc", "-q");
  breakIn(root);
  let total = 0;
  const counted = (read) => (path, ...range) => {
    const bytes = read(path, ...range);
    if (path.includes("/.git/")) total += bytes?.length ?? 0;
    return bytes;
  };
  const system = { ...DISK, readFile: counted(DISK.readFile), readRange: counted(DISK.readRange) };
  deepEqual([(await cli(root, ["lint", "--since", "HEAD"], { system })).code, total < 200_000], [1, true]);
});

for (const version of ["2", "4"]) {
  Deno.test(`version ${version} of git's index is read`, () => {
    const root = repositoryWith({ ...FILES, "skills/pack-bag/é b.md": skill("a") });
    git(root, "update-index", "--index-version", version);
    const files = [...trackedPaths(new GitFolder(DISK, root)).keys()].filter((path) => path.endsWith(".md"));
    deepEqual(files, git(root, "ls-files", "-z").split("\0").filter(Boolean));
  });
}
