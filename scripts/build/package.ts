import { join, resolve } from "../../src/system/paths.ts";
import { VERSION } from "../../src/version.ts";
import { bundle, IMPORT_MAP } from "./binary.ts";
import { ISOLATION_FLAGS, NO_CODE_CACHE, PERMISSION_FLAGS } from "./flags.ts";
import { demand, type Runner, runProgram } from "./process.ts";

export const PACKAGE_FILE = `skill-composition-${VERSION}.tgz`;
const FOLDER = "dist/package";
/** Deno exits with 1 where it fails to start a program, so the program's own 1 reaches the launcher as this. */
const FAULTS_FOUND = 3;

/** Writes what the launcher starts. */
export async function fillPackage(): Promise<void> {
  await Deno.remove(FOLDER, { recursive: true }).catch(() => {});
  await Deno.mkdir(FOLDER, { recursive: true });
  await bundle("main.ts", FOLDER);
  await Deno.writeTextFile(
    join(FOLDER, "start.js"),
    `const { exit } = Deno;\nDeno.exit = (code) => exit(code === 1 ? ${FAULTS_FOUND} : code);\n`,
  );
  await Deno.writeTextFile(
    join(FOLDER, "launch.json"),
    JSON.stringify({
      flags: ["--quiet", ...ISOLATION_FLAGS, NO_CODE_CACHE, ...PERMISSION_FLAGS],
      importMap: IMPORT_MAP,
      faultsFound: FAULTS_FOUND,
    }),
  );
}

/**
 * npm builds a git address by installing its temporary clone. With `--global`, that puts a link to the clone in the place
 * of the package, which is then lost with the clone (npm/cli#4148). Its Deno may be lost too, so it gets this one.
 */
export async function undoGlobalLink(): Promise<void> {
  const prefix = Deno.env.has("_PACOTE_NO_PREPARE_") && Deno.env.get("npm_config_global_prefix");
  const place = prefix && join(prefix, Deno.build.os === "windows" ? "" : "lib", "node_modules/skill-composition");
  if (!place || await Deno.realPath(place).catch(() => "") !== await Deno.realPath(".")) return;
  await Deno.remove(place);
  await Deno.mkdir(place);
  await Deno.copyFile(Deno.execPath(), join(place, Deno.build.os === "windows" ? "deno.exe" : "deno"));
}

/** Writes the npm tarball into `folder`. npm fills the package first. */
export async function buildPackage(folder: string, run: Runner = runProgram): Promise<void> {
  demand(await run("npm", ["pack", "--silent", "--pack-destination", resolve(folder)]), "Packing, which needs npm,");
}
