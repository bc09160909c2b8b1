// The files that a shell command uses. The command is only read, and never run.
import { parse } from "shell-quote";
import { uniqueBy } from "../values.ts";
import { ROOT_VARIABLES } from "../hosts/hosts.ts";

/** A path in a command. */
export interface FileUse {
  /** Where it starts: at a host's variable, or wherever the command does. */
  root: "plugin" | "project" | "skill" | "working directory" | "unknown";
  /** The variable that it starts from, where the command neither sets that nor has a fallback for it. */
  variable?: string;
  /** That stands in single quotes, where a shell leaves it as it is. */
  isQuoted?: boolean;
  /** What variables and `cd` put between the root and `literal`. */
  between: string;
  /** The end of the path, as the command spells it. */
  literal: string;
  /** A `program` is started itself, and an `input` is run or read by another. Any `other` may be made at run time. */
  role: "program" | "input" | "other";
  /** The command first tests that it is there. */
  isTested: boolean;
}

type Place = Omit<FileUse, "role" | "isTested">;

/** A variable's name stands between these, where the shell's quoting leaves it alone. */
const [OPEN, CLOSE] = ["\ue000", "\ue001"];
/** After the name: it has a fallback, or stands in single quotes. `HASH` is a `#` that begins no comment. */
const [HAS_FALLBACK, IS_QUOTED, HASH] = ["\ue002", "\ue003", "\ue004"];
/** Before a word: a command writes that file. */
const OUTPUT = "\ue005";
const MARKED = new RegExp(`^${OPEN}(\\w*)([${HAS_FALLBACK}${IS_QUOTED}]?)${CLOSE}(.*)`, "s");
const VARIABLE = /\$\{((?:[^{}]|\{[^{}]*\}){1,400})\}|\$(\w+)|\{\{(\w+)\}\}/g;
const QUOTES = /\\.|"(?:[^"\\]|\\.)*"?|(-\w*c +)?'[^']*'?/gs;
const HERE_DOCUMENT = /(?<!<)<<-? *['"]?([A-Za-z_]\w*)['"]?(.*)(?:\n(?![ \t]*\1$).*)*(?:\n.*)?/gm;
/** Each runs the file that is its first operand, whatever its name ends in. */
const INTERPRETER = /^(?:\.|source|(?:.*\/)?(?:(?:ba|z|da)?sh|python[\d.]*|ruby|perl))$/;
/** No path is longer, and a limit keeps many `cd` steps from taking quadratic time. */
const LONGEST_PATH = 1000;
const SUBSTITUTION = /\$\(([^()]*)\)|`([^`]*)`/g;
const ASSIGNMENT = /^(\w+)=(.*)/s;
/** The words of the shell that leave the next one the program. */
const PRELUDE = /^(?:if|then|elif|else|do|!|\{|exec|env|export|nohup|command|time|timeout|\d+s?|-\w)$/;
export const SCRIPT = /\.(?:sh|bash|zsh|py|[mc]?[jt]s|rb|pl|php|ps1|cmd|jar|go|lua|awk|jq)$/;
const ROLES = ["program", "input", "other"];

/** With `args` there is no shell, and each word stands as it is. `cwd` is the folder that the host starts it in. */
export function filesUsedBy(command: string, args?: string[], cwd?: string): FileUse[] {
  const variables = new Map<string, Place | undefined>();
  const uses: FileUse[] = [];
  const madeExecutable = new Set<string | undefined>();
  let here: Place | undefined = { root: "working directory", between: "", literal: "" };
  const placeOf = (word: string): Place | undefined => {
    const [, name, flag, rest = word] = MARKED.exec(word) ?? [];
    const root = ROOT_VARIABLES.get(name!) ?? (name && !flag ? "unknown" : undefined);
    const variable = flag === HAS_FALLBACK ? undefined : name;
    const start: Place | undefined = name === undefined
      ? here
      : variables.has(name)
      ? variables.get(name)
      : root && { root, variable, isQuoted: flag === IS_QUOTED, between: "", literal: "" };
    if (!start || rest.includes(OPEN) || /[\\:*=]/.test(rest)) return undefined;
    if (name === undefined ? /^[/~-]|^$/.test(rest) : /^[^/]/.test(rest)) return undefined;
    const between = [start.between, start.literal].filter(Boolean).join("/");
    if (between.length > LONGEST_PATH) return undefined;
    return rest ? { ...start, between, literal: rest.replace(/^\//, "") } : start;
  };
  const written = new Set<string | undefined>();
  const run = (all: string[]): void => {
    const words = all.filter((word) => word[0] !== OUTPUT);
    for (const word of all) if (word[0] === OUTPUT) written.add(placeOf(word.slice(1))?.literal);
    const first = words.findIndex((word) => !ASSIGNMENT.test(word) && !PRELUDE.test(word));
    for (
      const [, name, value] of words.slice(0, first < 0 ? undefined : first).map((word) => ASSIGNMENT.exec(word) ?? [])
    ) {
      // A later value is mostly a fallback for the first.
      if (name && (variables.get(name)?.root ?? "unknown") === "unknown") variables.set(name, placeOf(value!));
    }
    const [program, ...operands] = first < 0 ? [] : words.slice(first);
    // `env -C` gives a folder first.
    if (words[first - 1] === "-C") return [["cd", program!], operands].forEach(run);
    const set = program === "for" ? operands.slice(0, 1) : program === "read" ? operands : [];
    for (const name of set) variables.set(name, undefined);
    if (program === "chmod") return operands.forEach((word) => madeExecutable.add(placeOf(word)?.literal));
    if (program === "cd" || program === "pushd") return void (here = placeOf(operands[0] ?? ""));
    if (/(?:^|\/)(?:ba|z)?sh$/.test(program!) && /^-\w*c$/.test(operands[0]!)) {
      return commandsIn(operands[1] ?? "").forEach(run);
    }
    const [outer, isTested] = [here, /^(?:\[\[?|test)$/.test(program!)];
    const launcher = words.slice(first).findIndex((word) =>
      SCRIPT.test(word) || /^(?:-[ec]|docker|podman|ssh)$/.test(word)
    );
    const isShown = /^(?:echo|printf|case|for|grep|rm|touch|mkdir)$/.test(program!);
    for (const [index, word] of program === undefined || isShown ? [] : [program, ...operands].entries()) {
      const place = placeOf(word.replace(/^--[\w-]+=/, ""));
      if (/^--(?:directory|cwd|prefix)$/.test(operands[index - 2]!)) here = place;
      if (!place?.literal || (place.root === "working directory" && /\s/.test(place.literal))) continue;
      const isScript = SCRIPT.test(word) || (index === 1 && INTERPRETER.test(program!) && /[/\ue000]/.test(word));
      const isPath = place.root !== "working directory" || /^\.\.?\//.test(word) || isScript;
      // A script, a container, or code after `-e`, is free to start its own arguments from anywhere.
      const isHandedOn = place.root === "working directory" && index > launcher && launcher >= 0;
      const isInput = !isHandedOn &&
        (isScript || SCRIPT.test(place.literal) || (program === "cat" && place.literal.endsWith(".md")));
      const role = written.has(place.literal)
        ? "other"
        : index === 0 && !madeExecutable.has(place.literal)
        ? "program"
        : isInput
        ? "input"
        : "other";
      if (place.root === "unknown" && (role === "other" || !word.startsWith(OPEN))) continue;
      if (index === 0 ? /[/\ue000]/.test(word) : isPath) uses.push({ ...place, role, isTested });
    }
    here = outer;
  };
  if (cwd) here = placeOf(withMarkedVariables(cwd));
  (args ? [[command, ...args].map(withMarkedVariables)] : commandsIn(withMarkedVariables(command))).forEach(run);
  const tested = new Set(uses.filter(({ isTested }) => isTested).map(({ literal }) => literal));
  uses.sort((a, b) => ROLES.indexOf(a.role) - ROLES.indexOf(b.role));
  return uniqueBy(uses, ({ literal }) => literal).map((use) => ({ ...use, isTested: tested.has(use.literal) }));
}

/** A command inside `$(…)` becomes a line of its own, and its output a variable with no name. */
function withMarkedVariables(text: string): string {
  const inner: string[] = [];
  const marked = (name = ""): string => OPEN + name + CLOSE;
  const substitute = (_: string, parenthesized?: string, quoted?: string): string => {
    if (/^git rev-parse --show-toplevel/.test(parenthesized ?? quoted!)) {
      return marked(`CLAUDE_PROJECT_DIR${HAS_FALLBACK}`);
    }
    inner.push(parenthesized ?? quoted!);
    return marked();
  };
  const outer = text.replaceAll("${/}", "/").replace(VARIABLE, (_, ...groups: (string | undefined)[]) => {
    const expression = groups[0] ?? groups[1] ?? groups[2]!;
    const names: string[] = expression.match(/\w+/g) ?? [];
    const name = names.find((each) => ROOT_VARIABLES.has(each)) ?? names[0] ?? "";
    return marked(name === expression ? name : name + HAS_FALLBACK);
  })
    // What follows `-c` is a command, whose variables the inner shell expands.
    .replace(QUOTES, (quote) => quote.replace(/(?<=^'\ue000\w+)(?=\ue001\/\S*'$)/, IS_QUOTED))
    .replace(SUBSTITUTION, substitute).replace(SUBSTITUTION, substitute);
  return [outer, ...inner].join("\n").replaceAll("$", marked());
}

/** The words of each simple command, without the files that its input comes from. */
function commandsIn(text: string): string[][] {
  const commands: string[][] = [[]];
  let redirection = "";
  const lines = text.replaceAll("\\\n", " ").replace(HERE_DOCUMENT, "$2").replace(/^[ \t]*#.*|(?<= )#[^'"\n]*$/gm, "")
    .replace(/(?<=[^\s;&|(])#/g, HASH);
  for (const token of parse(lines.replaceAll("\n", " ; "))) {
    const operator = typeof token !== "string" && "op" in token ? token.op : undefined;
    if (operator && operator !== "glob" && !/^[<>]/.test(operator)) commands.push([]);
    else if (redirection !== "<" && (typeof token === "string" || operator === "glob")) {
      commands.at(-1)!.push((redirection && OUTPUT) + (typeof token === "string" ? token.replaceAll(HASH, "#") : "*"));
    }
    redirection = /^[<>]/.exec(operator ?? "")?.[0] ?? "";
  }
  return commands;
}
