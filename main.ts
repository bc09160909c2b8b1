import { run } from "./src/cli/run.ts";

// No stack trace is ever shown, and each missing file that is looked for would cost one.
Error.stackTraceLimit = 0;
Deno.exit(await run(Deno.args));
