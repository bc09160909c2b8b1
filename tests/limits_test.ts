import { LIMITS } from "../src/limits.ts";
import { join } from "../src/system/paths.ts";
import { deepEqual, equal, match } from "./support/assert.ts";
import { folderWith, json, jsonLines, libraryOf, whyBlocked, write } from "./support/library.ts";

const withBody = (body, files) => libraryOf({ "pack-bag": body, "fix-ci": "" }, files);
const fill = (unit, bytes = 500_000) => unit.repeat(bytes / unit.length);
const CALL = "Run `fix-ci` ";

for (
  const [shape, body] of Object.entries({
    prose: fill("Read the notes with care, then run `fix-ci` if the build is red. Keep the log.\n\n"),
    list: fill("- Run `fix-ci` whenever the nightly build has gone red.\n"),
    table: `| Case | Action |\n|---|---|\n${fill("| the nightly build has gone red | run `fix-ci` |\n")}`,
  })
) {
  Deno.test(`500 KB of ordinary ${shape} is read`, async () =>
    deepEqual((await json(withBody(body), "pack-bag")).invokes, ["fix-ci"]));
}

Deno.test("one sentence of 50,000 names is read", async () => {
  const names = Array.from({ length: 50_000 }, (_, i) => `\`n-${i.toString(16)}\``);
  equal((await json(withBody(`Run ${names.join(", ")}.`), "pack-bag")).findings.length, 50_000);
});

for (
  const [limit, body, message] of [
    ["skillBytes", "x".repeat(LIMITS.skillBytes), /size limit of 512 KiB/],
    ["containerDepth", `${"- ".repeat(17)}x`, /limit of 16 levels/],
    ["bracketDepth", "[".repeat(33), /limit of 32/],
    ["bracketsPerParagraph", "[a]".repeat(1001), /limit of 2000 square brackets/],
    ["rescannedCharacters", "[a](b (".repeat(900), /unclosed links/],
    ["lazyLinesPerBlock", `> a\n${"b\n".repeat(201)}`, /limit of 200 unindented lines/],
    ["linesPerBlock", `- ${CALL}\n${"  - a\n".repeat(LIMITS.linesPerBlock)}`, /limit of 15000 lines/],
    ["cellsPerBlock", `${CALL}${"|".repeat(LIMITS.cellsPerBlock)}`, /limit of 5000 table cells/],
    ["parsedLines", "- `fix-ci`\n".repeat(LIMITS.parsedLines + 1), /limit of 22000 lines/],
    [
      "placesRead",
      Array.from(
        { length: LIMITS.placesRead + 1 },
        (_, i) => `Run /a-b ${i.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[digit])}.`,
      ).join(" "),
      /limit of 12000 different/,
    ],
    ["parsedMarks", `${CALL}${"`a` ".repeat(LIMITS.parsedMarks / 2)}`, /limit of 120000 Markdown marks/],
  ]
) {
  Deno.test(`a skill past ${limit} is blocked, and the limit is named`, async () =>
    match(await whyBlocked(withBody(body), "pack-bag"), message));
}

Deno.test("an index, a configuration or a package past its size is blocked", async () => {
  match(
    await whyBlocked(withBody("", { "skills/INDEX.md": "x".repeat(LIMITS.indexBytes + 1) }), "pack-bag"),
    /limit of 2 MiB/,
  );
  match(
    await whyBlocked(withBody("", { "skill-composition.yaml": "#".repeat(LIMITS.settingsBytes + 1) }), "pack-bag"),
    /256 KiB/,
  );
  const root = withBody("", { "skills/pack-bag/big": "" });
  Deno.truncateSync(join(root, "skills/pack-bag/big"), LIMITS.packageBytes + 1);
  match(await whyBlocked(root, "pack-bag", "--hash"), /limit of 64 MiB for --hash/);
  match(await whyBlocked(root, "pack-bag", "--baseline", "skills/pack-bag/big"), /limit of 64 MiB/);
});

Deno.test("an alias bomb is harmless in frontmatter, and blocked in the configuration like deep nesting", async () => {
  const bomb = Array.from({ length: 12 }, (_, i) => `k${i}: &k${i} [${Array(9).fill(i ? `*k${i - 1}` : "x")}]`).join(
    "\n",
  );
  equal(
    (await json(withBody("", { "skills/pack-bag/SKILL.md": `---\n${bomb}\n---\nText.` }), "pack-bag")).verdict,
    "composition_ok",
  );
  match(await whyBlocked(withBody("", { "skill-composition.yaml": bomb }), "pack-bag"), /maxAliases/);
  match(await whyBlocked(withBody("", { "skill-composition.yaml": "[".repeat(5000) }), "pack-bag"), /maxDepth/);
});

Deno.test("a folder, a named pipe or a link loop in a file's place is blocked by name, and stops no other skill", async () => {
  const root = libraryOf({ "a-folder": "", "a-loop": "", "a-pipe": "", fine: "" });
  const place = (name) => join(root, `skills/${name}/SKILL.md`);
  for (const name of ["a-folder", "a-loop", "a-pipe"]) Deno.removeSync(place(name));
  Deno.mkdirSync(place("a-folder"));
  Deno.symlinkSync("SKILL.md", place("a-loop"));
  await new Deno.Command("mkfifo", { args: [place("a-pipe")] }).output();
  for (const flags of [[], ["--discover"]]) {
    const [folder, loop, pipe, fine] = await jsonLines(root, "--all", ...flags);
    match(folder.missing[0], /is a folder/);
    match(loop.missing[0], /loop of symbolic links/);
    match(pipe.missing[0], /named pipe/);
    equal(fine.verdict, "composition_ok");
  }
});

Deno.test("an unreadable folder or file is blocked by name", async () => {
  const root = folderWith({ "locked/a/SKILL.md": "Text.", "secret/SKILL.md": "Text." });
  // The superuser may read anything, so the refusal is put in the system call's place.
  const { readDirSync, readFileSync } = Deno;
  const refusing = (read, ending) => (path) => {
    if (path.endsWith(ending)) throw Object.assign(new Deno.errors.PermissionDenied(), { code: "EACCES" });
    return read(path);
  };
  Object.assign(Deno, {
    readDirSync: refusing(readDirSync, "locked"),
    readFileSync: refusing(readFileSync, "secret/SKILL.md"),
  });
  try {
    deepEqual((await jsonLines(root, "--all", "--discover", "--root", ".")).map(({ missing }) => missing[0]), [
      "The folder locked/ cannot be read: permission is denied.",
      "secret/SKILL.md cannot be read: permission is denied.",
    ]);
  } finally {
    Object.assign(Deno, { readDirSync, readFileSync });
  }
});

Deno.test("a link into a vast tree is blocked", async () => {
  const [root, vast] = [folderWith(), folderWith()];
  for (let i = 0; i < LIMITS.linkedFolders; i++) Deno.mkdirSync(join(vast, `${i}`));
  write(root, "a/SKILL.md", "Text.");
  Deno.symlinkSync(vast, join(root, "vast"));
  match(await whyBlocked(root, "a", "--discover", "--root", "."), /limit of 20000 folders outside the root/);
});
