import { rulesPage } from "../scripts/rules_page.ts";
import { textOutputSvg } from "../scripts/terminal_svg.ts";
import { COMMANDS } from "../src/cli/flags.ts";
import { parseYaml } from "../src/markdown/yaml.ts";
import { dirname, join, resolve } from "../src/system/paths.ts";
import { VERSION } from "../src/version.ts";
import { deepEqual, equal, ok } from "./support/assert.ts";
import { commit, git } from "./support/git.ts";
import { cli, folderWith, json, write } from "./support/library.ts";
import { readingsOf } from "./support/reading.ts";

const BAKERY = resolve("fixtures/bakery");
const PAGES = [
  "README.md",
  ...[...Deno.readDirSync("docs")].filter(({ name }) => name.endsWith(".md")).map(({ name }) => `docs/${name}`),
];
const textOf = (page) => Deno.readTextFileSync(page);
const fencesOf = (page, language) =>
  [...textOf(page).matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, "gm"))].map((match) => match[1]);
const wordsOf = (line) => line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));

/** A copy of the example library without its faulty draft. */
function soundBakery(from = BAKERY, to = folderWith()) {
  for (const { name, isDirectory } of Deno.readDirSync(from)) {
    if (isDirectory && name !== ".skill-proposals") soundBakery(join(from, name), join(to, name));
    else if (!isDirectory) write(to, name, Deno.readFileSync(join(from, name)));
  }
  return to;
}

function committed(root) {
  git(root, "init", "-q");
  git(root, "update-ref", "refs/remotes/origin/main", commit(root));
  return root;
}

