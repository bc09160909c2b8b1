import { CachedPath } from "../../src/system/cached_path.ts";
import { ChangeMonitor } from "../../src/system/change_monitor.ts";
import { DISK } from "../../src/system/disk.ts";
import { FileCache } from "../../src/system/file_cache.ts";
import { MemorySystem } from "../../src/system/memory.ts";
import { join } from "../../src/system/paths.ts";
import { deepEqual } from "../support/assert.ts";
import { libraryOf } from "../support/library.ts";

Deno.test("saves made before the monitor listens are all found in its first round", async () => {
  const root = libraryOf({ "pack-bag": "" });
  const paths = Array.from({ length: 2000 }, (_, i) => CachedPath.of(DISK, join(root, `note-${i}.md`)));
  const saved = [paths[0].path, paths[1999].path];
  for (const path of saved) Deno.writeTextFileSync(path, "Saved.");
  const monitor = new ChangeMonitor(DISK);
  try {
    deepEqual([...await monitor.changes(paths, [])].map(({ path }) => path), saved);
  } finally {
    monitor.stop();
  }
});

Deno.test("a file that was typed in while the last answer was made is found at once, among many paths", async () => {
  const system = new MemorySystem("/lib", { "typed.md": "Before." });
  const files = new FileCache(system);
  const others = Array.from({ length: 2000 }, (_, i) => files.at(`/lib/note-${i}.md`));
  const before = files.at("/lib/typed.md");
  system.write("typed.md", "After.");
  files.forgetPath(before.path);
  const monitor = new ChangeMonitor(system, AbortSignal.timeout(500));
  const changed = await monitor.changes([...others, before, files.at(before.path)], []);
  deepEqual([...changed].map(({ path }) => path), [before.path]);
});
