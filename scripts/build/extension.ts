import { join, resolve } from "../../src/system/paths.ts";
import { VERSION } from "../../src/version.ts";
import { demand, type Runner, runProgram } from "./process.ts";

export const EXTENSION_FILE = "skill-composition.vsix";
const HOME = "integrations/vscode";

/** Packages the VS Code extension into `folder`, with the program's version. */
export async function buildExtension(folder: string, run: Runner = runProgram): Promise<void> {
  const stage = await Deno.makeTempDir();
  const config = `--config=${resolve(HOME, "deno.json")}`;
  try {
    const manifest = JSON.parse(await Deno.readTextFile(join(HOME, "package.json")));
    await Deno.writeTextFile(join(stage, "package.json"), JSON.stringify({ ...manifest, version: VERSION }));
    await Deno.copyFile("LICENSE", join(stage, "LICENSE"));
    await Deno.copyFile(join(HOME, "README.md"), join(stage, "README.md"));
    const bundling = ["--minify", "--format=cjs", "--external=vscode", `--output=${join(stage, "extension.js")}`];
    demand(
      await run(Deno.execPath(), ["bundle", "--quiet", config, ...bundling, join(HOME, "extension.ts")]),
      "Bundling",
    );
    const packaging = ["--no-dependencies", "--allow-missing-repository", "--out", resolve(folder, EXTENSION_FILE)];
    const vsce = ["run", "--quiet", "--allow-all", "--deny-net", config, "@vscode/vsce", "package", ...packaging];
    demand(await run(Deno.execPath(), vsce, { cwd: stage }), "Packaging the extension");
  } finally {
    await Deno.remove(stage, { recursive: true });
  }
}