/** Runs a command as a page writes it. One that watches is run once. */
async function runLine(root, line) {
  const [command, file] = line.replace(/ +(?:#|\|\||\$\{).*/, "").split(" > ");
  const args = wordsOf(command).filter((word) => word !== "--watch").map((word) =>
    word === "fixtures/bakery" ? BAKERY : word
  );
  const { code, out, err } = await cli(root, args);
  if (file) write(root, file, out);
  deepEqual([line, code, err], [line, 0, ""]);
}

for (const page of PAGES) {
  Deno.test(`the outputs, commands, tasks and links of ${page} are real`, async () => {
    for (const session of fencesOf(page, "console")) {
      const [command, ...output] = session.split("\n");
      equal(
        (await cli(command.includes("fixtures/") ? Deno.cwd() : BAKERY, wordsOf(command).slice(2))).out,
        output.join("\n"),
      );
    }
    const root = committed(soundBakery());
    const scripts = ["sh", "yaml", "json"].flatMap((language) => fencesOf(page, language)).join("\n");
    for (
      const [, line] of scripts.matchAll(/(?:^ *(?:- |dist\/)?|entry: |"command": ")skill-composition ([^"\n]+)/gm)
    ) await runLine(root, line);
    const { tasks } = JSON.parse(textOf("deno.json"));
    for (const [, task] of textOf(page).matchAll(/deno(?:@[\d.]+)? task ([a-z:]+)/g)) ok(task in tasks, task);
    for (const [, link] of textOf(page).replace(/^```[^]*?^```/gm, "").matchAll(/\]\((?!https:)([^)#]+)[^)]*\)/g)) {
      ok(Deno.statSync(join(dirname(page), link)).isFile, link);
    }
    for (const yaml of fencesOf(page, "yaml")) {
      equal(parseYaml(yaml).error, undefined);
      if (!yaml.startsWith("discover:")) continue;
      write(root, "skill-composition.yaml", yaml);
      equal((await json(root, "bake-bread")).catalog, "discovered");
    }
  });
}

Deno.test("the README's first command prints the verdict that it shows", async () => {
  const { stdout } = await new Deno.Command(Deno.execPath(), { args: ["task", "--quiet", "example", "bake-bread"] })
    .output();
  equal(new TextDecoder().decode(stdout), fencesOf("README.md", "console")[0].replace(/.*\n/, ""));
});

Deno.test("the documented install gives a read-only command that runs outside the clone", async () => {
  const home = folderWith();
  const [, ...args] = wordsOf(fencesOf("docs/install.md", "sh").find((fence) => fence.startsWith("deno install")));
  const installed = await new Deno.Command(Deno.execPath(), { args, env: { DENO_INSTALL_ROOT: home } }).output();
  equal(installed.code, 0);
  const command = join(home, "bin/skill-composition");
  deepEqual(textOf(command).match(/--allow-\w+/g), ["--allow-read"]);
  const env = { PATH: `${dirname(Deno.execPath())}:${Deno.env.get("PATH")}` };
  equal((await new Deno.Command(command, { args: ["bake-bread"], cwd: soundBakery(), env }).output()).code, 0);
});

Deno.test("the GitLab job runs for merge requests, and for the branch that they are compared with", () => {
  const job = fencesOf("docs/recipes.md", "yaml").map((yaml) => parseYaml(yaml).value["skill-references"]).find(
    Boolean,
  );
  deepEqual(job.rules, [
    { if: '$CI_PIPELINE_SOURCE == "merge_request_event"' },
    { if: "$CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH" },
  ]);
});

Deno.test("the pages install this version", () => {
  const versions = PAGES.flatMap((page) =>
    textOf(page).match(/(?<=action@v|rev: v|skill-composition-)\d+\.\d+\.\d+/g) ?? []
  );
  deepEqual([...new Set(versions)], [VERSION]);
});

Deno.test("the pictures and the rules page are those of a run today", async () => {
  equal(textOf("docs/rules.md"), rulesPage());
  equal(textOf("docs/text-output.svg"), await textOutputSvg());
});

Deno.test("each sentence of the edges page reads as the page says", () => {
  const rows = [...textOf("docs/edges.md").matchAll(/^\| ``(.+)`` +\| ([a-z, -]+?) *\|$/gm)];
  ok(rows.length > 15);
  for (const [, text, outcome] of rows) {
    const { edges, reason } = readingsOf(text.trim()).at(-1);
    equal(reason ?? edges.join(", "), outcome, text);
  }
});

Deno.test("each command's page has all of its flags and formats, and its examples in the help run", async () => {
  for (const [name, { flags, formats, examples }] of Object.entries(COMMANDS)) {
    const pages = [name, ...name === "check" ? [] : ["graph"], ...name === "chain" ? ["audit"] : []].map((page) =>
      textOf(`docs/${page}.md`)
    ).join();
    for (const word of [...flags.map((flag) => `--${flag}`), ...formats]) ok(pages.includes(word), `${name}: ${word}`);
    for (const example of examples) {
      const { code, err } = await cli(committed(soundBakery()), wordsOf(example).filter((word) => word !== "--watch"));
      ok((code < 2 || example.includes("proposals")) && err === "", example);
    }
  }
});

Deno.test("the VS Code problem matcher matches the text format", async () => {
  const { pattern: [title, place] } = JSON.parse(fencesOf("docs/recipes.md", "json")[0]).tasks[0].problemMatcher;
  const lines = (await cli(BAKERY, ["--all", "--format", "text"])).out.split("\n");
  equal(new RegExp(title.regexp).exec(lines[0])[title.code], "rule-1");
  deepEqual(new RegExp(place.regexp).exec(lines[1]).slice(1), [".skill-proposals/bake-rolls/SKILL.md", "9", "9"]);
  for (const files of [{ "skills/INDEX.md": "- a-b" }, { "skill-composition.yaml": "x: 1" }]) {
    const [first, second] = (await cli(folderWith(files), ["--all", "--format", "text"])).out.split("\n");
    deepEqual([new RegExp(title.regexp).exec(first)[title.code], new RegExp(place.regexp).test(second)], [
      "blocked",
      true,
    ]);
  }
});

Deno.test("the installable skill passes the check, with no warning", async () => {
  const { code } = await cli(resolve("integrations"), ["lint", "--root", ".", "--strict"]);
  equal(code, 0);
});

Deno.test("the module can be imported from another project, as the install page says", async () => {
  const [config, program] = ["json", "ts"].map((language) => fencesOf("docs/install.md", language)[0]);
  const home = folderWith({
    "deno.json": config,
    "main.ts": program,
    "vendor/skill-composition/deno.json": textOf("deno.json"),
  });
  for (const folder of ["src", "fixtures/bakery"]) {
    soundBakery(resolve(folder), join(home, "vendor/skill-composition", folder));
  }
  const run = await new Deno.Command(Deno.execPath(), { args: ["run", "--allow-read", "main.ts"], cwd: home }).output();
  equal(new TextDecoder().decode(run.stdout), "composition_ok\n", new TextDecoder().decode(run.stderr));
});
