import { join } from "../../src/system/paths.ts";
import { deepEqual } from "./assert.ts";
import { apply, commit, repositoryWith } from "./git.ts";
import { bytesOf, cli, linted } from "./library.ts";

export const read = (root, path) => Deno.readTextFileSync(join(root, path));
export const hooksOf = (command) => JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } });

/** Applies `rename`'s patch to a repository or to new files, holds the result to `lint --since`, commits it, and gives the root. */
export async function renamed(files, ...operands) {
  const root = typeof files === "string" ? files : repositoryWith(files);
  const { code, err } = await cli(root, ["rename", ...operands]);
  deepEqual([code, code === 0 || err], [0, true]);
  apply(root, await bytesOf(root, "rename", ...operands));
  deepEqual(await linted(root, "--since", "HEAD"), []);
  commit(root);
  return root;
}

/** Why `rename` gives no patch; an error if it gives one. */
export async function refusal(files, ...operands) {
  const { code, out, err } = await cli(typeof files === "string" ? files : repositoryWith(files), [
    "rename",
    ...operands,
  ]);
  deepEqual([code, out], [2, ""]);
  return err;
}
