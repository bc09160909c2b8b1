import { join } from "../../src/deps/path.ts";
import { ChangeMonitor } from "../../src/library/change_monitor.ts";
import { Probe } from "../../src/library/probe.ts";
import { deepEqual } from "../support/assert.ts";
import { libraryOf } from "../support/library.ts";

Deno.test("saves made before the monitor listens are all found in its first round", async () => {
  const root = libraryOf({ "pack-bag": "" });
  const probes = Array.from({ length: 2000 }, (_, i) => new Probe(join(root, `note-${i}.md`)));
  const saved = [probes[0].path, probes[1999].path];
  for (const path of saved) Deno.writeTextFileSync(path, "Saved.");
  const monitor = new ChangeMonitor();
  try {
    deepEqual([...await monitor.changes(root, probes, [])].map(({ path }) => path), saved);
  } finally {
    monitor.stop();
  }
});
