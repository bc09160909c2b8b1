import { Disposable, FileType, type Uri, workspace } from "vscode";
import { isOfLibrary, LIBRARY_GLOB } from "./files.ts";

/** A build makes many folders at once, and one search does for them all. */
const SEARCH_DELAY_MS = 1000;

const isWanted = ({ scheme, path }: Uri): boolean => scheme === "file" && isOfLibrary(path);

/** Calls `listener` once, as soon as the workspace has a skill, command, agent, manifest or hook, or one is opened. */
export function onFirstLibraryFile(listener: () => void): Disposable {
  let isWaiting = true;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const found = (): void => {
    if (!isWaiting) return;
    waiting.dispose();
    listener();
  };
  const search = async (): Promise<void> => {
    timer = undefined;
    if ((await workspace.findFiles(LIBRARY_GLOB, "**/node_modules/**", 1)).length > 0) found();
  };
  const created = async (uri: Uri): Promise<void> => {
    if (uri.path.includes("/node_modules/")) return;
    if (isWanted(uri)) return found();
    // A folder that is moved or copied in may be told of without its files.
    const type = await workspace.fs.stat(uri).then(({ type }) => type, () => FileType.Unknown);
    if (isWaiting && type & FileType.Directory) timer ??= setTimeout(search, SEARCH_DELAY_MS);
  };
  const watcher = workspace.createFileSystemWatcher("**/*", false, true, true);
  const waiting = Disposable.from(
    watcher,
    watcher.onDidCreate(created),
    workspace.onDidChangeWorkspaceFolders(search),
    workspace.onDidOpenTextDocument(({ uri }) => isWanted(uri) && found()),
    new Disposable(() => {
      isWaiting = false;
      clearTimeout(timer);
    }),
  );
  if (workspace.textDocuments.some(({ uri }) => isWanted(uri))) found();
  else search();
  return waiting;
}
