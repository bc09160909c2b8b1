import { generateLibrary } from "../../scripts/bench/generate.ts";
import { buildBinary } from "../../scripts/build/binary.ts";
import { runProgram } from "../../scripts/build/process.ts";
import { join, resolve } from "../../src/system/paths.ts";
import { deepEqual, equal, match } from "../support/assert.ts";
import { git, repositoryWith } from "../support/git.ts";
import { cli, encodeUtf16, folderWith, libraryOf, skillFiles } from "../support/library.ts";
import { testLanguageServer } from "../support/lsp_suite.ts";
import { testWatching } from "../support/watch_suite.ts";

const BAKERY = resolve("fixtures/bakery");
const binary = join(folderWith(), "skill-composition");
Deno.copyFileSync("dist/skill-composition", binary);

for (
  const args of [
    [],
    ["--help"],
    ["--dicsover"],
    ["bake-bread", "--hash", "--explain"],
    ...["yaml", "json", "text", "github", "sarif"].map((format) => ["--all", "--format", format]),
    ["--all", "--discover"],
    ["graph", "--format", "mermaid"],
    ["audit", "--format", "text"],
    ["chain"],
    ...["text", "markdown", "gitlab"].map((format) => ["lint", "--format", format]),
    ["refs", "proof-dough"],
    ["rename", "proof-dough", "rest-dough"],
    ["graph", "--format", "html"],
    ["route", "bake a loaf"],
    ["digest"],
    ["digest", "bake-bread"],
  ]
) {
  Deno.test(`copied elsewhere, with an empty environment, the binary answers as the source does: ${args.join(" ")}`, async () => {
    const { code, stdout, stderr } = await new Deno.Command(binary, { args, cwd: BAKERY, clearEnv: true }).output();
    const [out, err] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
    deepEqual({ code, out, err }, await cli(BAKERY, args));
  });
}

Deno.test("the binary reads a configuration, and names a loop of links", async () => {
  const root = libraryOf({ "a-b": "Run `far-away`.", "c-d": "" }, { "skill-composition.yaml": "external: [far-away]" });
  equal((await runProgram(binary, ["a-b"], { cwd: root, clearEnv: true })).success, true);
  Deno.removeSync(join(root, "skills/c-d/SKILL.md"));
  Deno.symlinkSync("SKILL.md", join(root, "skills/c-d/SKILL.md"));
  match((await runProgram(binary, ["c-d"], { cwd: root })).stdout, /loop of symbolic links/);
});

Deno.test("rule 4: a program that is built as the binary is can read, and do nothing else", async () => {
  const folder = folderWith();
  await buildBinary("tests/support/trespasser.ts", join(folder, "trespasser"));
  using server = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const port = String(server.addr.port);
  equal(
    (await runProgram(join(folder, "trespasser"), [port], { cwd: folder })).stdout,
    "read allowed, write refused, env refused, run refused, net refused\n",
  );
  // With the permission, the same attempt succeeds.
  const permitted = ["run", "--no-prompt", "--allow-net=127.0.0.1", "tests/support/trespasser.ts", port];
  match((await runProgram(Deno.execPath(), permitted)).stdout, /net allowed/);
  deepEqual([...Deno.readDirSync(folder)].map(({ name }) => name), ["trespasser"]);
});

Deno.test("the binary says that a folder's name is not UTF-8, and reads ignore files and UTF-16", async () => {
  const root = folderWith({
    ".gitignore": "old\n",
    "old/a/SKILL.md": "Text.",
    "a/SKILL.md": encodeUtf16("\ufeffText."),
  });
  await runProgram("sh", ["-c", "mkdir \"$(printf 'caf\\351')\""], { cwd: root });
  const { stdout } = await runProgram(binary, ["--all", "--discover", "--format", "json"], { cwd: root });
  deepEqual(stdout.match(/not valid UTF-8|composition_ok/g).sort(), ["composition_ok", "not valid UTF-8"]);
});

Deno.test("the binary reads git's packs, with no git on the PATH", async () => {
  const root = repositoryWith(skillFiles({ "pack-bag": "Run `wash-up`.", "wash-up": "" }));
  git(root, "gc", "-q");
  Deno.removeSync(join(root, "skills/wash-up"), { recursive: true });
  match(
    (await runProgram(binary, ["lint", "--since", "main"], { cwd: root, clearEnv: true })).stdout,
    /wash-up was removed/,
  );
});

Deno.test("a library that is large enough for two threads gives the bytes of one", async () => {
  const root = generateLibrary(folderWith(), 600, 1);
  const base = generateLibrary(folderWith(), 601, 1);
  const since = ["lint", "--since", base, "--format", "json"];
  for (
    const args of [["--all", "--explain"], ["lint", "--hints"], since, ["graph", "--format", "json"], ["audit"], [
      "digest",
    ]]
  ) {
    const { stdout, stderr } = await runProgram(binary, args, { cwd: root });
    deepEqual([stdout, stderr], [(await cli(root, args)).out, ""]);
  }
});

testWatching([binary]);
testLanguageServer([binary]);
