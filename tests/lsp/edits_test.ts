import picomatch from "picomatch";
import { CLIENT_OPTIONS, isOfLibrary, LIBRARY_GLOB } from "../../integrations/vscode/files.ts";
import { join } from "../../src/system/paths.ts";
import { deepEqual, equal, match } from "../support/assert.ts";
import { commit, git } from "../support/git.ts";
import { skill, write } from "../support/library.ts";
import { editorTests, FILES, PACK, span } from "../support/lsp_editor.ts";
import { FROM_SOURCE } from "../support/process.ts";
import { hooksOf } from "../support/renaming.ts";

const test = editorTests(FROM_SOURCE);
const SCRIPT = "skills/fold-shirts/scripts/crease.sh";
const CALLERS = {
  "scripts/ci.sh": `#!/bin/sh\nset -e\nsh ${SCRIPT}\n`,
  ".github/workflows/ci.yml": `steps:\n  - run: sh ${SCRIPT}\n`,
  "Makefile": `all:\n\tsh ${SCRIPT}\n`,
};
const HOOKS = "hooks/hooks.json";
const files = { ...FILES, ...CALLERS, [SCRIPT]: "", [HOOKS]: hooksOf(`sh \${CLAUDE_PLUGIN_ROOT}/${SCRIPT}`) };
const NAMED = { files, clientInfo: { name: "an editor" } };

const send = ({ client, uri }, path, text) =>
  client.tell("textDocument/didOpen", { textDocument: { uri: uri(path), version: 7, languageId: "", text } });
const ask = ({ client, uri }, method, path, text, word, more) => {
  const lines = text.slice(0, text.indexOf(word) + 1).split("\n");
  const position = { line: lines.length - 1, character: lines.at(-1).length };
  return client.ask(`textDocument/${method}`, { textDocument: { uri: uri(path) }, position, ...more });
};
const renameSkill = (editor) => editor.at("rename", 8, { newName: "press-shirts" });

/** The version that an edit was made against, and the text with it made. */
function edited({ documentChanges }, address, text) {
  const { textDocument, edits } = documentChanges.find(({ textDocument }) => textDocument?.uri === address);
  const lines = text.split("\n");
  for (const { range: { start, end }, newText } of edits.toReversed()) {
    lines[start.line] = lines[start.line].slice(0, start.character) + newText + lines[start.line].slice(end.character);
  }
  return [textDocument.version, lines.join("\n")];
}

test("with the extension's selection of files, a rename edits each script as it is typed", async (editor) => {
  const isSelected = (path) =>
    CLIENT_OPTIONS.documentSelector.some(({ scheme, pattern = "**" }) =>
      scheme === "file" && picomatch(pattern, { dot: true })(path)
    );
  const typed = Object.entries(CALLERS).map(([path, text]) => [path, `# a new line, which is not saved yet\n${text}`]);
  for (const [path, text] of typed) if (isSelected(path)) send(editor, path, text);
  const { result } = await renameSkill(editor);
  for (const [path, text] of typed) {
    deepEqual(edited(result, editor.uri(path), text), [7, text.replace("fold-", "press-")]);
  }
  deepEqual(edited(result, editor.uri(HOOKS), files[HOOKS]), [null, files[HOOKS].replace("fold-", "press-")]);
}, { ...NAMED, initializationOptions: CLIENT_OPTIONS.initializationOptions });

test(
  "an editor that may hold a script which it does not send is refused, until it sends such files",
  async (editor) => {
    match(
      (await renameSkill(editor)).error.message,
      /hooks.json must change too, and this editor may hold unsaved text/,
    );
    for (const path of [...Object.keys(CALLERS), ".claude-plugin/plugin.json"]) send(editor, path, files[path]);
    equal((await renameSkill(editor)).result.documentChanges.at(-1).kind, "rename");
  },
  NAMED,
);

test("a rename goes by the disk as it is now, and by the open text behind a link", async (editor) => {
  Deno.symlinkSync("notes.md", join(editor.root, "CLAUDE.md"));
  await editor.open("Run `fold-shirts`.");
  const [saved, typed] = [`# saved just now\n${CALLERS["scripts/ci.sh"]}`, "New.\n\nRun `fold-shirts`.\n"];
  write(editor.root, "scripts/ci.sh", saved);
  send(editor, "notes.md", typed);
  const { result } = await renameSkill(editor);
  deepEqual(edited(result, editor.uri("scripts/ci.sh"), saved), [null, saved.replace("fold-", "press-")]);
  deepEqual(edited(result, editor.uri("notes.md"), typed), [7, typed.replace("fold-", "press-")]);
}, { files: { ...files, "notes.md": "Run `fold-shirts`.\n" } });

const READ_ME = `Run [it](${SCRIPT}).\n`;

