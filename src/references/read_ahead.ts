// Lets workers go through documents, where there are enough to repay their start. `src/worker.ts` is their side.
import type { LintOptions } from "../linter/session.ts";
import { sharedOut } from "../system/threads.ts";
import type { Document } from "../workspace/document.ts";
import type { WorkspaceOptions } from "../workspace/workspace.ts";
import type { ReadOptions } from "./library_context.ts";
import type { ProseCache, Recording } from "./prose_cache.ts";

/** What a worker opens. With `lint`, it lints each document whole, and otherwise reads its prose. */
export interface Job {
  root: string;
  opening: WorkspaceOptions;
  options: ReadOptions;
  lint?: LintOptions;
  documents: Document[];
}

/** What a worker has learnt of a document. */
export interface Note {
  recording?: Recording;
  /** Set where it has no problem. One that has is linted again, so that no problem need cross threads. */
  isSound?: boolean;
  isWorthReading?: boolean;
  isHistoryPartial?: boolean;
}

/** With less to read for each of them, workers are hardly warm when the work is done. */
const FOR_A_WORKER = { documents: 500, bytes: 3 * 1024 * 1024 };

/** Yields each document once, in no set order. The cache is given the workers' readings as they come. */
export async function* readingAhead<Each extends Document>(
  prose: ProseCache,
  documents: Each[],
  workerModule?: string,
  lint?: LintOptions,
): AsyncGenerator<[Each, Note?]> {
  const { workspace, workspace: { root, opening }, options } = prose;
  const bytes = workerModule ? documents.reduce((sum, { path }) => sum + workspace.at(path).size, 0) : 0;
  const repaid = Math.floor(Math.max(documents.length / FOR_A_WORKER.documents, bytes / FOR_A_WORKER.bytes));
  const workers = workerModule ? Math.min(navigator.hardwareConcurrency - 1, repaid) : 0;
  if (workers < 1) return yield* documents.map((each): [Each] => [each]);
  const job = { root, opening, options, lint, documents };
  for await (const [index, note] of sharedOut<Job, Note>(job, documents.length, workerModule!, workers)) {
    if (note?.recording) prose.recordings.set(documents[index]!.path, note.recording);
    yield [documents[index]!, note];
  }
}
