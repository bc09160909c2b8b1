// The words of a command line belong to programs, even where a skill has the same name.
import type { Candidate } from "./candidates.ts";

const SHELLS = ["bash", "sh", "shell", "zsh", "console", "powershell"];

/** A command line up to the name of a script, a target, a package or a branch, as in `npm run `. */
const BEFORE_ARGUMENT =
  /(?:\b(?:(?:npm|pnpm|yarn|bun|poetry|uv) run|deno task|(?:npm|pnpm|yarn|pip3?|brew|cargo|apt|apt-get) (?:install|add|i)|label (?:add|create)|git (?:checkout|switch|merge|rebase|branch))|(?:^\s*|`|&& |\$ )(?:make|just|npx|yarn|pnpm|cargo|npm|git|go)) (?:-\S+ )*$/;

/** What follows a program and no skill: a one-letter option, or a subcommand with an option, as in ` up -d`. */
const PROGRAM_OPTIONS = /^(?: -[a-zA-Z]\b|(?: [a-z][\w-]*){1,3} --?[a-zA-Z])/;

/** Whether a fence's language is a shell's. */
export function isShell(language?: string): boolean {
  return SHELLS.includes(language!);
}

/** Whether a word is a program, a program's argument or a shell variable. `language` is that of the fence around it. */
export function isOfCommandLine(
  { name, plugin, start, end, sign, wrap }: Candidate,
  text: string,
  language?: string,
): boolean {
  if (plugin || (sign !== "none" && sign !== "dollar")) return false;
  const before = text.slice(Math.max(0, start - 80), start).split("\n").at(-1)!;
  if (sign === "dollar") {
    const isInCommand = wrap === "inside" || isShell(language) || (language === "" && before.trim() !== "$");
    return !name.includes("-") && (isInCommand || text.includes(`${name}=`));
  }
  if (language === undefined && wrap !== "inside" && wrap !== "command") return false;
  const after = text.slice(end, end + 80);
  const beginsLine = language !== undefined && /^\s*(?:\$ )?$/.test(before);
  return BEFORE_ARGUMENT.test(before) || (beginsLine && isShell(language) && /^(?: \S|=)/.test(after)) ||
    ((beginsLine || wrap === "command") && PROGRAM_OPTIONS.test(after));
}
