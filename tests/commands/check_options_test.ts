import { createHash } from "node:crypto";
import { join } from "../../src/system/paths.ts";
import { deepEqual, equal, match, notEqual } from "../support/assert.ts";
import { cli, folderWith, json, jsonLines, libraryOf, skill, whyBlocked, write } from "../support/library.ts";

const configured = (body, config) =>
  libraryOf({ "pack-bag": body, "lock-door": "" }, { "skill-composition.yaml": config });
const targets = ({ findings = [] }) => findings.map(({ target }) => target);

Deno.test("external names and globs satisfy rule 1, stay edges, and show as exempt", async () => {
  const root = configured("Run `far-away`, then /kit:send-off.", 'external: [far-away, "kit:*"]');
  const verdict = await json(root, "pack-bag");
  deepEqual([verdict.verdict, verdict.invokes], ["composition_ok", ["far-away", "kit:send-off"]]);
  deepEqual(verdict.exempt, [{ target: "far-away", line: 6, by: "external" }, {
    target: "kit:send-off",
    line: 6,
    by: "external",
  }]);
  deepEqual(targets(await json(root, "pack-bag", "--no-exemptions")), ["far-away", "kit:send-off"]);
});

Deno.test("not-skills are no references", async () => {
  const { invokes, exempt } = await json(
    configured("Run `my-tool2` or `zip-all`.", "not-skills: [zip-all]"),
    "pack-bag",
  );
  deepEqual([invokes, exempt], [[], [{ target: "zip-all", line: 6, by: "not-skills" }]]);
});

Deno.test("exclude and discover come from the configuration", async () => {
  const root = folderWith({
    "skill-composition.yaml": "discover: true\nexclude: [vendor, 'a/**/old-*']",
    "a/keep-me/SKILL.md": "Text.",
    "a/b/old-one/SKILL.md": "Text.",
    "x/vendor/other/SKILL.md": "Text.",
  });
  deepEqual((await jsonLines(root, "--all")).map(({ subject }) => subject), ["a/keep-me/SKILL.md"]);
});

for (
  const [config, message] of [
    ["externals: [a]", /unknown key "externals"\. Did you mean "external"\?/],
    ["not_skills: [a]", /Did you mean "not-skills"\?/],
    ["external: a", /"external" must be a list of strings/],
    ["discover: maybe", /must be true or false/],
    ['aliases: { "a:*": b }', /"aliases" must map names/],
    ["catalogs: [nowhere]", /nowhere is not a folder/],
    ['exclude: ["a*b*c*d*e*f*g"]', /limit of 5 stars/],
    ["- a", /must be a map/],
    ["external: [a", /not valid YAML at line/],
    ["external: [*-x]", /Put quotes around/],
  ]
) {
  Deno.test(`the configuration ${config} is blocked`, async () =>
    match(await whyBlocked(configured("", config), "pack-bag"), message));
}

Deno.test("a configuration that ends in .yml is not passed over in silence", async () => {
  match(
    await whyBlocked(libraryOf({ "pack-bag": "" }, { "skill-composition.yml": "" }), "pack-bag"),
    /Rename the \.yml file/,
  );
});

Deno.test("an empty configuration is valid", async () => {
  for (const config of ["", "# nothing yet\n", "external:\n"]) {
    equal((await json(configured("", config), "pack-bag")).verdict, "composition_ok");
  }
});

for (
  const [what, body, failing] of [
    ["its names", "<!-- skill-composition-ignore a-1 -->\nRun `a-1` and `a-2`.", ["a-2"]],
    ["all names, in the next block only", "<!-- skill-composition-ignore -->\n\nRun `a-1`.\n\nRun `a-2`.", ["a-2"]],
    ["a whole list", "<!-- skill-composition-ignore -->\n- Run `a-1`.\n- Run `a-2`.", []],
    ["one item, from inside a list", "- Run `a-1`.\n<!-- skill-composition-ignore -->\n- Run `a-2`.\n- Run `a-3`.", [
      "a-1",
      "a-3",
    ]],
    ["a fence", "<!-- skill-composition-ignore -->\n```\nSkill(a-1)\n```", []],
    ["the line that it shares", "Run `a-1`. <!-- skill-composition-ignore -->\n\nRun `a-2`.", ["a-2"]],
    ["nothing, from inside a fence", "```\n<!-- skill-composition-ignore -->\n```\nRun `a-1`.", ["a-1"]],
  ]
) {
  Deno.test(`an ignore comment hides ${what}`, async () =>
    deepEqual(targets(await json(configured(body, ""), "pack-bag")), failing));
}

