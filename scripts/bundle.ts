// deno task bundle: builds what the npm package runs. npm calls it when it installs from a git address.
import { fillPackage } from "./build/package.ts";
import { runTask } from "./build/process.ts";

await runTask(fillPackage);
