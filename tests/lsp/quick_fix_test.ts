import { join } from "../../src/system/paths.ts";
import { deepEqual, equal } from "../support/assert.ts";
import { cli, indexOf, skill, write } from "../support/library.ts";
import { editorTests, FILES, PACK } from "../support/lsp_editor.ts";
import { FROM_SOURCE } from "../support/process.ts";

const test = editorTests(FROM_SOURCE);
const [INDEX, CONFIG, AGENT] = ["skills/INDEX.md", "skill-composition.yaml", "agents/porter.md"];
const declared = (name, keys = ["external", "not-skills"]) => keys.map((key) => `Add ${name} to "${key}" in ${CONFIG}`);
const packing = (body) => ({ [PACK]: skill("pack-bag", body) });
const porter = (skills) => ({ [AGENT]: `---\nname: porter\ndescription: Carries.\nskills: [${skills}]\n---\n` });
const forking = (agent) => ({
  ...porter("fold-shirts"),
  [PACK]: `---\nname: pack-bag\ndescription: Packs.\ncontext: fork\nagent: ${agent}\n---\n`,
});
const hook = (script) => ({
  "hooks/hooks.json":
    `{ "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "sh \${CLAUDE_PLUGIN_ROOT}/${script}" }] }] } }`,
});
const UNLISTED = { [INDEX]: indexOf(["pack-bag"]) };
const LISTING = [`Add fold-shirts to ${INDEX}`];

async function fixesOf({ client, shows, uri }, path, code) {
  const [{ range }] = (await shows(path, code)).params.diagnostics;
  const asked = { textDocument: { uri: uri(path) }, range, context: { diagnostics: [] } };
  return (await client.ask("textDocument/codeAction", asked)).result;
}

/** The file of a fix, and its text afterwards. */
function applied({ edit }, texts, { uri }) {
  const [{ textDocument: { uri: address }, edits: [{ range, newText }] }] = edit.documentChanges;
  const path = Object.keys(texts).find((each) => uri(each) === address);
  const offset = ({ line, character }) =>
    texts[path].split("\n").slice(0, line).reduce((sum, each) => sum + each.length + 1, character);
  return [path, texts[path].slice(0, offset(range.start)) + newText + texts[path].slice(offset(range.end))];
}

