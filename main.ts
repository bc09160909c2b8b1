import { run } from "./src/cli/run.ts";

// No stack trace is ever shown, and each missing file that is looked for would cost one.
Error.stackTraceLimit = 0;

if ("postMessage" in self) {
  // A worker starts from this module too, since no other is sure to keep its address in the binary.
  const thread = self as unknown as Worker;
  thread.onmessage = async ({ data }) =>
    await (await import("./src/worker.ts")).help(data, (batch) => thread.postMessage(batch));
} else Deno.exit(await run(Deno.args));
