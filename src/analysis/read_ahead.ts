import { Blocked, orBlocked } from "../blocked.ts";
import { DISK } from "../system/disk.ts";
import { FileCache } from "../system/file_cache.ts";
import type { Document } from "../workspace/document.ts";
import { Workspace, type WorkspaceOptions } from "../workspace/workspace.ts";
import type { Analysis } from "./analysis.ts";
import { libraryContext } from "./library_context.ts";
import { ownNamesOf } from "./own_names.ts";
import { record, type Recording } from "./readings.ts";
import type { ReadOptions } from "./references.ts";

/** What the second thread is given. */
export interface Job {
  root: string;
  opening: WorkspaceOptions;
  options: ReadOptions;
  documents: Document[];
  /** In shared memory: for each document, whether a thread has taken it. */
  claims: Int32Array;
}

/** With fewer documents, a second thread is hardly warm when the first is done. */
const LEAST_DOCUMENTS = 500;

/**
 * Yields the documents in order. Meanwhile a second thread reads them from the end, and once the two meet, the analysis
 * is given its readings. `workerModule` is the program's entry, which runs `help` in a worker.
 */
export async function* readingAhead<Each extends Document>(
  analysis: Analysis,
  documents: Each[],
  workerModule?: string,
): AsyncGenerator<Each> {
  if (!workerModule || documents.length < LEAST_DOCUMENTS || navigator.hardwareConcurrency < 2) return yield* documents;
  const { workspace: { root, opening }, options } = analysis;
  const claims = new Int32Array(new SharedArrayBuffer(4 * documents.length));
  const worker = new Worker(workerModule, { type: "module" });
  const recordings = new Promise<Map<string, Recording>>((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    // This thread then reads the rest itself, and meets the same fault if it is a real one.
    worker.onerror = (event) => (event.preventDefault(), resolve(new Map()));
  });
  worker.postMessage({ root, opening, options, documents, claims } satisfies Job);
  try {
    for (const [index, document] of documents.entries()) {
      if (Atomics.exchange(claims, index, 1) === 1) analysis.recordings = await recordings;
      yield document;
    }
  } finally {
    worker.terminate();
    analysis.recordings = undefined;
  }
}

/** The second thread's part. */
export async function help({ root, opening, options, documents, claims }: Job): Promise<Map<string, Recording>> {
  const workspace = await Workspace.open(new FileCache(DISK), root, opening);
  const recordings = new Map<string, Recording>();
  for (let index = documents.length - 1; index >= 0 && Atomics.exchange(claims, index, 1) === 0; index--) {
    const document = documents[index]!;
    if (document.kind === "manifest" || document.kind === "sample") continue;
    const recording = orBlocked(() => {
      const markdown = workspace.markdown(document);
      return record(
        markdown,
        libraryContext(workspace, document, ownNamesOf(document, markdown), options.removed),
        options.explain,
      );
    });
    if (!(recording instanceof Blocked)) recordings.set(document.path, recording);
  }
  return recordings;
}
