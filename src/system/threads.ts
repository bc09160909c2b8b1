// Shares a list of items out among this thread and some workers. Each takes the next few that nobody has taken.

/** What a worker is given. */
export interface Shift<Job> {
  job: Job;
  count: number;
  /** In shared memory: the first item that is not taken yet. */
  next: Int32Array;
}

/** What a worker has noted of some items, by their index. */
export type Batch<Note> = [index: number, note: Note | undefined][];

/** Neighbours are taken together, since they need the same files. */
const TAKEN_AT_ONCE = 4;
/** How long each thread works before it hands over, or looks for, what has been done. */
const SLICE_MS = 40;

function* taken({ count, next }: Omit<Shift<unknown>, "job">): Generator<number> {
  for (let from; (from = Atomics.add(next, 0, TAKEN_AT_ONCE)) < count;) {
    for (let index = from; index < Math.min(from + TAKEN_AT_ONCE, count); index++) yield index;
  }
}

/** Yields each index once, in no set order, with a worker's note if there is one. `module` is what a worker starts from. */
export async function* sharedOut<Job, Note>(
  job: Job,
  count: number,
  module: string,
  workers: number,
): AsyncGenerator<Batch<Note>[number]> {
  const shift: Shift<Job> = { job, count, next: new Int32Array(new SharedArrayBuffer(4)) };
  const [arrived, left]: [Batch<Note>, Set<number>] = [[], new Set(Array(count).keys())];
  let [arrival, hasFailed] = [Promise.withResolvers<void>(), false];
  const crew = Array.from({ length: workers }, () => {
    const worker = new Worker(module, { type: "module" });
    worker.onmessage = ({ data }) => (arrived.push(...data), arrival.resolve());
    // This thread then does the rest itself, and meets the same fault if it is a real one.
    worker.onerror = (event) => (event.preventDefault(), hasFailed = true, arrival.resolve());
    worker.postMessage(shift);
    return worker;
  });
  const collected = (): Batch<Note> => arrived.splice(0).filter(([index]) => left.delete(index));
  try {
    let deadline = 0;
    for (const index of taken(shift)) {
      left.delete(index);
      yield [index, undefined];
      if (performance.now() < deadline) continue;
      await new Promise((done) => setTimeout(done));
      yield* collected();
      deadline = performance.now() + SLICE_MS;
    }
    while (left.size > 0 && !hasFailed) {
      if (arrived.length === 0) await (arrival = Promise.withResolvers()).promise;
      yield* collected();
    }
    for (const index of left) yield [index, undefined];
  } finally {
    for (const worker of crew) worker.terminate();
  }
}

/** A worker's part. */
export function work<Note>(
  shift: Shift<unknown>,
  noteOf: (index: number) => Note | undefined,
  send: (batch: Batch<Note>) => void,
): void {
  const batch: Batch<Note> = [];
  let deadline = 0;
  for (const index of taken(shift)) {
    batch.push([index, noteOf(index)]);
    if (performance.now() < deadline) continue;
    send(batch.splice(0));
    deadline = performance.now() + SLICE_MS;
  }
  send(batch);
}
