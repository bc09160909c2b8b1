import { unlessBlocked } from "../blocked.ts";
import { keyOf } from "../reading/model/hash.ts";
import { DISK } from "../system/disk.ts";
import { FileCache } from "../system/file_cache.ts";
import { asTracked } from "../system/git/checkout.ts";
import type { Document } from "../workspace/document.ts";
import { ownNamesOf } from "../workspace/own_names.ts";
import { findGitRoot } from "../workspace/root.ts";
import { Workspace, type WorkspaceOptions } from "../workspace/workspace.ts";
import { findInProse } from "./find/prose.ts";
import { libraryContext, type ReadOptions } from "./library_context.ts";
import type { ProseCache } from "./prose_cache.ts";
import type { FoundName } from "./reference.ts";

/** The reader's questions whose answers may change while a document does not. */
const TRACKED = ["hasTraceOf", "kinshipOf", "hasAgent", "ownsFile"] as const;
type Question = typeof TRACKED[number];

/** What the second thread found in a document, and the questions that it asked on the way. */
export interface Recording {
  textKey: number;
  found: FoundName[];
  questions: [question: Question, name: string][];
}

/** The next documents from the end, by path. One that has no prose, or cannot be read, has no recording. */
type Batch = [path: string, recording: Recording | undefined][];

/** What the second thread is given. */
export interface Job {
  root: string;
  opening: WorkspaceOptions;
  options: ReadOptions;
  documents: Document[];
  /** In shared memory: for each document, whether a thread has taken it. */
  claims: Int32Array;
}

/** With less to read, a second thread is hardly warm when the first is done. */
const LEAST = { documents: 500, bytes: 3 * 1024 * 1024 };
/** How long each thread works before it hands over, or looks for, what has been read. */
const SLICE_MS = 40;

/**
 * Yields each document once, in no set order. A second thread reads them from the end, and the cache is given its
 * readings as they come. `workerModule` is the program's entry, which runs `help` in a worker.
 */
export async function* readingAhead<Each extends Document>(
  prose: ProseCache,
  documents: Each[],
  workerModule?: string,
): AsyncGenerator<Each> {
  const { workspace, workspace: { root, opening }, options } = prose;
  const isMuch = (): boolean =>
    documents.length >= LEAST.documents ||
    documents.reduce((sum, { path }) => sum + workspace.at(path).size, 0) >= LEAST.bytes;
  if (!workerModule || navigator.hardwareConcurrency < 2 || !isMuch()) return yield* documents;
  const claims = new Int32Array(new SharedArrayBuffer(4 * documents.length));
  const worker = new Worker(workerModule, { type: "module" });
  const batches: Batch[] = [];
  let [arrival, hasFailed] = [Promise.withResolvers<void>(), false];
  worker.onmessage = ({ data }) => (batches.push(data), arrival.resolve());
  // This thread then reads the rest itself, and meets the same fault if it is a real one.
  worker.onerror = (event) => (event.preventDefault(), hasFailed = true, arrival.resolve());
  worker.postMessage({ root, opening, options, documents, claims } satisfies Job);
  try {
    for (let [first, last] = [0, documents.length - 1]; first <= last;) {
      for (const batch of batches.splice(0)) {
        for (const [path, recording] of batch) if (recording) prose.recordings.set(path, recording);
        for (let count = batch.length; count > 0 && first <= last; count--) yield documents[last--]!;
      }
      const claimsFirst = (): boolean => hasFailed || Atomics.exchange(claims, first, 1) === 0;
      const [from, deadline] = [first, performance.now() + SLICE_MS];
      while (first <= last && performance.now() < deadline && claimsFirst()) yield documents[first++]!;
      arrival = Promise.withResolvers();
      if (first > from) await new Promise((done) => setTimeout(done));
      else if (first <= last && batches.length === 0 && !hasFailed) await arrival.promise;
    }
  } finally {
    worker.terminate();
    prose.recordings.clear();
  }
}

/** The second thread's part. */
export async function help(job: Job, send: (batch: Batch) => void): Promise<void> {
  const { root, opening, options, documents, claims } = job;
  const workspace = await Workspace.open(
    new FileCache(asTracked(DISK, findGitRoot(new FileCache(DISK), root))),
    root,
    opening,
  );
  const batch: Batch = [];
  let deadline = 0;
  for (let index = documents.length - 1; index >= 0 && Atomics.exchange(claims, index, 1) === 0; index--) {
    const document = documents[index]!;
    const recording = unlessBlocked(() => {
      if (document.kind === "manifest" || document.kind === "sample") return undefined;
      const markdown = workspace.markdown(document);
      const library = libraryContext(workspace, document, ownNamesOf(document, markdown), options);
      const questions: Recording["questions"] = [];
      const noted = (each: Question) => (name: string) => (questions.push([each, name]), library[each](name));
      const noting = TRACKED.map((each) => [each, noted(each)]);
      const found = findInProse(markdown, { ...library, ...Object.fromEntries(noting) }, options.explain);
      return { textKey: keyOf(markdown.text), found, questions };
    });
    batch.push([document.path, recording]);
    if (performance.now() < deadline) continue;
    send(batch.splice(0));
    deadline = performance.now() + SLICE_MS;
  }
  send(batch);
}
