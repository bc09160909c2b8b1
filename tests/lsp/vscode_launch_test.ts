import { chooseLaunch, settingsCommand, whyNoLaunch } from "../../integrations/vscode/launch.ts";
import { deepEqual, equal } from "../support/assert.ts";

const NPM = "C:\\Users\\Ann & Bo\\npm";
const SHIM = `${NPM}\\skill-composition.cmd`;
const BINARY = "C:\\Program Files\\bin\\skill-composition.exe";
const having = (...files) => (path) => files.includes(path) ? "file" : undefined;
const onWindows = (machine) =>
  chooseLaunch({ isWindows: true, kindOf: having(`${NPM}\\skill-composition`, SHIM, BINARY), ...machine });
const direct = (program) => ({ program, command: program, args: ["lsp"] });

Deno.test("the extension runs a shim through the shell, quoted, and outside the repository", () => {
  const launch = { program: SHIM, command: `"${SHIM}" lsp`, args: [], options: { shell: true, cwd: NPM } };
  for (const searchPath of [`C:\\Windows;${NPM}`, `"${NPM}\\";C:\\Program Files\\bin`]) {
    deepEqual(onWindows({ searchPath }), launch, searchPath);
  }
  for (const configured of [SHIM, `"${SHIM}"`, `${NPM}\\skill-composition`]) {
    deepEqual(onWindows({ configured }), launch, configured);
  }
});

Deno.test("the extension runs a binary without a shell", () => {
  deepEqual(onWindows({ searchPath: `C:\\Program Files\\bin;${NPM}` }), direct(BINARY));
  const program = "/my bin/skill-composition";
  deepEqual(chooseLaunch({ isWindows: false, searchPath: "/bin:/my bin", kindOf: having(program) }), direct(program));
});

Deno.test("the extension runs nothing by a relative path, or in place of a missing setting", () => {
  for (const isWindows of [true, false]) {
    for (const machine of [{}, { searchPath: "." }, { configured: "bin/skill-composition" }]) {
      equal(chooseLaunch({ isWindows, kindOf: () => "file", ...machine }), undefined);
    }
  }
  equal(onWindows({ configured: "C:\\gone.exe", searchPath: NPM }), undefined);
});

Deno.test("a folder is not run, and is called a folder", () => {
  const machine = { isWindows: false, configured: "/opt/tools", kindOf: () => "folder" };
  deepEqual([chooseLaunch(machine), whyNoLaunch(machine)], [undefined, "/opt/tools is a folder and not the program"]);
});

Deno.test("a remote window opens the remote settings, where the path is kept", () =>
  deepEqual([settingsCommand("ssh-remote"), settingsCommand()], [
    "workbench.action.openRemoteSettings",
    "workbench.action.openSettings",
  ]));
