import { demand, runProgram } from "../../scripts/build/process.ts";
import { dirname, join } from "../../src/system/paths.ts";
import { deepEqual, equal, match } from "../support/assert.ts";
import { git, repositoryWith } from "../support/git.ts";
import { folderWith, skillFiles } from "../support/library.ts";
import { FOREIGN_PROJECT, repositoryOfSource } from "../support/source.ts";
import { installPackage, TARBALL } from "./support.ts";

const [PNPM, YARN] = ["pnpm@12.31.0", "@yarnpkg/cli-dist@4.19.0"];

/** Each installs the program outside the checkout, and gives its command. */
const WAYS = {
  "the npm package": async () => (await installPackage()).command,
  "npm install --global from a git address": async () => {
    const prefix = folderWith();
    const args = ["install", "--global", "--prefix", prefix, `git+file://${repositoryOfSource()}`];
    for (const step of ["Installing", "Upgrading"]) demand(await runProgram("npm", args, { cwd: prefix }), step);
    return join(prefix, "bin/skill-composition");
  },
  "pnpm add": async () => {
    const cwd = folderWith({ "package.json": "{}" });
    demand(await runProgram("npx", ["--yes", PNPM, "add", TARBALL], { cwd }), "Installing");
    return join(cwd, "node_modules/.bin/skill-composition");
  },
  "Yarn with Plug'n'Play": async () => {
    const registry = demand(await runProgram("npm", ["config", "get", "registry"]), "Asking npm").trim();
    const settings = { npmRegistryServer: registry, unsafeHttpWhitelist: [new URL(registry).hostname] };
    const cwd = folderWith({ "package.json": "{}", "yarn.lock": "", ".yarnrc.yml": JSON.stringify(settings) });
    const yarn = async (...args) =>
      demand(await runProgram("npx", ["--yes", "-p", YARN, "yarn", ...args], { cwd }), "Yarn").trim();
    await yarn("add", `skill-composition@file:${TARBALL}`);
    // What `yarn run` does, in any folder.
    const run = `require("./.pnp.cjs").setup(); import(${JSON.stringify(await yarn("bin", "skill-composition"))});`;
    Deno.writeTextFileSync(join(cwd, "run.cjs"), `#!/usr/bin/env node\n${run}\n`, { mode: 0o755 });
    return join(cwd, "run.cjs");
  },
  "the copied binary": () => {
    const command = join(folderWith(), "skill-composition");
    Deno.copyFileSync("dist/skill-composition", command);
    return command;
  },
  "deno install from a clone": async () => {
    const [clone, home] = [folderWith(), folderWith()];
    git(clone, "clone", "-q", `file://${repositoryOfSource()}`, ".");
    const args = /^deno (install .*)/m.exec(Deno.readTextFileSync("docs/install.md"))[1].split(" ");
    demand(await runProgram(Deno.execPath(), args, { cwd: clone, env: { DENO_INSTALL_ROOT: home } }), "Installing");
    return join(home, "bin/skill-composition");
  },
};

for (const [way, install] of Object.entries(WAYS)) {
  Deno.test(`${way} runs check and lint --since, and passes the release's trial`, async () => {
    const command = await install();
    const root = repositoryWith({ ...skillFiles({ "pack-bag": "Run `wash-up`.", "wash-up": "" }), ...FOREIGN_PROJECT });
    const env = { PATH: `${dirname(Deno.execPath())}:${Deno.env.get("PATH")}` };
    const run = async (...args) => {
      const { code, stdout, stderr } = await new Deno.Command(command, { args, cwd: root, env }).output();
      return [code, ...[stdout, stderr].map((bytes) => new TextDecoder().decode(bytes))];
    };
    const [code, verdict, complaint] = await run("check", "pack-bag", "--discover");
    deepEqual([code, complaint], [0, ""]);
    match(verdict, /verdict: composition_ok/);
    equal((await run("--no-such-flag"))[0], 2);
    git(root, "rm", "-rq", "skills/wash-up");
    const [failure, report] = await run("lint", "--since", "HEAD");
    equal(failure, 1);
    match(report, /wash-up was removed/);
    equal(git(root, "status", "--porcelain", "--ignored"), "D  skills/wash-up/SKILL.md");
    const trial = await runProgram("sh", ["scripts/try_binary.sh", command], { env });
    equal(trial.success, true, trial.stderr);
  });
}

Deno.test("with empty caches, one npx command with a git address lints a library", async () => {
  const library = folderWith(skillFiles({ "pack-bag": "Run the `wash-up` skill." }));
  const { code, stdout, stderr } = await new Deno.Command("npx", {
    args: ["--yes", `git+file://${repositoryOfSource()}`, "lint", "--root", library],
    cwd: folderWith(),
    env: { npm_config_cache: folderWith(), DENO_DIR: folderWith() },
  }).output();
  match(new TextDecoder().decode(stdout), /wash-up is not in the catalog/, new TextDecoder().decode(stderr));
  equal(code, 1);
});

Deno.test("npm pack prints only the tarball's name, which an older pre-commit then installs", async () => {
  const said = demand(await runProgram("npm", ["pack"], { cwd: repositoryOfSource() }), "Packing");
  match(said, /^skill-composition-[\d.]+\.tgz\n$/);
});
