import * as fc from "fast-check";
import { DISK } from "../../src/system/disk.ts";
import { join, posix } from "../../src/system/paths.ts";
import { holds } from "../support/arbitraries.ts";
import { deepEqual, equal, ok } from "../support/assert.ts";
import { apply, repositoryWith } from "../support/git.ts";
import { bytesOf, cli, linted, skill } from "../support/library.ts";
import { read } from "../support/renaming.ts";

const ROOT = "${CLAUDE_PLUGIN_ROOT}";
const TARGETS = ["tools/guard.sh", "tools/deep/weigh.sh", "docs/style.md", "skills/pack-bag/scripts/fold.sh"];
const MOVABLE = [
  ...TARGETS,
  "tools",
  "tools/deep",
  "docs",
  "hooks",
  "hooks/hooks.json",
  ".mcp.json",
  "skills/pack-bag/scripts",
];
const HOOKS = [
  (path) => `${ROOT}/${path}`,
  (path) => `sh ${ROOT}/${path} --all`,
  (path) => `sh "${ROOT}/${path}"`,
  (path) => `sh "${ROOT}"/${path} && true`,
  (path) => `sh $CLAUDE_PLUGIN_ROOT/${path}`,
  (path) => `cd ${ROOT} && sh '${path}'`,
  (path) => `sh -c 'sh ${ROOT}/${path}'`,
  (path) => `cd ${ROOT}/${posix.dirname(path)} && sh ./${posix.basename(path)}`,
];
/** Each way to write a line, and the way to read its path back. */
const LINES = [
  [(path) => `See [it](${path}).`, (line) => decodeURIComponent(/\(([^\s()#?]*)\)/.exec(line)[1])],
  [(path) => `See [it](<${path}>).`, (line) => decodeURIComponent(/\(<([^<>#?]*)>\)/.exec(line)[1])],
  [(path) => `Open \`${path}\` now.`, (line) => /^Open `([^`]*)` now/.exec(line)[1]],
  [(path) => `Open ${path} now.`, (line) => /^Open (?:`([^`]*)`|(\S*)) now/.exec(line).slice(1).join("")],
  [(path) => `@${path}`, (line) => /^@([^\s#]*)/.exec(line)[1]],
];

const uses = (styles) => fc.array(fc.tuple(fc.constantFrom(...styles), fc.constantFrom(...TARGETS)), { maxLength: 3 });
const part = fc.oneof(
  { weight: 4, arbitrary: fc.constantFrom("bin", "kit", "é", "工具", "2", "/") },
  { weight: 3, arbitrary: fc.constantFrom(..." '#&(;=!%-.@,+~") },
  { weight: 1, arbitrary: fc.constantFrom(...'"$`\\*?<|:[{', "%20", "\u00a0", "😀") },
);
const newName = fc.array(part, { minLength: 1, maxLength: 4 }).map((parts) => parts.join(""));

/** What a host would load: the manifest's file, or else the default. */
const loaded = (root, key, usual) =>
  JSON.parse(read(root, JSON.parse(read(root, ".claude-plugin/plugin.json"))[key] ?? usual));

/** What each reference leads to, found with no code of the tool's. Each target prints its first path when it is run. */
function outcomes(root, lines) {
  const run = (program, ...args) =>
    new TextDecoder().decode(
      new Deno.Command(program, { args, env: { CLAUDE_PLUGIN_ROOT: root }, cwd: "/" }).outputSync().stdout,
    );
  const contentAt = (path) => DISK.stat(path) && Deno.readTextFileSync(path);
  return [
    loaded(root, "hooks", "hooks/hooks.json").hooks.Stop[0].hooks.map(({ command }) => run("sh", "-c", command)),
    Object.values(loaded(root, "mcpServers", ".mcp.json").mcpServers).map(({ command, args }) =>
      contentAt((args?.[0] ?? command).replace(ROOT, root))
    ),
    lines.map(([[, pathIn]], index) => contentAt(join(root, pathIn(read(root, "CLAUDE.md").split("\n\n")[index])))),
  ];
}

Deno.test("rename refuses, or every reference leads where it did, every manifest parses, and sh runs each hook's script", async () => {
  const counts = { patched: 0, quoted: 0, refused: 0 };
  await holds(
    fc.asyncProperty(
      uses(HOOKS),
      uses([true, false]),
      uses(LINES),
      fc.constantFrom(...MOVABLE),
      newName,
      async (hooks, servers, lines, old, name) => {
        const serverOf = (hasArgs, path) =>
          hasArgs ? { command: "sh", args: [`${ROOT}/${path}`] } : { command: `${ROOT}/${path}` };
        const root = repositoryWith({
          ".claude-plugin/plugin.json": '{ "name": "trip" }',
          "skills/pack-bag/SKILL.md": skill("pack-bag"),
          ...Object.fromEntries(TARGETS.map((path) => [path, `#!/bin/sh\necho ${path.replace(/\W/g, "")}\n`])),
          "hooks/hooks.json": JSON.stringify({
            hooks: {
              Stop: [{
                hooks: hooks.map(([style, path]) => ({
                  type: "command",
                  command: style(path.replace("docs/style.md", TARGETS[0])),
                })),
              }],
            },
          }),
          ".mcp.json": JSON.stringify({
            mcpServers: { ...servers.map(([hasArgs, path]) => serverOf(hasArgs || path.endsWith(".md"), path)) },
          }),
          "CLAUDE.md": lines.map(([[style], path]) => style(path)).join("\n\n"),
        });
        const before = outcomes(root, lines);
        ok(before.flat().every(Boolean));
        const operands = ["--", `./${old}`, name + posix.extname(old)];
        const { code, out, err } = await cli(root, ["rename", ...operands]);
        if (code !== 0) {
          return void (counts.refused++, deepEqual([code, out, /blocked: /.test(err)], [2, "", true], err));
        }
        counts[/[ '#&(;]/.test(name) ? "quoted" : "patched"]++;
        apply(root, await bytesOf(root, "rename", ...operands));
        deepEqual(outcomes(root, lines), before);
        deepEqual(await linted(root, "--since", "HEAD"), []);
      },
    ),
    200,
  );
  // Refusing everything would pass too.
  equal(Object.values(counts).every((count) => count >= 15), true, JSON.stringify(counts));
});
