import { unlessBlocked } from "../blocked.ts";
import type { Linter } from "../linter/linter.ts";
import { headOf } from "../markdown/frontmatter.ts";
import { isUnexplained } from "../references/name_evidence.ts";
import type { CachedPath } from "../system/cached_path.ts";
import { decode } from "../system/decode.ts";
import type { FileCache } from "../system/file_cache.ts";
import { type Document, hasProse } from "../workspace/document.ts";

/** What a pass over a repository looked at, so that the next can leave out the documents that an edit cannot bear on. */
export class Pass {
  readonly #used = new Set<CachedPath>();
  readonly #usedBy = new Map<string, Set<CachedPath>>();
  /** Call it once the pass is over, however it ends. */
  readonly end: () => void;

  constructor(private readonly files: FileCache) {
    this.end = files.record(this.#used);
  }

  /** Does a document's work, and notes what that looks at. */
  watch(document: Document, work: () => void): void {
    const used = new Set<CachedPath>();
    const stop = this.files.record(used);
    try {
      work();
    } finally {
      stop();
    }
    this.#usedBy.set(document.path, used);
  }

  /** Takes over from `last` what still holds, and gives the documents that are left to lint. */
  after(last: Pass | undefined, { inventory, index }: Linter): Document[] {
    const { documents, workspace } = inventory;
    const prose = new Set(
      documents.filter(({ kind }) => kind !== "manifest").map(({ path }) => workspace.at(path).path),
    );
    const head = (file: CachedPath): string | undefined => file.bytes() && headOf(decode(file.bytes()!));
    // An import makes another file a document.
    const imports = (file: CachedPath): string =>
      decode(file.bytes() ?? new Uint8Array()).match(/(?<!\S)@\S+\.md/g)?.join() ?? "";
    const isBodyEdit = (old: CachedPath): boolean =>
      prose.has(old.path) && [head, imports].every((partOf) => partOf(old) === partOf(this.files.at(old.path)));
    if (!last || [...last.#used].some((file) => file.isStale && !isBodyEdit(file))) return documents;
    // Whoever watches must see these paths used, as if every document had been linted anew.
    for (const { path } of last.#used) this.files.at(path);
    // Any file may be evidence of what a missing name means.
    const lacksName = (document: Document): boolean =>
      hasProse(document) && !!unlessBlocked(() => index.prose.referencesIn(document))?.some(isUnexplained);
    return documents.filter((document) => {
      const used = last.#usedBy.get(document.path);
      if (!used || [...used].some(({ isStale }) => isStale)) return true;
      this.#usedBy.set(document.path, used);
      return [document, ...inventory.supportingFilesOf(document.path)].some(lacksName);
    });
  }
}
