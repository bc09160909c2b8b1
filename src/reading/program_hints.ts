// What shows that a name is a program's, a package's or a server's, though it is written as a skill's is.
import { lazy } from "../values.ts";
import { CALL_VERB, isMarkedCompound } from "./candidates.ts";
import { spoken } from "./features/place_features.ts";
import { classOf } from "./features/word_classes.ts";
import type { LibraryContext } from "./library_context.ts";
import type { Mention } from "./mentions.ts";

/** What stands before a web path. */
export const REQUEST = /\b(?:GET|POST|PUT|PATCH|DELETE) +(?:requests? )?(?:to |on )?`?\/$/;

/** A command line up to the place of a script's, a target's, a package's or a branch's name. */
export const PROGRAM_BEFORE_ITS_NAME =
  /(?:\b(?:(?:npm|pnpm|yarn|bun|poetry|uv) run|deno task|(?:npm|pnpm|yarn|pip3?|brew|cargo|apt|apt-get) (?:install|add|i)|label (?:add|create)|git (?:checkout|switch|merge|rebase|branch))|(?:^\s*|`|&& |\$ )(?:make|just|npx|yarn|pnpm|cargo|npm|git|go)) (?:-\S+ )*$/;

/** Whether a word is a program's argument, which it stays though a skill has that name. */
export function isProgramsName({ candidate: { start, sign, wrap }, place }: Mention, text: string): boolean {
  if (sign !== "none" || (wrap !== "inside" && place.passage.kind !== "fence")) return false;
  return PROGRAM_BEFORE_ITS_NAME.test(text.slice(Math.max(0, start - 80), start).split("\n").at(-1)!);
}

/** Whether it is a marked, hyphenated name that the sentence plainly tells the agent to run or require. */
export function isPlainlyCalled({ candidate, place }: Mention, file: FileHints): boolean {
  const verb = place.left.at(-1) ?? "";
  return isMarkedCompound(candidate) && CALL_VERB.test(verb) &&
    !(verb === "call" && candidate.sign !== "slash" && file.hasServerTools);
}

/** What a whole file shows against its names being skills. */
export interface FileHints {
  /** Those that it has other than alone in code marks or after a slash, as a program's is in a command line. */
  looseNames: () => Set<string>;
  /** Those that it hands to a package manager. */
  packages: Set<string>;
  /** It speaks of MCP, whose tools are called too, or calls many unknown names as one calls tools. */
  hasServerTools: boolean;
}

const INSTALLATION =
  /\b(?:npm|pnpm|yarn|bun|pip3?|pipx|uv|uv tool|brew|cargo|gem|apt|apt-get) (?:i|install|add)((?: [\w@/.=-]+){1,20})/g;

export function hintsIn(text: string, { knows }: LibraryContext): FileHints {
  const called = new Set(text.match(/(?<=\b[Cc]all\s+`)[\w-]+(?=`)/g)?.filter((name) => !knows(name)));
  const unmarked = (): string => text.replace(/`[\w:-]+`|(?<![\w.-])\/[\w:-]+(?![\w/:-])/g, " ");
  const installed = [...text.matchAll(INSTALLATION)].flatMap(([, words]) => words!.split(" "));
  return {
    looseNames: lazy(() => new Set(unmarked().match(/[a-z\d]+(?:-[a-z\d]+)+/g))),
    packages: new Set(installed.map((word) => word.replace(/(?<=.)[@=].*/, ""))),
    hasServerTools: /\bMCP\b/.test(text) || called.size >= 3,
  };
}

/** Whether the call is a bare command with no object, and neither its sentence nor the rest of the file hints at a program. */
export function hasNothingAgainst({ candidate: { name }, place }: Mention, file: FileHints): boolean {
  const words = [...place.right, ...place.setting.heading, ...name.split("-")];
  const isCommand = /(?:^|[,;:—] )(?:(?:then|first|now|always|never|do not) )?\w+$/.test(spoken(place.left).join(" "));
  return isCommand && !file.looseNames().has(name) && !/^(?:in|on|from|with)$/.test(place.right[0] ?? "") &&
    !words.some(hintsAtProgram);
}

function hintsAtProgram(word: string): boolean {
  return /^(?:tool|helper|value)$/.test(classOf(word) ?? "") || /^<(?:code|flag|path)>$/.test(word);
}
