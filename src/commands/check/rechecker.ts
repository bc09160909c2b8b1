import { type CachedPath, isSameBytes } from "../../system/cached_path.ts";
import { ChangeMonitor } from "../../system/change_monitor.ts";
import { FileCache } from "../../system/file_cache.ts";
import { join } from "../../system/paths.ts";
import type { System } from "../../system/system.ts";
import { Checker, type CheckOptions, type Input, refusal, type Run } from "./checker.ts";
import type { Outcome } from "./verdict.ts";

/** A run, with the outcomes whose verdict or content is not as in the run before. */
export interface Update extends Run {
  changed: Outcome[];
}

/** What was last reported of each subject. */
type Reported = Map<string | undefined, { outcome: Outcome; json: string; content?: Uint8Array }>;

/** Checks now, and again after each change that matters. */
export async function* recheck(system: System, inputs: Input[], options: CheckOptions): AsyncGenerator<Update> {
  const files = new FileCache(system);
  const checker = new Checker(files, inputs, options, true);
  const monitor = new ChangeMonitor(system);
  let reported: Reported = new Map();
  try {
    while (true) {
      const used = new Set<CachedPath>();
      const stopRecording = files.record(used);
      const run = await checker.run().finally(stopRecording);
      const subjects = run.outcomes.map(({ verdict: { subject } }) =>
        subject ? files.at(join(run.root, subject)) : undefined
      );
      const current: Reported = new Map(run.outcomes.map((outcome, index) => {
        const content = outcome.verdict.verdict === "blocked" ? undefined : subjects[index]?.bytes();
        return [outcome.verdict.subject, { outcome, json: JSON.stringify(outcome.verdict), content }];
      }));
      const changed = differences(reported, current, inputs[0]?.kind === "all");
      reported = current;
      if (changed.length > 0) yield { ...run, changed };

      files.forget((cached) => !used.has(cached));
      const urgent = subjects.length === 1 && used.has(subjects[0]!) ? [subjects[0]!] : [];
      const stale = await monitor.changes([...used], urgent);
      files.forget((cached) => stale.has(cached));
    }
  } finally {
    monitor.stop();
  }
}

function differences(before: Reported, after: Reported, isAll: boolean): Outcome[] {
  const changed = [...after].filter(([subject, { json, content }]) => {
    const old = before.get(subject);
    return old?.json !== json || !isSameBytes(old.content, content);
  });
  const gone = isAll && !after.has(undefined)
    ? [...before.keys()].filter((subject) => subject && !after.has(subject))
    : [];
  return [
    ...changed.map(([, { outcome }]) => outcome),
    ...gone.map((subject) => refusal([`${subject} is no longer in the library.`], undefined, subject)),
  ];
}
