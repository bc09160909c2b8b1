// How a path is written, and the words around it. Nothing here knows what is on disk.
import { spanAt } from "../markdown/source.ts";
import { coarse } from "../reading/features/word_classes.ts";
import { posix } from "../system/paths.ts";
import type { FoundPath, Page } from "./reference.ts";
import { named, surroundingsIn, wordsIn } from "./surroundings.ts";

/** What a path starts from, and its first named folder. */
const BEGINNING = /^((?:\.\.?\/)+|[${<~][^/]*\/|\/)?(?:([^/]*)\/)?/;

export function beginningOf({ written }: FoundPath): { lead: string; folder: string } {
  const [, lead = "", folder = ""] = BEGINNING.exec(written.name)!;
  return { lead, folder };
}

/** A function that gives the named features of each of a document's paths. */
export function pathWording(page: Page): (path: FoundPath) => string[] {
  const { document, markdown: { text, fences } } = page;
  const surroundingsOf = surroundingsIn(page);
  return (path) => {
    const { written: { name: written }, start } = path;
    const [fence, { lead, folder }, { features, nearest }] = [
      spanAt(fences, start),
      beginningOf(path),
      surroundingsOf(path),
    ];
    const extension = posix.extname(written).toLowerCase();
    const place = fence ? `fence ${fence.language}` : `${path.syntax} ${text[start - 1] === "`"}`;
    return [
      ...new Set([
        "any path",
        place,
        `${place} ${document.kind}`,
        `lead ${lead.replace(/\W/g, "").toLowerCase() || lead}`,
        ...[folder, extension, `${folder} ${extension}`].flatMap((part) => [`part ${part}`, `part ${part} ${!!fence}`]),
        `file ${posix.basename(written)}`,
        `depth ${written.slice(lead.length).split("/").length}`,
        `shape ${
          posix.basename(written).replace(/[a-z]+/g, "a").replace(/[A-Z]+/g, "A").replace(/\d+/g, "0").slice(0, 7)
        }`,
        ...named("in the path", wordsIn(written.slice(lead.length + folder.length))),
        `after ${coarse(nearest)} ${extension} ${!!fence}`,
        ...features,
      ]),
    ];
  };
}
