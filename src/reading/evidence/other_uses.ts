import { fieldText } from "../../markdown/frontmatter.ts";
import type { Markdown } from "../../markdown/markdown.ts";
import { lazy } from "../../values.ts";
import { isCodeLanguage, isShell } from "../fences.ts";

const COMMAND =
  /(?:^[ \t>]{0,40}|[|;&(] ?|\$ |\b(?:sudo|npx|uvx|bunx|run|exec|install|add|which|-v|-g|-D|-y|-m) )([a-z][\w-]*)(?![\w:=/.-])/gm;
const RUNNER = /\b(?:npx|uvx|bunx|(?:npm|pip|brew|cargo)[\s>]+(?:install|run))((?:[\s>]+[a-z][\w-]{0,63}){1,2})/g;
/** The end of an MCP tool's name, or one of the values of a key. */
const PART = /\w__([a-z][a-z0-9-]{0,63})(?![\w-])|(?<=\w \| |\w{3}: ")([a-z][a-z0-9-]{0,63})(?=$|"| \| \w)/gm;
const FILE_NAME =
  /(?<![\w-])([a-z][a-z0-9-]{0,63})(?:\.(?:md|sh|py|m?js|ts|json|ya?ml|toml)\b|\/(?!SKILL)[\w-]{1,64}\.\w)/g;

/** What the rest of a file shows a name to be. Each fact is gathered when it is first asked for. */
export class OtherUses {
  constructor(private readonly document: Markdown) {}

  /** Run in a shell block or by a package runner, or named in `allowed-tools` or `compatibility`. */
  readonly programs: () => Set<string> = lazy(() =>
    new Set([
      ...captures(this.#fences(isShell), COMMAND),
      ...captures(this.document.text, RUNNER).flatMap((command) => command.split(/[\s>]+/)),
      ...this.#field("compatibility").replace(/\S{1,66} skill\b/g, "").split(/[^\w-]+/),
      ...this.#field("allowed-tools").replace(/Skill\([^)]*/g, "").split(/[^\w-]+/),
    ])
  );

  /** Assigned in a script, or declared in `arguments`. */
  readonly variables: () => Set<string> = lazy(() =>
    new Set([
      ...this.#field("arguments").split(/[^\w-]+/),
      ...captures(this.document.text, /\b(?:for (\w{1,64}) in |(\w{1,64})=)/g),
    ])
  );

  /** Standing in source code, as a value, or naming a file that is no `SKILL.md`. */
  readonly identifiers: () => Set<string> = lazy(() =>
    new Set([
      ...captures(this.#fences(isCodeLanguage), /([a-z][\w-]*)/g),
      ...captures(this.document.text, FILE_NAME),
      ...captures(this.document.text, PART),
    ])
  );

  #field(key: string): string {
    return fieldText(this.document.text, this.document.frontmatter, key);
  }

  #fences(isWanted: (language: string) => boolean): string {
    const { text, fences } = this.document;
    return fences.filter(({ language }) => isWanted(language)).map(({ start, end }) => text.slice(start, end)).join(
      "\n",
    );
  }
}

function captures(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), (match) => match[1] ?? match[2]!);
}
