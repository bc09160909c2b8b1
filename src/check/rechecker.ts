import { join } from "../deps/path.ts";
import { ChangeMonitor } from "../library/change_monitor.ts";
import { Files } from "../library/files.ts";
import type { Probe } from "../library/probe.ts";
import { type CheckOptions, type Input, type Run, runCheck } from "./checker.ts";
import type { Verdict } from "./verdict.ts";

/** A run, with the verdicts whose subject or content is not as in the run before. */
export interface Update extends Run {
  changed: Verdict[];
}

interface Remembered {
  verdict: Verdict;
  /** The paths that the verdict rests on, beside the catalog. */
  probes: Set<Probe>;
}

/** What was last reported of a subject. */
interface Reported {
  verdict: Verdict;
  content?: Uint8Array;
}

/** Checks now, and again after each change that matters. Only the subjects that a change touches are read anew. */
export async function* recheck(inputs: Input[], options: CheckOptions): AsyncGenerator<Update> {
  const files = new Files();
  const monitor = new ChangeMonitor();
  let remembered = new Map<string, Remembered>();
  let lastContext = "";
  let reported = new Map<string | undefined, Reported>();
  try {
    while (true) {
      const used = new Set<Probe>();
      const earlier = remembered;
      let isSameContext: boolean | undefined;
      remembered = new Map();
      const reuse = async (path: string, context: () => string, compute: () => Promise<Verdict>): Promise<Verdict> => {
        if (isSameContext === undefined) [isSameContext, lastContext] = [context() === lastContext, context()];
        let entry = isSameContext ? earlier.get(path) : undefined;
        if (!entry || [...entry.probes].some(({ isStale }) => isStale)) {
          const probes = new Set<Probe>();
          entry = { verdict: await files.record(probes, compute), probes };
        }
        for (const probe of entry.probes) used.add(probe);
        remembered.set(path, entry);
        return entry.verdict;
      };
      const run = await files.record(used, () => runCheck(inputs, options, files, { reuse }));

      const subjects = run.verdicts.map(({ subject }) =>
        subject && remembered.has(subject) ? files.at(join(run.root, subject)) : undefined
      );
      const current = new Map(run.verdicts.map((verdict, i): [string | undefined, Reported] => [
        verdict.subject,
        { verdict, content: verdict.verdict === "blocked" ? undefined : subjects[i]?.bytes() },
      ]));
      const changed = differences(reported, current, inputs[0]?.kind === "all");
      reported = current;
      if (changed.length > 0) yield { ...run, changed };

      files.forget((probe) => !used.has(probe));
      const urgent = subjects.length === 1 && subjects[0] ? [subjects[0]] : [];
      const stale = await monitor.changes(run.root, [...used], urgent);
      files.forget((probe) => stale.has(probe));
    }
  } finally {
    monitor.stop();
  }
}

function differences(
  before: Map<string | undefined, Reported>,
  after: Map<string | undefined, Reported>,
  isAll: boolean,
): Verdict[] {
  const isSame = ({ verdict, content }: Reported, old: Reported | undefined): boolean =>
    old !== undefined && (old.verdict === verdict || JSON.stringify(old.verdict) === JSON.stringify(verdict)) &&
    (old.content === content ||
      (old.content?.length === content?.length && content!.every((byte, i) => byte === old.content![i])));
  const changed = [...after].filter(([subject, now]) => !isSame(now, before.get(subject))).map(([, { verdict }]) =>
    verdict
  );
  const gone = isAll && !after.has(undefined)
    ? [...before.keys()].filter((subject) => subject && !after.has(subject))
    : [];
  return [
    ...changed,
    ...gone.map((subject): Verdict => ({
      subject,
      verdict: "blocked",
      missing: [`${subject} is no longer in the library.`],
    })),
  ];
}
