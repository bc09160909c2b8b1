// Whether a line is older than a loss. One that was written since is as likely to tell of the loss as to suffer from it.
import type { History, Removal } from "../../history/history.ts";
import { plainTypography } from "../../markdown/typography.ts";
import { remember } from "../../values.ts";
import type { Reference, RepositoryPage } from "../reference.ts";

const formerLines = new WeakMap<RepositoryPage, Map<number, Set<string>>>();

/** Whether the line stood as it is when what was removed was last there. */
export function isOlderThan(removal: Removal, reference: Reference, page: RepositoryPage, history: History): boolean {
  const { document: { path }, markdown: { source } } = page;
  if (!formerLines.has(page)) formerLines.set(page, new Map());
  const lines = remember(
    formerLines.get(page)!,
    removal.lastStep,
    () => new Set(history.textBefore(path, removal).split("\n").map(bareLine)),
  );
  return lines.has(bareLine(source.slice(source.lineAround(reference.start))));
}

/** Whether the change that `--since` looks at wrote the line. No host takes a manifest's line for a remark. */
export function isWrittenByChange(
  { location: { path, range } }: Reference,
  { document, past }: RepositoryPage,
): boolean {
  return document.kind !== "manifest" && past!.changes!.wrote(path, range.start.line);
}

/** A line is the same when only its indentation, its typography or its number in a list differs. */
export function bareLine(line: string): string {
  return plainTypography(line).trim().replace(/^\d+\./, "");
}