for (
  const [what, path, code, more, titles] of [
    ["an agent's skill", AGENT, "agent-missing-skill", porter("fold-shrits"), [
      "Write fold-shirts",
      ...declared("fold-shrits"),
    ]],
    ["an agent's prefixed skill", AGENT, "agent-missing-skill", porter("trip:fold-shrits"), [
      "Write trip:fold-shirts",
      ...declared("trip:fold-shrits"),
    ]],
    ["a mistyped agent", PACK, "unknown-agent", forking("trip:portre"), [
      "Write trip:porter",
      ...declared("trip:portre", ["external"]),
    ]],
    ["a mistyped agent without its prefix", PACK, "unknown-agent", forking("portre"), [
      "Write trip:porter",
      ...declared("portre", ["external"]),
    ]],
    ["an agent under another prefix", PACK, "unknown-agent", forking("tour:porter"), [
      "Write trip:porter",
      ...declared("tour:porter", ["external"]),
    ]],
    ["an agent from outside", PACK, "unknown-agent", forking("tour:guide"), declared("tour:guide", ["external"])],
    ["an agent that only lacks its prefix", PACK, "unknown-agent", forking("porter"), ["Write trip:porter"]],
    ["a monitor's skill", "monitors/monitors.json", "dead-setting", {
      "monitors/monitors.json":
        '[{ "name": "oven", "description": "Watches.", "command": "true", "when": "on-skill-invoke:fold-shrits" }]',
    }, ["Write fold-shirts"]],
    ["a link to another skill's file", PACK, "dead-link", {
      ...packing("Follow [the list](references/sizes.md#socks)."),
      "skills/fold-shirts/references/sizes.md": "# Socks",
    }, ["Write ../fold-shirts/references/sizes.md"]],
    ["a link with several namesakes", PACK, "dead-link", {
      ...packing("Follow [the list](sizes.md)."),
      "docs/sizes.md": "",
      "skills/pack-bag/my notes/sizes.md": "",
    }, ["Write my%20notes/sizes.md", "Write ../../docs/sizes.md"]],
    ["a mistyped file", PACK, "dead-link", {
      ...packing("Follow [the list](./references/sises.md)."),
      "skills/pack-bag/references/sizes.md": "",
    }, ["Write ./references/sizes.md"]],
    ["a mistyped folder", PACK, "dead-link", packing("Follow [these steps](../fold-shrits/SKILL.md)."), [
      "Write ../fold-shirts/SKILL.md",
    ]],
    ["a link to a skill that is gone", PACK, "dead-link", packing("Follow [these steps](../lost-one/SKILL.md)."), []],
    ["a skill's former folder", PACK, "dead-link", {
      ...packing("Run `$SKILLS/iron-all/scripts/crease.sh`."),
      "skills/fold-shirts/scripts/crease.sh": "",
    }, ["Write $SKILLS/fold-shirts/scripts/crease.sh"]],
    ["a hook's script", "hooks/hooks.json", "missing-script", { ...hook("bin/lokc.sh"), "bin/lock.sh": "" }, [
      "Write ${CLAUDE_PLUGIN_ROOT}/bin/lock.sh",
    ]],
    ["a manifest's entry", ".claude-plugin/plugin.json", "dead-entry", {
      ".claude-plugin/plugin.json": '{ "name": "trip", "skills": ["./skills/pack-bag", "./skills/fold-shrits"] }',
    }, ["Write ./skills/fold-shirts"]],
    ["a call of an unlisted skill", PACK, "missing-target", UNLISTED, LISTING],
    ["an agent's unlisted skill", AGENT, "agent-missing-skill", { ...UNLISTED, ...porter("fold-shirts") }, LISTING],
    ["an unlisted skill", "skills/fold-shirts/SKILL.md", "unlisted-skill", UNLISTED, LISTING],
  ]
) {
  const files = { ...FILES, [CONFIG]: "", ...more };
  test(`${what} has its quick fixes, and each settles it`, async (editor) => {
    const fixes = await fixesOf(editor, path, code);
    deepEqual(fixes.map(({ title }) => title), titles);
    for (const fix of fixes) {
      equal(fix.command, undefined);
      const [changed, text] = applied(fix, files, editor);
      write(editor.root, changed, text);
      const { problems } = JSON.parse((await cli(editor.root, ["lint", "--format", "json"])).out);
      deepEqual(problems.filter((problem) => problem.path === path), [], fix.title);
      write(editor.root, changed, files[changed]);
    }
  }, { files });
}

test("a fix in another file comes with the client's command to save that file", async (editor) => {
  const saved = async (path, code) =>
    (await fixesOf(editor, path, code)).map(({ command }) => command && [command.command, ...command.arguments]);
  const saving = (path) => ["my.save", editor.uri(path)];
  deepEqual(await saved(AGENT, "agent-missing-skill"), [undefined, saving(CONFIG), saving(CONFIG)]);
  deepEqual(await saved(PACK, "missing-target"), [saving(INDEX)]);
}, { files: { ...FILES, ...UNLISTED, ...porter("pack-bga") }, initializationOptions: { saveCommand: "my.save" } });

test("a name that has moved since the last pass is not written over its old place", async (editor) => {
  const [{ range }] = (await editor.shows(AGENT, "agent-missing-skill")).params.diagnostics;
  const textDocument = { uri: editor.uri(AGENT) };
  await editor.client.type(join(editor.root, AGENT), porter("pack-bag, fold-shirts")[AGENT], "open");
  const { result } = await editor.client.ask("textDocument/codeAction", {
    textDocument,
    range,
    context: { diagnostics: [] },
  });
  deepEqual(result.filter(({ title }) => title.startsWith("Write")), []);
}, { files: { ...FILES, ...porter("fold-shrits") } });
