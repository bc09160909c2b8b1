import { MemorySystem } from "../../src/system/memory.ts";

/** The catalog that the fixture sentences assume. They stand in the first. */
export const SKILLS = [
  "ship-it",
  "fix-ci",
  "run-tests",
  "write-docs",
  "deploy-app",
  "code-audit",
  "plan-work",
  "setup-env",
  "open-pr",
  "triage",
  "lint",
  "tdd",
  "review",
];
export const SUBJECT = "skills/ship-it/SKILL.md";

/** One line of a fixture table. */
export interface LabelledSentence {
  /** The names under each label: an edge kind, a reason for no edge, or `no-skill`. */
  labels: Record<string, string[]>;
  markdown: string;
}

/** The cases of the tables in a folder. A line is `LABEL:NAME,NAME ... | MARKDOWN`, or `none | ...`, with `\n` for a line break. */
export function sentencesIn(folder: string): LabelledSentence[] {
  const tables = [...Deno.readDirSync(folder)].map(({ name }) => `${folder}/${name}`).sort();
  const lines = tables.flatMap((path) => Deno.readTextFileSync(path).split("\n"));
  return lines.filter((line) => line && !line.startsWith("#")).map((line) => {
    const at = line.indexOf(" | ");
    const groups = line.slice(0, at).split(" ").filter((group) => group !== "none").map((group) => group.split(":"));
    const labels = Object.fromEntries(groups.map(([label, names]) => [label, names!.split(",")]));
    return { labels, markdown: line.slice(at + 3).replaceAll("\\n", "\n") };
  });
}

/** The library of the fixture sentences: a plugin `kit`, with one agent. */
export function sentenceLibrary(skills = SKILLS): MemorySystem {
  return new MemorySystem("/library", {
    ".claude-plugin/plugin.json": '{ "name": "kit" }',
    "agents/test-runner.md": "Runs tests.",
    ...Object.fromEntries(skills.map((name) => [`skills/${name}/SKILL.md`, "Does one chore."])),
  });
}
