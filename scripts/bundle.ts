// deno task bundle: builds what the npm package runs. npm calls it when it packs, or installs from a git address.
import { fillPackage, undoGlobalLink } from "./build/package.ts";
import { runTask } from "./build/process.ts";

await runTask(async () => {
  await fillPackage();
  await undoGlobalLink();
});
