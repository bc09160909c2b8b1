// Where else a repository writes a word: in its Markdown, its scripts and its data.
import { keyOf } from "../reading/model/hash.ts";
import type { CachedPath } from "../system/cached_path.ts";
import { countUpTo, lazy, memo } from "../values.ts";
import { MARKDOWN } from "./document_kinds.ts";
import { CONFIG_FILE } from "./layout.ts";
import type { Workspace } from "./workspace.ts";

/** One place of a word, with the text of its line on each side. */
export interface Usage {
  path: string;
  kind: "markdown" | "code" | "data";
  before: string;
  word: string;
  after: string;
}

const KINDS = [
  ["markdown", MARKDOWN],
  ["code", /\.(?:[mc]?js|tsx?|py|rb|go|rs|sh|bash|ps1)$|(?:^|\/)(?:Makefile|justfile|bin\/[^./]+)$/],
  ["data", /(?<!lock)\.(?:jsonc?|ya?ml|toml)$/],
] as const;
/** A compound, or one word behind a mark. A bare word is too common to say anything. */
const WORD = /(?<![\w-])[a-z][a-z\d]*(?:[-_][a-z\d]+){1,8}|(?<=[`/"'$]|--)[a-z][a-z\d-]+/g;
/** A baseline lists the missing names, and is no evidence of what they are. */
const OWN_OUTPUT = /^[\s[]*\{\s*"(?:problems|subject)"/;
/** A larger file is generated, and past so many files of code and data a repository is mostly a program. */
const MOST = {
  fileBytes: 256 * 1024,
  otherFiles: 500,
  filesOfAKind: 8,
  placesInAFile: 3,
  context: 60,
  searches: 12,
};

const keysOfFiles = new WeakMap<CachedPath, Int32Array>();
const keyOfWord = (word: string): number => keyOf(word.replaceAll("_", "-"));

/** A function that gives some places of a name, and how many files of each kind have it. Files are read on first use. */
export function usagesIn(
  workspace: Workspace,
  paths: () => string[],
  isOfSkill: (path: string) => boolean,
): (name: string) => { places: Usage[]; files: Record<Usage["kind"], number> } {
  const files = lazy(() => {
    const all = paths().flatMap((path) => {
      const kind = path !== CONFIG_FILE && KINDS.find(([, pattern]) => pattern.test(path))?.[0];
      return kind ? [{ path, kind, distance: isOfSkill(path) ? 0 : path.split("/").length }] : [];
    });
    const distant = new Set(
      all.filter(({ kind }) => kind !== "markdown").sort((a, b) => a.distance - b.distance).slice(MOST.otherFiles),
    );
    return all.filter((each) => !distant.has(each)).map((each) => ({ ...each, file: workspace.at(each.path) }))
      .filter(({ file }) => file.size <= MOST.fileBytes);
  });
  let searches = 0;
  return memo((name) => {
    const key = keyOfWord(name);
    // For a few names, it costs less to search each text than to list its words.
    const rough = ++searches <= MOST.searches ? new RegExp(name.replace(/\W|_/g, "[\\W_]")) : undefined;
    const holds = ({ path, file }: { path: string; file: CachedPath }): boolean => {
      if (!keysOfFiles.has(file)) {
        const text = workspace.textIfAny(path);
        if (OWN_OUTPUT.test(text) || (rough && !rough.test(text))) return false;
        keysOfFiles.set(file, Int32Array.from(new Set(text.match(WORD)), keyOfWord).sort());
      }
      const keys = keysOfFiles.get(file)!;
      return keys[countUpTo(keys, key) - 1] === key;
    };
    const holders = Map.groupBy(files().filter(holds), ({ kind }) => kind);
    const pattern = new RegExp(`(?<![\\w]|\\w-)${name.replace(/\W|_/g, "[-_]")}(?![\\w]|-\\w)`, "g");
    const places = [...holders.values()].flatMap((each) => each.slice(0, MOST.filesOfAKind)).flatMap(
      ({ path, kind }) => {
        const text = workspace.textIfAny(path);
        return [...text.matchAll(pattern)].slice(0, MOST.placesInAFile).map(({ 0: word, index }) => ({
          path,
          kind,
          before: text.slice(Math.max(0, index - MOST.context), index).split("\n").at(-1)!,
          word,
          after: text.slice(index + word.length, index + word.length + MOST.context).split("\n")[0]!,
        }));
      },
    );
    const count = (kind: Usage["kind"]): number => holders.get(kind)?.length ?? 0;
    return { places, files: { markdown: count("markdown"), code: count("code"), data: count("data") } };
  });
}
