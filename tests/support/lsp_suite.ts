import { uriOf } from "../../scripts/bench/lsp_client.ts";
import { join } from "../../src/system/paths.ts";
import { deepEqual, equal, match } from "./assert.ts";
import { folderWith, skill, skillFiles, write } from "./library.ts";
import { editorTests, FILES, PACK, span } from "./lsp_editor.ts";
import { testProtocol } from "./lsp_protocol_suite.ts";
import { sleep } from "./process.ts";

/** The tests of the language server, for the source and for the binary. */
export function testLanguageServer(command) {
  const test = editorTests(command);
  testProtocol(command);

  test("unsaved text is checked, and the disk counts again once it is closed", async ({ open, client, uri, shows }) => {
    const [{ code, severity, range }] = await open("😀 Run `fold-shrits`.");
    deepEqual([code, severity, range], ["missing-target", 1, span(5, 8, 19)]);
    client.tell("textDocument/didClose", { textDocument: { uri: uri(PACK) } });
    await shows(PACK, "");
  });

  test("a hook is checked as it is typed, and has its fix", async ({ root, client, uri }) => {
    const text = '{ "hooks": { "Stop": [{ "hooks": [{ "type": "command", "command": "sh ./lock.sh" }] }] } }';
    const [{ code, range }] = await client.type(join(root, "hooks/hooks.json"), text, "open");
    const textDocument = { uri: uri("hooks/hooks.json") };
    const { result: [{ title }] } = await client.ask("textDocument/codeAction", {
      textDocument,
      range,
      context: { diagnostics: [] },
    });
    deepEqual([code, range, title], ["working-directory", span(0, 70, 79), "Write ${CLAUDE_PLUGIN_ROOT}/lock.sh"]);
  }, { files: { ...FILES, "lock.sh": "", "hooks/hooks.json": "{}" } });

  for (const [encoding, start] of [["utf-8", 10], ["utf-32", 7]]) {
    test(`columns count in ${encoding} where the client asks for that`, async ({ open, offered }) => {
      deepEqual([offered.positionEncoding, (await open("😀 Run `fold-shrits`."))[0].range.start.character], [
        encoding,
        start,
      ]);
    }, { capabilities: { general: { positionEncodings: [encoding] } } });
  }

  test("a change on disk, and a draft that is not saved, break and mend other files", async ({ root, client, shows }) => {
    const path = "skills/fold-shirts/SKILL.md";
    await client.type(join(root, path), FILES[path], "open");
    Deno.removeSync(join(root, "skills/fold-shirts"), { recursive: true });
    await shows(PACK, "missing-target");
    await shows("README.md", "dead-link");
    await client.type(join(root, "skills/new/SKILL.md"), skill("fold-shirts"), "open");
    await shows(PACK, "");
  });

  test(
    "an edit of one body reaches the links to it, and the rest is still watched",
    async ({ root, open, type, shows }) => {
      await open("## Shoes");
      await shows("AGENTS.md", "missing-target");
      await type("## Boots");
      await shows("CLAUDE.md", "dead-anchor");
      await type("## Shoes");
      await shows("CLAUDE.md", "");
      write(root, "AGENTS.md", "Run `fold-shirts`.");
      await shows("AGENTS.md", "");
    },
    {
      files: {
        ...FILES,
        [PACK]: skill("pack-bag", "## Shoes"),
        "CLAUDE.md": `See [the shoes](${PACK}#shoes).`,
        "AGENTS.md": "Run `fold-shrits`.",
      },
    },
  );

  test("a broken configuration is shown in its file", async ({ root, shows }) => {
    await shows("skill-composition.yaml", "blocked");
    write(root, "skill-composition.yaml", "external: []");
    await shows("skill-composition.yaml", "");
  }, { files: { ...FILES, "skill-composition.yaml": "externl: []" } });

  test("a folder without skills is quiet, and folders come and go", async ({ root, client, uri, shows }) => {
    const textDocument = { uri: uri("README.md"), version: 1, text: "Run the `lost-one` skill." };
    client.tell("textDocument/didOpen", { textDocument });
    equal(
      (await client.ask("textDocument/hover", { textDocument, position: { line: 0, character: 10 } })).result,
      null,
    );
    await sleep(400);
    deepEqual(client.inbox, []);
    const other = folderWith(skillFiles({ "pack-bag": "Run `lost-one`." }));
    const folders = [{ name: "other", uri: uriOf(other) }];
    client.tell("workspace/didChangeWorkspaceFolders", { event: { added: folders, removed: [] } });
    await shows(PACK, "missing-target", other);
    client.tell("workspace/didChangeWorkspaceFolders", { event: { added: [], removed: folders } });
    await shows(PACK, "", other);
    write(root, PACK, skill("pack-bag"));
    await shows("README.md", "missing-target");
  }, { files: { "README.md": "Text." } });

  test("a typo has its near name and both declarations as quick fixes", async ({ open, at }) => {
    await open("Run `/trip:fold-shrits`.");
    const { result } = await at("codeAction", 0, { range: span(5, 9, 9), context: { diagnostics: [] } });
    deepEqual(result[0].edit.documentChanges[0].edits, [{ range: span(5, 6, 22), newText: "trip:fold-shirts" }]);
    deepEqual(
      result.slice(1).map(({ edit }) => [edit.documentChanges[0].kind, edit.documentChanges[1].edits[0].newText]),
      [
        ["create", 'external: ["trip:fold-shrits"]\n'],
        ["create", 'not-skills: ["trip:fold-shrits"]\n'],
      ],
    );
  });

  test("names are completed after a mark, and not in ordinary text", async ({ open, type, at }) => {
    await open("");
    const offers = async (text) => {
      await type(text);
      return (await at("completion", text.length)).result.map(({ label, detail }) => `${label}: ${detail}`);
    };
    for (const text of ["Run /", "Run $fo", "Run `", "Run `/trip:", "Run trip:f", "Skill("]) {
      deepEqual((await offers(text)).sort(), ["fold-shirts: Folds <b>shirts</b>.", "pack-bag: Does one chore."], text);
    }
    for (const text of ["Run fo", "Run `ls`", "src/", "Note:", "```", "Run /other:"]) {
      deepEqual(await offers(text), [], text);
    }
  });

  test("a name has a definition, references and a hover, and another word has none", async ({ open, at, uri }) => {
    await open("Run `fold-shirts`.");
    equal((await at("definition", 8)).result.uri, uri("skills/fold-shirts/SKILL.md"));
    deepEqual((await at("references", 8, { context: { includeDeclaration: false } })).result, [
      { uri: uri("README.md"), range: span(0, 19, 30) },
      { uri: uri(PACK), range: span(5, 5, 16) },
    ]);
    const { kind, value } = (await at("hover", 8)).result.contents;
    equal(kind, "plaintext");
    match(value, /Folds <b>shirts<\/b>.\n\nRead as: invokes; confidence 1.00; a plain call/);
    for (const method of ["definition", "hover", "prepareRename"]) equal((await at(method, 1)).result, null);
  });

  test("a rename edits the unsaved text and then moves the folder, and a taken name is refused", async ({ open, at, uri }) => {
    await open("Then run `fold-shirts`.");
    const { documentChanges: changes } = (await at("rename", 12, { newName: "press-shirts" })).result;
    deepEqual(changes.find(({ textDocument }) => textDocument?.uri === uri(PACK)).edits[0].range, span(5, 10, 21));
    deepEqual(changes.at(-1), {
      kind: "rename",
      oldUri: uri("skills/fold-shirts"),
      newUri: uri("skills/press-shirts"),
    });
    match((await at("rename", 12, { newName: "pack-bag" })).error.message, /is taken/);
  });

  test("a malformed message gets an error, and the server goes on", async ({ client, open }) => {
    for (const [body, code] of [["{nope", -32700], ["[]", -32600], ["null", -32600]]) {
      client.send(body);
      equal((await client.take(({ id }) => id === null)).error.code, code);
    }
    equal(typeof (await client.ask("textDocument/hover", {})).error.code, "number");
    equal((await client.ask("no/such")).error.code, -32601);
    client.tell("textDocument/didChange", {});
    // The protocol library's own watch on the editor's process would have ended the server by now.
    await sleep(3200);
    equal((await open("Run `lost-one`.")).length, 1);
  });
}
