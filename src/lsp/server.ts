import { type ClientCapabilities, type Connection, LSPErrorCodes, ResponseError } from "vscode-languageserver";
import { Blocked } from "../blocked.ts";
import type { Terminal } from "../cli/terminal.ts";
import { VERSION } from "../version.ts";
import type { WorkspaceOptions } from "../workspace/workspace.ts";
import { codeActions } from "./code_actions.ts";
import { completion, COMPLETION_TRIGGERS } from "./completion.ts";
import { definition, hover, references } from "./navigation.ts";
import { chooseEncoding } from "./positions.ts";
import type { ProjectFile } from "./project_file.ts";
import { pathOfUri, Projects } from "./projects.ts";
import { prepareRename, rename } from "./rename.ts";
import { connect } from "./transport.ts";

/** A skill is a few kilobytes, and is read whole on each change anyway. */
const WHOLE_TEXT = 1;

/** Serves one editor until it leaves, and returns the exit code. A `root` stands in for the editor's folders. */
export async function serve(terminal: Terminal, options: WorkspaceOptions, root?: string): Promise<number> {
  const end = Promise.withResolvers<number>();
  const connection = connect(terminal, end.resolve);
  const projects = new Projects(terminal.system, options, connection);
  let client: ClientCapabilities = {};
  let folders: string[] = [];
  const followFolders = (): void =>
    projects.setFolders(root ? [root] : folders.flatMap((uri) => pathOfUri(uri) ?? []), !!root);

  connection.onInitialize(({ capabilities, workspaceFolders, rootUri }) => {
    client = capabilities;
    folders = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
    projects.encoding = chooseEncoding(client.general?.positionEncodings);
    return {
      serverInfo: { name: "skill-composition", version: VERSION },
      capabilities: {
        positionEncoding: projects.encoding,
        textDocumentSync: { openClose: true, change: WHOLE_TEXT },
        codeActionProvider: { codeActionKinds: ["quickfix"] },
        completionProvider: { triggerCharacters: COMPLETION_TRIGGERS },
        definitionProvider: true,
        referencesProvider: true,
        hoverProvider: true,
        renameProvider: { prepareProvider: true },
        workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
      },
    };
  });
  connection.onInitialized(() => {
    followFolders();
    connection.onNotification("workspace/didChangeWorkspaceFolders", ({ event: { added, removed } }) => {
      const urisOf = (list: { uri: string }[]): string[] => list.map(({ uri }) => uri);
      folders = [...folders.filter((uri) => !urisOf(removed).includes(uri)), ...urisOf(added)];
      followFolders();
    });
  });
  connection.onDidOpenTextDocument(({ textDocument: { uri, version, text } }) => projects.edit(uri, version, text));
  connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
    for (const { text } of contentChanges.slice(-1)) projects.edit(uri, version, text);
  });
  connection.onDidCloseTextDocument(({ textDocument: { uri } }) => projects.close(uri));
  answerRequests(
    connection,
    projects,
    () => client.workspace?.workspaceEdit?.resourceOperations?.includes("create") ?? false,
  );

  connection.listen();
  return await end.promise.finally(() => projects.closeAll());
}

function answerRequests(connection: Connection, projects: Projects, canCreate: () => boolean): void {
  const answer = <Params extends { textDocument: { uri: string } }, Result>(
    handle: (file: ProjectFile, params: Params) => Result,
  ) =>
  async (params: Params): Promise<Result | null> => {
    const file = await projects.fileOf(params.textDocument.uri);
    try {
      return file ? handle(file, params) : null;
    } catch (error) {
      throw error instanceof Blocked ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
    }
  };
  connection.onCodeAction(answer((file, params) => codeActions(file, params, canCreate())));
  connection.onCompletion(answer(completion));
  connection.onDefinition(answer(definition));
  connection.onReferences(answer(references));
  connection.onHover(answer(hover));
  connection.onPrepareRename(answer(prepareRename));
  connection.onRenameRequest(answer((file, params) => {
    const { edit, notes } = rename(file, params);
    // A notification, since no answer is wanted.
    for (const message of notes) connection.sendNotification("window/showMessage", { type: 2, message });
    return edit;
  }));
}
