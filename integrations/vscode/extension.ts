import { statSync } from "node:fs";
import process from "node:process";
import { commands, env, type ExtensionContext, Uri, window, workspace } from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { CLIENT_OPTIONS, SAVE_COMMAND } from "./files.ts";
import { onFirstLibraryFile } from "./first_file.ts";
import { chooseLaunch, settingsCommand, whyNoLaunch } from "./launch.ts";

const SETTING = "skillComposition.path";

let client: LanguageClient | undefined;
/** The latest start, which the next waits for. Absent until the server is first wanted. */
let starting: Promise<void> | undefined;

export function activate({ subscriptions }: ExtensionContext): void {
  subscriptions.push(
    commands.registerCommand("skillComposition.restart", restart),
    commands.registerCommand(SAVE_COMMAND, save),
    workspace.onDidChangeConfiguration((change) => starting && change.affectsConfiguration(SETTING) && restart()),
    onFirstLibraryFile(() => starting ?? restart()),
  );
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.dispose();
  client = undefined;
}

function restart(): Promise<void> {
  return starting = (starting ?? Promise.resolve()).then(start, start);
}

async function start(): Promise<void> {
  await deactivate();
  const configured = workspace.getConfiguration().get<string>(SETTING);
  const isWindows = process.platform === "win32";
  const machine = { isWindows, configured, searchPath: process.env.PATH, kindOf };
  const launch = chooseLaunch(machine);
  if (!launch) {
    return tell(
      `${whyNoLaunch(machine)}, so skill references are not checked. Install it, or give its whole path in ${SETTING}.`,
    );
  }
  const { program, ...server } = launch;
  client = new LanguageClient("skillComposition", "Skill Composition", server, CLIENT_OPTIONS);
  await client.start().catch(() =>
    tell(`${program} did not start as a language server. Check that it runs, and is 0.2.0 or later.`)
  );
}

function kindOf(path: string): "file" | "folder" | undefined {
  try {
    return statSync(path).isDirectory() ? "folder" : "file";
  } catch {
    return undefined;
  }
}

/** Follows a quick fix that edits another file. */
async function save(address: string): Promise<void> {
  const document = await workspace.openTextDocument(Uri.parse(address));
  if (!document.isDirty || await document.save()) return;
  window.showWarningMessage(
    `${workspace.asRelativePath(document.uri)} is not saved, so lint does not see the fix yet.`,
  );
}

function tell(message: string): void {
  window.showErrorMessage(message, "Open Settings")
    .then((choice) => choice && commands.executeCommand(settingsCommand(env.remoteName), { query: SETTING }));
}
