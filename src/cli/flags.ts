/** Every flag, with the word that stands for its value in the help. */
export const FLAGS = {
  target: { value: "NAME", help: "A skill of the catalog" },
  "proposal-path": { value: "PATH", help: "A draft, .skill-proposals/<name>/SKILL.md" },
  "fixture-path": { value: "PATH", help: "A SKILL.md under skills/lifecycle-build/fixtures" },
  all: { help: "Every skill and every proposal" },
  root: { value: "DIR", help: "The repository (default: the nearest one upward)" },
  discover: { help: "Take every SKILL.md under the root as the catalog" },
  catalog: { value: "DIR", help: "Add the skills of another folder as targets (repeatable)" },
  format: { value: "FORMAT", help: "" },
  watch: { help: "Check again on each change" },
  strict: { help: "Exit with 1 on warnings too" },
  explain: { help: "List each reference, with its edges or why it has none" },
  removed: { value: "NAME", help: "Report each sentence that still names NAME (repeatable)" },
  baseline: { value: "FILE", help: "Accept what this earlier JSON output holds" },
  "no-exemptions": { help: "Disregard external, not-skills and ignore comments" },
  since: { value: "REV", help: "Report only what is new since a git revision, or a folder" },
  hints: { help: "List the hints too, of which many are no fault" },
  needs: { help: "List the skills, agents and files that NAME needs" },
  merge: { help: "Point OLD's references at NEW, which exists, and delete OLD" },
  hash: { help: "Add the SHA-256 of the skill's folder" },
  focus: { value: "NAME", help: "Keep NAME, its callers and its callees" },
  deep: { help: "Add the edges of every file that a host loads" },
  by: { value: "plugin", help: "Draw one node for each plugin" },
  advisory: { help: "Draw advisory edges too" },
  "print-contract": { help: "Print the smallest contract for the declared calls" },
  agent: { value: "NAME", help: "Consider only this agent's skills" },
  platform: { value: "HOST", help: "claude, codex or generic" },
  stdio: { help: "Accepted for editors that pass it" },
  clientProcessId: { value: "PID", help: "End with this process, where /proc can be read" },
  help: { help: "Show this help" },
  version: { help: "Show the version" },
} as const satisfies Record<string, { value?: string; help: string }>;

export type Flag = keyof typeof FLAGS;

/** What a command takes. The first format is the default. */
export interface CommandSpec {
  usage: string[];
  summary: string;
  flags: Flag[];
  /** For the flags that mean something else here. */
  flagHelp?: Partial<Record<Flag, string>>;
  formats: string[];
  mostOperands: number;
  examples: string[];
}

/** What says which library is meant, and how to print the answer. */
const COMMON: Flag[] = ["root", "discover", "catalog", "format"];
/** What `check` and `lint` share. */
const OF_GATES: Flag[] = [...COMMON, "watch", "strict", "removed", "baseline", "no-exemptions", "explain"];

/** Every command. */
export const COMMANDS = {
  check: {
    usage: ["[check] SUBJECT [OPTIONS]", "[check] --all [OPTIONS]"],
    summary: "Checks that the skills which a SKILL.md invokes, forbids or needs exist.\n" +
      "SUBJECT is a skill's name, or the path of its file or folder.",
    flags: ["target", "proposal-path", "fixture-path", "all", ...OF_GATES, "hash"],
    formats: ["yaml", "json", "text", "github", "sarif"],
    // More than one subject is a `blocked` verdict, and no usage error.
    mostOperands: Infinity,
    examples: [
      "check bake-bread",
      "check --all --discover --format text",
      "check --all --removed proof-dough",
      "--watch .skill-proposals/bake-rolls --format text",
    ],
  },
  lint: {
    usage: ["lint [PATH|SKILL]... [OPTIONS]", "lint --explain CODE"],
    summary: "Finds what does not install, load or lead anywhere in a repository,\n" +
      "or in the given files, folders and skills.",
    flags: ["since", "hints", ...OF_GATES],
    flagHelp: {
      explain: "Print the page of the rule CODE",
      removed: "Report each line that still names NAME (repeatable)",
    },
    formats: ["text", "json", "yaml", "github", "sarif", "gitlab", "markdown", "patch"],
    mostOperands: Infinity,
    examples: [
      "lint",
      "lint --since origin/main",
      "lint --watch skills/bake-bread",
      "lint --removed proof-dough",
      "lint --explain dead-link",
    ],
  },
  init: {
    usage: ["init [OPTIONS]"],
    summary: "Prints a skill-composition.yaml that fits this repository.",
    flags: COMMON,
    formats: ["config"],
    mostOperands: 0,
    examples: ["init"],
  },
  refs: {
    usage: ["refs NAME [OPTIONS]"],
    summary: "Lists every place that means a skill, plugin or file.",
    flags: ["needs", ...COMMON],
    formats: ["text", "json", "yaml"],
    mostOperands: 1,
    examples: ["refs proof-dough", "refs bake-bread --needs"],
  },
  rename: {
    usage: ["rename OLD NEW [OPTIONS]"],
    summary: "Prints a patch that renames, moves or merges a skill, plugin or file.",
    flags: ["merge", ...COMMON],
    formats: ["patch"],
    mostOperands: 2,
    examples: [
      "rename proof-dough rest-dough",
      "rename agents/baker.md head-baker",
      "rename --merge clean-oven mix-dough",
    ],
  },
  lsp: {
    usage: ["lsp [OPTIONS]"],
    summary: "Serves an editor, by the Language Server Protocol.",
    flags: ["root", "discover", "catalog", "stdio", "clientProcessId"],
    flagHelp: { root: "The one repository to serve (default: the editor's folders)" },
    formats: ["lsp"],
    mostOperands: 0,
    examples: [],
  },
  graph: {
    usage: ["graph [OPTIONS]"],
    summary: "Prints every edge between a library's skills and agents.",
    flags: [...COMMON, "focus", "deep", "by", "advisory"],
    formats: ["yaml", "json", "text", "mermaid", "dot", "html"],
    mostOperands: 0,
    examples: ["graph --format html", "graph --by plugin --format mermaid", "graph --focus proof-dough --format text"],
  },
  audit: {
    usage: ["audit [OPTIONS]"],
    summary: "Finds the faults that lie between files, such as cycles.",
    flags: [...COMMON, "strict"],
    formats: ["yaml", "json", "text", "github", "sarif"],
    mostOperands: 0,
    examples: ["audit --format text", "audit --strict --format github"],
  },
  chain: {
    usage: ["chain [OPTIONS]"],
    summary: "Checks declared calls against agents/_chain-permitted.yaml.",
    flags: [...COMMON, "strict", "print-contract"],
    formats: ["yaml", "json", "text", "github", "sarif"],
    mostOperands: 0,
    examples: ["chain --format text", "chain --print-contract"],
  },
  route: {
    usage: ["route TASK [OPTIONS]"],
    summary: "Says which agent and skills fit a task, and in what order.",
    flags: [...COMMON, "agent", "platform"],
    formats: ["yaml", "json", "text"],
    mostOperands: Infinity,
    examples: ['route "bake a sourdough loaf" --format text'],
  },
  digest: {
    usage: ["digest [NAME [NAME]] [OPTIONS]"],
    summary: "Sums up one skill, compares two, or lists the collection.",
    flags: COMMON,
    formats: ["markdown", "text", "yaml", "json"],
    mostOperands: 2,
    examples: ["digest", "digest bake-bread", "digest bake-bread proof-dough"],
  },
} satisfies Record<string, CommandSpec>;

export type Command = keyof typeof COMMANDS;
