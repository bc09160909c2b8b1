// Asks each real host what it loads of a library. No hook or server runs.
import { basename, dirname, join, portablePath } from "../../src/system/paths.ts";
import { parseJson } from "../../src/values.ts";
import { CLAUDE_MARKET, CODEX_MARKET } from "../support/host_libraries.ts";
import { jsonLinesOf, PROGRAMS, sandbox } from "./sandbox.ts";

/** The ids under which a marketplace's plugins would be installed. */
function pluginsOf(root, path, files) {
  const { name, plugins } = path in files && parseJson(Deno.readTextFileSync(join(root, path))) || {};
  return [...new Set((plugins ?? []).map((entry) => `${entry.name}@${name}`))];
}

async function askClaudeCode(root, files) {
  const run = sandbox(root);
  const claude = (args, options) => run([...PROGRAMS["claude-code"], ...args], options);
  const ids = pluginsOf(root, CLAUDE_MARKET, files);
  const isAdded = ids.length > 0 &&
    /"outcome":"ok"/.test(await claude(["plugin", "marketplace", "add", "--json", root]));
  for (const id of isAdded ? ids : []) await claude(["plugin", "install", "--json", "--", id]);
  const asks = ["initialize", "get_context_usage"];
  const flags =
    "--print --input-format stream-json --output-format stream-json --verbose --strict-mcp-config --tools Skill,Agent";
  const out = await claude(
    [...flags.split(" "), "--no-session-persistence", "--settings", '{"disableAllHooks":true}'],
    {
      says: asks.map((subtype) => ({ type: "control_request", request_id: subtype, request: { subtype } })),
    },
  );
  const [start, usage] = asks.map((ask) =>
    jsonLinesOf(out).find(({ response }) => response?.request_id === ask).response.response
  );
  const shown = [...usage.skills?.skillFrontmatter ?? [], ...usage.agents].filter(({ path }) => path?.startsWith(root));
  const listed = [...start.commands.filter(({ builtin }) => !builtin), ...start.agents];
  // In place of a description it gives the first line of the text, or the plugin's name.
  const isDescribed = (name) => {
    const { description = "unlisted" } = listed.find((each) => each.name === name) ?? {};
    return !/^(?:\(\S+\) )?(?:Body of|words|&lt;|<!--|Title|Agent from|\W*(?:project\)|$))/.test(description);
  };
  // A plugin's file without a description is only in the list, under its file's name.
  const unshown = start.commands.filter(({ name, builtin }) => !builtin && !shown.some((each) => each.name === name))
    .map(({ name }) => {
      const own = /n\d+x/.exec(name)?.[0] ?? name.split(":").at(-1);
      const found = Object.keys(files).filter((path) =>
        basename(path) === `${own}.md` || basename(dirname(path)) === own || basename(dirname(path)) === `.${own}`
      );
      return [found.sort()[0], name];
    });
  const all = [
    ...shown.map(({ path, name, agentType }) => [portablePath(root, Deno.realPathSync(path)), name ?? agentType]),
    ...unshown,
  ];
  return all.map(([path, name]) => isDescribed(name) ? path : `${path} ?`);
}

async function askCodex(root, files) {
  const config =
    "check_for_update_on_startup = false\n[analytics]\nenabled = false\n[features]\napps = false\nremote_plugin = false\n";
  const run = sandbox(root, { ".codex/config.toml": config });
  const ids = pluginsOf(root, CODEX_MARKET, files);
  if (ids.length > 0) await run([...PROGRAMS.codex, "plugin", "marketplace", "add", root]);
  for (const id of ids) await run([...PROGRAMS.codex, "plugin", "add", "--", id]);
  const out = await run([...PROGRAMS.codex, "app-server"], {
    until: /^\{"id":2\b.*\n/m,
    says: [
      { id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "0" } } },
      { method: "initialized" },
      { id: 2, method: "skills/list", params: { cwds: [root], forceReload: true } },
    ],
  });
  // It copies a plugin, and makes skills of its commands.
  const original = (path) =>
    Object.keys(files).find((each) =>
      files[each] === new TextDecoder("utf-8", { ignoreBOM: true }).decode(Deno.readFileSync(path))
    );
  return jsonLinesOf(out).find(({ id }) => id === 2).result.data[0].skills
    .filter(({ scope, name }) => scope !== "system" && !name.includes("source-command-")).map(({ path }) =>
      original(path)
    );
}

async function askInstaller(root) {
  const out = await sandbox(root)([...PROGRAMS.skills, "add", root, "--list"]);
  // deno-lint-ignore no-control-regex
  return out.replace(/\x1b\[[\d;?]*\w/g, "").match(/(?<=^[│|] {4})\S.*/gm) ?? [];
}

const pathsIn = (root, paths) =>
  (paths ?? []).filter((path) => path.startsWith(root)).map((path) => portablePath(root, Deno.realPathSync(path)));

async function askGemini(root) {
  const run = sandbox(root, { ".gemini/trustedFolders.json": JSON.stringify({ [root]: "TRUST_FOLDER" }) });
  return pathsIn(
    root,
    (await run([...PROGRAMS.gemini, "skills", "list"], { withErrors: true })).match(/(?<=Location: +)\S.*/g),
  );
}

async function askOpenCode(root) {
  // It ends before a pipe has taken a long answer.
  const script = '"$@" >"$HOME/answer"; /bin/cat "$HOME/answer"';
  const out = await sandbox(root)(["/bin/sh", "-c", script, "sh", ...PROGRAMS.opencode, "debug", "skill", "--pure"]);
  return pathsIn(root, parseJson(out)?.map(({ location }) => location));
}

const ASKERS = {
  "claude-code": askClaudeCode,
  codex: askCodex,
  skills: askInstaller,
  gemini: askGemini,
  opencode: askOpenCode,
};

/** Those two are slow to start, and are asked only where they have a folder. */
const FOLDERS = { gemini: /^\.(?:gemini|agents)\/skills/, opencode: /^\.(?:opencode|agents)\/skills/ };

export async function answersOn(root, { files, hosts }) {
  const answers = {};
  for (const id of hosts.filter((each) => Object.keys(files).some((path) => FOLDERS[each]?.test(path) ?? true))) {
    answers[id] = [...new Set(await ASKERS[id](root, files))].sort();
  }
  return answers;
}