for (const [path, text] of [["README.md", READ_ME], [HOOKS, files[HOOKS]], ["scripts/ci.sh", files["scripts/ci.sh"]]]) {
  test(`a path in ${path} has a definition and references, and each segment can be renamed`, async (editor) => {
    const at = async (...request) => (await ask(editor, request[0], path, text, ...request.slice(1))).result;
    for (const word of ["crease", "scripts/"]) equal((await at("definition", word)).uri, editor.uri(SCRIPT));
    deepEqual(
      (await at("references", "crease", { context: {} })).map(({ uri }) => uri).sort(),
      ["README.md", HOOKS, ...Object.keys(CALLERS)].map(editor.uri).sort(),
    );
    for (const [word, newName] of [["crease.sh", "iron.sh"], ["scripts", "bin"]]) {
      const { start, end } = await at("prepareRename", word);
      equal(text.split("\n")[start.line].slice(start.character, end.character), word);
      const edit = await at("rename", word, { newName });
      equal(edited(edit, editor.uri(path), text)[1], text.replace(word, newName));
      match(edit.documentChanges.at(-1).newUri, new RegExp(`/${newName}$`));
    }
  }, { files: { ...files, "README.md": READ_ME } });
}

const moving = async ({ client, uri }, ...moves) =>
  (await client.ask("workspace/willRenameFiles", {
    files: moves.map(([from, to]) => ({ oldUri: uri(from), newUri: uri(to) })),
  })).result;

test("a move in the explorer gives the edits, and no move of its own", async (editor) => {
  equal(editor.offered.workspace.fileOperations.willRename.filters.length, 1);
  const edit = await moving(editor, [SCRIPT, "tools/crease.sh"], ["hooks", "hk"]);
  equal(edited(edit, editor.uri("Makefile"), CALLERS.Makefile)[1], "all:\n\tsh tools/crease.sh\n");
  const manifest = ".claude-plugin/plugin.json";
  equal(JSON.parse(edited(edit, editor.uri(manifest), files[manifest])[1]).hooks, "./hk/hooks.json");
  deepEqual(edit.documentChanges.filter(({ kind }) => kind), []);
  match(
    edited(await moving(editor, ["skills/fold-shirts", "skills/iron"]), editor.uri(PACK), files[PACK])[1],
    /Run `iron`/,
  );
}, { files });

test("a move that cannot be followed is told, and that of a rename is not followed twice", async (editor) => {
  equal(await moving(editor, [SCRIPT, 'a "b".sh']), null);
  match((await editor.client.take(({ method }) => method === "window/showMessage")).params.message, /are not updated/);
  await renameSkill(editor);
  equal(await moving(editor, ["skills/fold-shirts", "skills/press-shirts"]), null);
}, { files });

test("a plugin without skills has its problems", ({ shows }) => shows(HOOKS, "missing-script"), {
  files: { ".claude-plugin/plugin.json": '{ "name": "trip" }', [HOOKS]: files[HOOKS] },
});

test("deleting the last skill shows the lines that named it", async ({ root, shows }) => {
  await shows("AGENTS.md", "missing-target");
  Deno.removeSync(join(root, "skills"), { recursive: true });
  await shows("AGENTS.md", "missing-target,missing-target");
}, { files: { [PACK]: skill("pack-bag"), "AGENTS.md": "Run the `pack-bag` skill.\n\nRun the `lost-one` skill.\n" } });

test("in code, a path or a variable is not completed as a skill", async ({ root, open, client, uri }) => {
  await open("");
  const offers = async (text) => {
    await client.type(join(root, PACK), text.replace("|", ""));
    const lines = text.split("|")[0].split("\n");
    const position = { line: lines.length - 1, character: lines.at(-1).length };
    return (await client.ask("textDocument/completion", { textDocument: { uri: uri(PACK) }, position })).result.length >
      0;
  };
  for (const text of ["```sh\ncd /|\n```", "```sh\ncd /|", "```\necho $|\n```", "```\nx=`|\n```", "Run `cd /|`"]) {
    equal(await offers(text), false, text);
  }
  for (const text of ["```\n/|\n```", "```\nSkill(|\n```", "```\na\n```\n\nRun /|", "Run `ls` and `/|`"]) {
    equal(await offers(text), true, text);
  }
});

test("a quick fix has the version of the text that it was made for", async (editor) => {
  send(editor, PACK, skill("pack-bag", "Run `fold-shrits`."));
  await editor.shows(PACK, "missing-target");
  const { result } = await editor.at("codeAction", 0, { range: span(5, 9, 9), context: { diagnostics: [] } });
  equal(result[0].edit.documentChanges[0].textDocument.version, 7);
});

Deno.test("the extension starts for a plugin or project that has no skill, and not for any other", () => {
  const fits = picomatch(LIBRARY_GLOB, { dot: true });
  for (
    const [path, isWanted] of [
      [PACK, true],
      [".claude-plugin/plugin.json", true],
      [".claude/commands/a/go.md", true],
      [HOOKS, true],
      ["src/plugin.json", false],
      ["README.md", false],
    ]
  ) {
    deepEqual([fits(`home/${path}`), isOfLibrary(`/home/${path}`)], [isWanted, isWanted], path);
  }
});

test("a line is flagged as soon as its file is deleted, and a hint is faint", async ({ root, shows, open }) => {
  write(root, "AGENTS.md", "The pump is in `src/well/pump.ts`.");
  write(root, "src/well/pump.ts", "");
  git(root, "init", "-q");
  commit(root);
  open("Invoke `pack-bag`.");
  equal((await shows(PACK, "self-call")).params.diagnostics[0].severity, 4);
  Deno.removeSync(join(root, "src/well/pump.ts"));
  equal((await shows("AGENTS.md", "dead-link")).params.diagnostics[0].severity, 1);
});
