import { DISK } from "../../src/system/disk.ts";
import { join, resolve } from "../../src/system/paths.ts";
import { demand, runProgram } from "./process.ts";

/** The folder of programs of a conda environment file. It is installed into `.cache` on first use. */
export async function pythonEnvironment(file: string): Promise<string> {
  const pins = Deno.readTextFileSync(file);
  const home = resolve(".cache", /^name: (.*)/m.exec(pins)![1]!);
  const stamp = join(home, "installed.yml");
  if (!DISK.stat(stamp) || Deno.readTextFileSync(stamp) !== pins) {
    console.error(`Installing ${file} from conda-forge`);
    demand(
      await runProgram("micromamba", ["create", "-y", "-q", "-p", home, "-f", file]),
      "Installing with micromamba",
    );
    Deno.writeTextFileSync(stamp, pins);
  }
  return join(home, "bin");
}
