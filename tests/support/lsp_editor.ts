import { LspClient, uriOf } from "../../scripts/bench/lsp_client.ts";
import { join } from "../../src/system/paths.ts";
import { equal } from "./assert.ts";
import { folderWith, skill, skillFiles, write } from "./library.ts";

export const PACK = "skills/pack-bag/SKILL.md";
export const FILES = {
  ...skillFiles({ "pack-bag": "Run `fold-shirts`." }),
  "skills/fold-shirts/SKILL.md": skill("fold-shirts", "Fold them.", "Folds <b>shirts</b>."),
  ".claude-plugin/plugin.json": '{ "name": "trip" }',
  "README.md": "😀 See [it](skills/fold-shirts/SKILL.md).\n",
};
const EDITS_FILES = {
  workspace: { workspaceEdit: { documentChanges: true, resourceOperations: ["create", "rename"] } },
};
export const span = (line, from, to) => ({ start: { line, character: from }, end: { line, character: to } });

/** Gives the way to declare a test that has a repository, a server on it, and the means of an editor. */
export function editorTests(command) {
  return (
    name,
    run,
    { files = FILES, capabilities = EDITS_FILES, initializationOptions, clientInfo, flags = [] } = {},
  ) =>
    Deno.test(`lsp: ${name}`, async () => {
      const root = join(folderWith(), "my é skills");
      for (const [path, text] of Object.entries(files)) write(root, path, text);
      const client = new LspClient([...command, ...flags]);
      const workspaceFolders = [{ name: "skills", uri: uriOf(root) }];
      const { result } = await client.ask("initialize", {
        processId: Deno.pid,
        capabilities,
        workspaceFolders,
        initializationOptions,
        clientInfo,
      });
      client.tell("initialized", {});
      const uri = (path) => uriOf(join(root, path));
      const editor = {
        root,
        client,
        offered: result.capabilities,
        uri,
        open: (body, path = PACK) => client.type(join(root, path), skill("pack-bag", body), "open"),
        type: (body) => client.type(join(root, PACK), skill("pack-bag", body)),
        at: (method, character, more) =>
          client.ask(`textDocument/${method}`, {
            textDocument: { uri: uri(PACK) },
            position: { line: 5, character },
            ...more,
          }),
        // Diagnostics that hold for a moment only may come first.
        shows: (path, codes, base = root) =>
          client.take(({ params }) =>
            params?.uri === uriOf(join(base, path)) && params.diagnostics.map(({ code }) => code).join() === codes
          ),
      };
      try {
        await run(editor);
      } finally {
        equal(await client.stop(), 0);
      }
    });
}
