import { type Connection, LSPErrorCodes, ResponseError } from "vscode-languageserver";
import { Blocked } from "../blocked.ts";
import type { Terminal } from "../cli/terminal.ts";
import { VERSION } from "../version.ts";
import type { WorkspaceOptions } from "../workspace/workspace.ts";
import { type Abilities, abilitiesOf } from "./abilities.ts";
import { watchProcess } from "./client_process.ts";
import { codeActions } from "./code_actions.ts";
import { completion, COMPLETION_TRIGGERS } from "./completion.ts";
import { Lifecycle } from "./lifecycle.ts";
import { definition, hover, references } from "./navigation.ts";
import { chooseEncoding } from "./positions.ts";
import type { ProjectFile } from "./project_file.ts";
import { pathOfUri, Projects } from "./projects.ts";
import { prepareRename } from "./rename_edit.ts";
import { Renames } from "./renames.ts";
import { connect } from "./transport.ts";

/** A skill is a few kilobytes, and is read whole on each change anyway. */
const WHOLE_TEXT = 1;

/** What the command line says in place of the editor's folders and process. */
interface Overrides {
  root?: string;
  clientProcessId?: string;
}

/** Serves one editor until it leaves, and returns the exit code. */
export async function serve(
  terminal: Terminal,
  options: WorkspaceOptions,
  { root, clientProcessId }: Overrides,
): Promise<number> {
  const end = Promise.withResolvers<number>();
  const lifecycle = new Lifecycle();
  const connection = connect(terminal, lifecycle, end.resolve);
  const projects = new Projects(terminal.system, options, connection);
  let abilities = abilitiesOf({ capabilities: {} });
  let folders: string[] = [];
  const followFolders = (): void =>
    projects.setFolders(root ? [root] : folders.flatMap((uri) => pathOfUri(uri) ?? []), !!root);
  const endWith = (id: string | number | null): void =>
    void end.promise.then(
      watchProcess(terminal.system, id, () => end.resolve(lifecycle.stage === "shut down" ? 0 : 1)),
    );

  if (clientProcessId) endWith(clientProcessId);
  connection.onInitialize((client) => {
    const { capabilities, workspaceFolders, rootUri, processId } = client;
    abilities = abilitiesOf(client);
    folders = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
    projects.encoding = chooseEncoding(capabilities.general?.positionEncodings);
    if (!clientProcessId) endWith(processId);
    lifecycle.stage = "serving";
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
        renameProvider: abilities.preparesRename ? { prepareProvider: true } : true,
        workspace: {
          workspaceFolders: { supported: true, changeNotifications: true },
          fileOperations: { willRename: { filters: [{ scheme: "file", pattern: { glob: "**/*" } }] } },
        },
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
  connection.onShutdown(() => void (lifecycle.stage = "shut down"));
  connection.onDidOpenTextDocument(({ textDocument: { uri, version, text } }) => projects.edit(uri, version, text));
  connection.onDidChangeTextDocument(({ textDocument: { uri, version }, contentChanges }) => {
    for (const { text } of contentChanges.slice(-1)) projects.edit(uri, version, text);
  });
  connection.onDidCloseTextDocument(({ textDocument: { uri } }) => projects.close(uri));
  answerRequests(connection, projects, () => abilities);

  connection.listen();
  return await end.promise.finally(() => projects.closeAll());
}

function answerRequests(connection: Connection, projects: Projects, abilities: () => Abilities): void {
  const answer = <Params extends { textDocument: { uri: string } }, Result>(
    handle: (file: ProjectFile, params: Params) => Result | Promise<Result>,
  ) =>
  async (params: Params): Promise<Result | null> => {
    const file = await projects.fileOf(params.textDocument.uri);
    try {
      return file ? await handle(file, params) : null;
    } catch (error) {
      throw error instanceof Blocked ? new ResponseError(LSPErrorCodes.RequestFailed, error.message) : error;
    }
  };
  connection.onCodeAction(answer((file, params) => codeActions(file, params, abilities())));
  connection.onCompletion(answer(completion));
  connection.onDefinition(answer(definition));
  connection.onReferences(answer(references));
  connection.onHover(answer(hover));
  connection.onPrepareRename(answer(prepareRename));
  // A notification, since no answer is wanted.
  const tell = (message: string): void => void connection.sendNotification("window/showMessage", { type: 2, message });
  const renames = new Renames(projects, abilities, tell);
  connection.onRenameRequest(answer((file, params) => renames.at(file, params)));
  connection.workspace.onWillRenameFiles((params) => renames.beforeMoving(params));
}
