import { posix, win32 } from "node:path";

const PROGRAM = "skill-composition";
const WINDOWS_ENDINGS = [".exe", ".cmd", ".bat"];

/** Where to look for the program. */
export interface Machine {
  isWindows: boolean;
  /** The user's setting, which stands in for the search. */
  configured?: string;
  searchPath?: string;
  kindOf(path: string): "file" | "folder" | undefined;
}

/** How the server is started. */
export interface Launch {
  program: string;
  command: string;
  args: string[];
  options?: { shell: true; cwd: string };
}

/** Absent where there is no program. */
export function chooseLaunch({ isWindows, configured, searchPath = "", kindOf }: Machine): Launch | undefined {
  const paths = isWindows ? win32 : posix;
  const unquoted = (path: string): string => isWindows ? path.replaceAll('"', "") : path;
  const places = configured
    ? [unquoted(configured)]
    : searchPath.split(paths.delimiter).map((folder) => paths.join(unquoted(folder), PROGRAM));
  // Beside its `.cmd`, npm puts a script without an ending, which Windows cannot run.
  const runnable = (path: string): string[] =>
    !isWindows || WINDOWS_ENDINGS.includes(paths.extname(path).toLowerCase())
      ? [path]
      : WINDOWS_ENDINGS.map((ending) => path + ending);
  // A relative path would let a repository bring its own program.
  const program = places.flatMap(runnable).find((path) => paths.isAbsolute(path) && kindOf(path) === "file");
  if (!program) return undefined;
  if (!isWindows || /\.exe$/i.test(program)) return { program, command: program, args: ["lsp"] };
  // Only cmd.exe runs a shim, and Node quotes nothing for it. It looks for the shim's `node` in the working folder
  // first, so that must not be the repository.
  return { program, command: `"${program}" lsp`, args: [], options: { shell: true, cwd: paths.dirname(program) } };
}

/** Why `chooseLaunch` found no program. */
export function whyNoLaunch({ configured, kindOf }: Machine): string {
  if (!configured) return `${PROGRAM} is not on the PATH`;
  return kindOf(configured) === "folder"
    ? `${configured} is a folder and not the program`
    : `There is no program at ${configured}`;
}

/** The command that shows the setting. It is the machine's, so a remote window lists it only among the remote settings. */
export function settingsCommand(remoteName?: string): string {
  return remoteName ? "workbench.action.openRemoteSettings" : "workbench.action.openSettings";
}
