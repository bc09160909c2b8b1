import { join, resolve } from "../../src/system/paths.ts";
import { GIT_ENVIRONMENT } from "../support/git.ts";

export const BINARY = resolve("dist/skill-composition");

/** Runs a program, by default with the built binary on its PATH. */
export async function runWith([program, ...args], cwd, env = {}, input = "") {
  const PATH = `${join(BINARY, "..")}:${Deno.env.get("PATH")}`;
  const streams = { stdin: "piped", stdout: "piped", stderr: "piped" };
  const child = new Deno.Command(program, { args, cwd, env: { PATH, ...GIT_ENVIRONMENT, ...env }, ...streams }).spawn();
  await new Blob([input]).stream().pipeTo(child.stdin).catch(() => {});
  const { code, stdout, stderr } = await child.output();
  return { code, out: new TextDecoder().decode(stdout), err: new TextDecoder().decode(stderr) };
}
