// deno task vsix: packages the VS Code extension into dist.
import { buildExtension, EXTENSION_FILE } from "./build/extension.ts";
import { runTask } from "./build/process.ts";

await runTask(async () => {
  await Deno.mkdir("dist", { recursive: true });
  await buildExtension("dist");
  console.log(`Built dist/${EXTENSION_FILE}`);
});
