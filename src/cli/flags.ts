/** Every flag, with the word that stands for its value in the help. */
export const FLAGS = {
  target: { value: "NAME", help: "A skill of the catalog" },
  "proposal-path": { value: "PATH", help: "A draft, .skill-proposals/<name>/SKILL.md" },
  "fixture-path": { value: "PATH", help: "A SKILL.md under skills/lifecycle-build/fixtures" },
  all: { help: "Every skill and every proposal" },
  root: { value: "DIR", help: "The repository (default: the nearest one upward)" },
  discover: { help: "Take every SKILL.md under the root as the catalog" },
  format: { value: "FORMAT", help: "" },
  watch: { help: "Check again on each change" },
  strict: { help: "Exit with 1 on warnings too" },
  explain: { help: "List each reference, with its edges or why it has none" },
  removed: { value: "NAME", help: "Report each sentence that still names NAME (repeatable)" },
  baseline: { value: "FILE", help: "Accept what this earlier JSON output holds" },
  "no-exemptions": { help: "Disregard external, not-skills and ignore comments" },
  hash: { help: "Add the SHA-256 of the skill's folder" },
  help: { help: "Show this help" },
  version: { help: "Show the version" },
} as const satisfies Record<string, { value?: string; help: string }>;

export type Flag = keyof typeof FLAGS;

/** What a command takes. The first format is the default. */
export interface CommandSpec {
  usage: string[];
  summary: string;
  flags: Flag[];
  formats: string[];
  mostOperands: number;
  examples: string[];
}

/** Every command. */
export const COMMANDS = {
  check: {
    usage: ["[check] SUBJECT [OPTIONS]", "[check] --all [OPTIONS]"],
    summary: "Checks that the skills which a SKILL.md invokes, forbids and requires exist.\n" +
      "SUBJECT is a skill's name, or the path of its file or folder.",
    flags: [
      "target",
      "proposal-path",
      "fixture-path",
      "all",
      "root",
      "discover",
      "format",
      "watch",
      "strict",
      "explain",
      "removed",
      "baseline",
      "no-exemptions",
      "hash",
    ],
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
} satisfies Record<string, CommandSpec>;

export type Command = keyof typeof COMMANDS;
