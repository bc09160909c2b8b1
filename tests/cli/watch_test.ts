import { run } from "../../src/cli/run.ts";
import { DISK } from "../../src/system/disk.ts";
import { equal, match } from "../support/assert.ts";
import { libraryOf, whyBlocked } from "../support/library.ts";
import { FROM_SOURCE } from "../support/process.ts";
import { testWatching } from "../support/watch_suite.ts";

testWatching(FROM_SOURCE);

Deno.test("watch redraws text on a terminal, with the time of the check", async () => {
  const root = libraryOf({ "pack-bag": "" });
  let screen = "";
  const out = { write: (text) => (screen = text, false), isTerminal: () => true };
  const terminal = { out, err: out, system: DISK, cwd: () => root, allowsColour: false, columns: () => 80 };
  equal(await run(["pack-bag", "--watch", "--format", "text"], terminal), 0);
  equal(screen.startsWith("\x1b[H\x1b[2J"), true);
  match(screen, /composition_ok[^]*Last check at \d\d:\d\d:\d\d/);
});

Deno.test("watch without a subject is blocked at once", async () => {
  match(await whyBlocked(libraryOf({ "pack-bag": "" }), "--watch"), /No subject/);
});
