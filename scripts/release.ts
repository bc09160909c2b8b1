// deno task release: builds the binaries of every platform, and their sums.
import { runTask } from "./build/process.ts";
import { buildRelease } from "./build/release.ts";

await runTask(async () => {
  await buildRelease("dist/release");
  console.log("Built dist/release");
});
