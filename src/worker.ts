// What a worker does with the documents that `readingAhead` shares out. It sees only the disk.
import { unlessBlocked } from "./blocked.ts";
import { ProseCache } from "./references/prose_cache.ts";
import type { Job, Note } from "./references/read_ahead.ts";
import { DISK } from "./system/disk.ts";
import { FileCache } from "./system/file_cache.ts";
import { asTracked } from "./system/git/checkout.ts";
import { type Batch, type Shift, work } from "./system/threads.ts";
import { type Document, hasProse } from "./workspace/document.ts";
import { findGitRoot } from "./workspace/root.ts";
import { Workspace } from "./workspace/workspace.ts";

export async function help(shift: Shift<Job>, send: (batch: Batch<Note>) => void): Promise<void> {
  const { job } = shift;
  const files = new FileCache(asTracked(DISK, findGitRoot(new FileCache(DISK), job.root)));
  const noteOf = await (job.lint ? linting : reading)(files, job);
  work(shift, (index) => noteOf(job.documents[index]!), send);
}

type Noting = (document: Document) => Note | undefined;

async function reading(files: FileCache, { root, opening, options }: Job): Promise<Noting> {
  const prose = new ProseCache(await Workspace.open(files, root, opening), options);
  prose.made = new Map();
  return (document) => {
    if (hasProse(document)) unlessBlocked(() => prose.referencesIn(document));
    return { recording: prose.made!.get(document.path) };
  };
}

async function linting(files: FileCache, { root, lint }: Job): Promise<Noting> {
  const { LintSession } = await import("./linter/session.ts");
  const linter = await new LintSession(files, root, lint!).open();
  const { prose, past } = linter.index;
  prose.made = new Map();
  return ({ path }) => {
    const document = linter.inventory.documentAt(path);
    return document && {
      isSound: linter.problemsIn(document).length === 0,
      isWorthReading: linter.worthReading.get(path),
      recording: prose.made!.get(path),
      isHistoryPartial: past!.history?.timeline.isPartial,
    };
  };
}
