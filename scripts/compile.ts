// deno task compile: builds dist/skill-composition for this machine.
import { buildBinary, proveBinary } from "./build/binary.ts";
import { runTask } from "./build/process.ts";

await runTask(async () => {
  const output = `dist/skill-composition${Deno.build.os === "windows" ? ".exe" : ""}`;
  await Deno.mkdir("dist", { recursive: true });
  await buildBinary("main.ts", output);
  await proveBinary(output);
  console.log(`Built ${output}`);
});
