import type { CachedPath } from "./cached_path.ts";
import { ChangeMonitor } from "./change_monitor.ts";
import type { FileCache } from "./file_cache.ts";

/** Does `work` now, and again whenever a path that it looked at changes. `urgentOf` picks paths to poll most often. */
export async function* rerun<T>(
  files: FileCache,
  work: () => Promise<T>,
  urgentOf: (result: T) => CachedPath[] = () => [],
  signal?: AbortSignal,
): AsyncGenerator<T> {
  const monitor = new ChangeMonitor(files.system, signal);
  try {
    while (!signal?.aborted) {
      const used = new Set<CachedPath>();
      const stopRecording = files.record(used);
      const result = await work().finally(stopRecording);
      const urgent = urgentOf(result).filter((cached) => used.has(cached));
      yield result;
      files.forget((cached) => !used.has(cached));
      const stale = await monitor.changes([...used], urgent);
      files.forget((cached) => stale.has(cached));
    }
  } finally {
    monitor.stop();
  }
}
