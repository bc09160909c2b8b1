import type * as lsp from "vscode-languageserver";
import { isRecord } from "../values.ts";
import { pathMatcher } from "../workspace/globs.ts";

/** What a client can do with an edit. */
export interface Abilities {
  preparesRename: boolean;
  takesDocumentChanges: boolean;
  createsFiles: boolean;
  movesFiles: boolean;
  /** The client's own command that saves the file at an address. The protocol has no request for that. */
  saveCommand?: string;
  /** Whether the client would have sent this file's text, if it had the file open. */
  shares(path: string): boolean;
}

export function abilitiesOf(
  client: Pick<lsp.InitializeParams, "capabilities" | "clientInfo" | "initializationOptions">,
): Abilities {
  const { capabilities: { workspace, textDocument }, clientInfo, initializationOptions } = client;
  const { saveCommand, sharedFiles } = isRecord(initializationOptions)
    ? initializationOptions
    : {} as Record<string, unknown>;
  // An editor sends a server only the kinds of file that it was set up for, and the protocol does not tell which.
  // A client that is no editor, and has no name, holds no text but what it sends.
  const shared = Array.isArray(sharedFiles) ? sharedFiles.map(String) : [clientInfo ? "*.md" : "*"];
  const { documentChanges, resourceOperations } = workspace?.workspaceEdit ?? {};
  // File operations travel in `documentChanges`, and Neovim names only the operations.
  const can = (operation: lsp.ResourceOperationKind): boolean =>
    documentChanges !== false && !!resourceOperations?.includes(operation);
  return {
    preparesRename: !!textDocument?.rename?.prepareSupport,
    takesDocumentChanges: !!documentChanges,
    createsFiles: can("create"),
    movesFiles: can("rename"),
    saveCommand: typeof saveCommand === "string" ? saveCommand : undefined,
    shares: pathMatcher(shared),
  };
}
