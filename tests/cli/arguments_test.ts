import { Progress } from "../../src/cli/progress.ts";
import { check, checkAll, exitCodeOf } from "../../src/mod.ts";
import { deepEqual, doesNotMatch, equal, match, ok } from "../support/assert.ts";
import { cli, json, jsonLines, libraryOf } from "../support/library.ts";

const root = libraryOf({ "pack-bag": "Run `lost-skill`.", graph: "" });

for (
  const [args, message] of [
    [["--dicsover"], /no flag --dicsover\. Did you mean --discover\?/],
    [["-all"], /no flag -all\. Did you mean --all\?/],
    [["graph", "--watch"], /graph has no flag --watch/],
    [["--format", "jsno"], /Did you mean json\?/],
    [["--format"], /--format needs a value/],
    [["--root", "--all"], /--root needs a value/],
    [["--all", "--root", "a", "--root=b"], /--root was given more than once/],
    [["--all=yes"], /--all takes no value/],
    [["--all", "--removed", "Not A Name"], /--removed takes one skill name/],
    [["audit", "extra"], /audit does not take "extra"/],
    [["route", "x", "--platform", "amiga"], /no platform "amiga"/],
  ]
) {
  Deno.test(`${args.join(" ")} gets one line on standard error`, async () => {
    const { code, out, err } = await cli(root, args);
    deepEqual([code, out, err.split("\n").length], [2, "", 2]);
    match(err, message);
  });
}

Deno.test("check is the default command, and a skill may bear a command's name", async () => {
  deepEqual(await json(root, "pack-bag"), await json(root, "check", "pack-bag"));
  equal((await json(root, "check", "graph")).subject, "skills/graph/SKILL.md");
});

Deno.test("help puts check first, with examples, and the library commands apart", async () => {
  const { code, out } = await cli(root, ["--help"]);
  equal(code, 0);
  ok(out.indexOf("Examples:") > 0 && out.indexOf("Examples:") < out.indexOf("Library commands"));
  ok(out.split("\n").every((line) => line.length <= 80));
  match((await cli(root, ["graph", "-h"])).out, /--focus NAME/);
  match((await cli(root, ["--version"])).out, /^skill-composition \d+\.\d+\.\d+\n$/);
});

Deno.test("progress shows only on a terminal, and only once the work is long", () => {
  const shown = (isTerminal, elapsed) => {
    let [text, now] = ["", 0];
    const progress = new Progress({ write: (more) => (text += more, true), isTerminal: () => isTerminal }, () => now);
    now = elapsed;
    progress.show(4, 9);
    return text;
  };
  match(shown(true, 1000), /Checking 5 of 9 skills/);
  deepEqual([shown(true, 10), shown(false, 1000)], ["", ""]);
});

Deno.test("the API gives what the command line prints", async () => {
  deepEqual(await check("pack-bag", { root }), await json(root, "pack-bag"));
  const verdicts = await checkAll({ root });
  deepEqual(verdicts, await jsonLines(root, "--all"));
  equal(exitCodeOf(verdicts), 1);
});

Deno.test("check imports nothing of the library commands", () => {
  const seen = new Set([new URL("../../main.ts", import.meta.url).href]);
  for (const url of seen) {
    for (const [, path] of Deno.readTextFileSync(new URL(url)).matchAll(/^import (?!type )[^;]*? from "(\.[^"]+)"/gm)) {
      seen.add(new URL(path, url).href);
    }
  }
  ok([...seen].some((url) => url.endsWith("/judge.ts")));
  deepEqual(
    [...seen].filter((url) => /commands\/(?!check)|skill_graph|library_rules|markdown\/yaml|globs/.test(url)),
    [],
  );
});

Deno.test("no command imports another", () => {
  for (const { name: command } of Deno.readDirSync("src/commands")) {
    for (const { name } of [...Deno.readDirSync(`src/commands/${command}`)].filter(({ isFile }) => isFile)) {
      doesNotMatch(Deno.readTextFileSync(`src/commands/${command}/${name}`), /"\.\.\/\w|"\.\.\/\.\.\/commands/, name);
    }
  }
});
