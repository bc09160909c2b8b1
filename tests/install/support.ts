import { PACKAGE_FILE } from "../../scripts/build/package.ts";
import { demand, runProgram } from "../../scripts/build/process.ts";
import { join, resolve } from "../../src/system/paths.ts";
import { folderWith } from "../support/library.ts";

export const TARBALL = resolve("dist", PACKAGE_FILE);

/** Installs the built tarball into a new prefix. Gives its command, and the bundle's entry in the installed copy. */
export async function installPackage(...flags) {
  const prefix = folderWith();
  const args = ["install", "--global", "--prefix", prefix, "--prefer-offline", ...flags, TARBALL];
  demand(await runProgram("npm", args, { cwd: prefix }), "Installing");
  return {
    command: join(prefix, "bin/skill-composition"),
    entry: join(prefix, "lib/node_modules/skill-composition/dist/package/main.js"),
  };
}