Deno.test("an ignore comment can spare rule 2, says so, and yields to --no-exemptions", async () => {
  const root = configured(
    "Run `lock-door`.\n\n<!-- skill-composition-ignore lock-door -->\nNever run `lock-door`.",
    "",
  );
  deepEqual((await json(root, "pack-bag")).exempt, [{ target: "lock-door", line: 9, by: "ignore-comment" }]);
  deepEqual(targets(await json(root, "pack-bag", "--no-exemptions")), ["lock-door"]);
});

Deno.test("a baseline still matches when lines move, and lets a new fault through", async () => {
  const body = "Run `old-fault`. See the `old-hint` skill.";
  const root = libraryOf({ "pack-bag": body, "lock-door": "" });
  write(root, "baseline.json", (await cli(root, ["--all", "--format", "json"])).out);
  const args = ["--all", "--strict", "--baseline", "baseline.json"];
  write(root, "skills/pack-bag/SKILL.md", skill("pack-bag", `A new line.\n\n${body}`));
  equal((await cli(root, args)).code, 0);
  const { findings, warnings } = await json(root, "pack-bag", "--baseline", "baseline.json");
  deepEqual([findings[0].baselined, warnings[0].baselined], [true, true]);
  write(root, "skills/lock-door/SKILL.md", skill("lock-door", "Run `old-fault`."));
  equal((await cli(root, args)).code, 1);
});

Deno.test("a baseline may be pretty-printed, as a stream of verdicts or as an array", async () => {
  const root = libraryOf({ "pack-bag": "Run `old-fault`.", "lock-door": "Run `old-fault`." });
  const verdicts = await jsonLines(root, "--all");
  for (const values of [verdicts, [verdicts]]) {
    write(root, "baseline.json", values.map((value) => `${JSON.stringify(value, null, 2)}\n`).join(""));
    equal((await cli(root, ["--all", "--baseline", "baseline.json"])).code, 0);
  }
});

Deno.test("a baseline that is missing, empty or no JSON output is blocked", async () => {
  const root = libraryOf({ "pack-bag": "" }, {
    "empty.json": "",
    "old.yaml": "verdict: composition_ok\n",
    "other.json": '{"a":1}',
  });
  const why = (file) => whyBlocked(root, "pack-bag", "--baseline", file);
  match(await why("none.json"), /does not exist/);
  match(await why("empty.json"), /is empty/);
  for (const file of ["old.yaml", "other.json"]) match(await why(file), /no JSON verdict at line 1/);
});

Deno.test("the hash covers the folder's files in locale order, less litter", async () => {
  const files = { "a.txt": "é", "B.txt": "b", "ref/z.md": "", "SKILL.md": "Text." };
  const litter = { ".DS_Store": "x", "node_modules/a/b": "x", "ref/c.pyc": "x", "__pycache__/d": "x" };
  const root = libraryOf({ "pack-bag": "" });
  for (const [path, text] of Object.entries({ ...files, ...litter })) write(root, `skills/pack-bag/${path}`, text);
  const stream = Object.entries(files).map(([path, text]) =>
    `${path}\0${new TextEncoder().encode(text).length}\0${text}\0`
  ).join("");
  const hash = async () => (await json(root, "pack-bag", "--hash")).content_sha256;
  const expected = createHash("sha256").update(stream).digest("hex");
  equal(await hash(), expected);
  write(root, "skills/pack-bag/ref/z.md", " ");
  notEqual(await hash(), expected);
  Deno.symlinkSync("a.txt", join(root, "skills/pack-bag/link"));
  match(await whyBlocked(root, "pack-bag", "--hash"), /link in the skill's folder is a symbolic link/);
});
