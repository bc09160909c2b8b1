import { openMarkdown } from "../../src/markdown/markdown.ts";
import { EDGE_KINDS } from "../../src/reading/classify.ts";
import { extract } from "../../src/reading/extract.ts";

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

/** A library in memory, as seen from the skill ship-it. */
export function surroundings(skills = SKILLS) {
  const known = new Set(skills);
  return {
    ownNames: ["ship-it"],
    wantsAll: true,
    isIndexed: false,
    knows: (name) => known.has(name),
    wasRemoved: () => false,
    hasTraceOf: () => false,
    hasNearName: () => false,
    hasFamilyOf: () => false,
    hasAgent: (name) => name === "test-runner",
    hasPlugin: (name) => name === "kit",
    ownsFile: () => false,
  };
}

export function read(markdown, skills = SKILLS) {
  return extract(openMarkdown(markdown), surroundings(skills));
}

/** The edges of some Markdown as the phrasing tables write them: "invokes:a,b requires:c", or "none". */
export function edgesOf(markdown, skills = SKILLS) {
  const readings = read(markdown, skills).filter(({ isInDoubt }) => !isInDoubt);
  return EDGE_KINDS.map((kind) => [kind, readings.filter(({ edges }) => edges.includes(kind))])
    .filter(([, found]) => found.length > 0)
    .map(([kind, found]) => `${kind}:${[...new Set(found.map(({ mention }) => mention.name))].sort()}`)
    .join(" ") || "none";
}

/** The cases of a phrasing table. A line is `EDGES | MARKDOWN`, with `\n` for a line break. */
export function phrasingsIn(path) {
  return Deno.readTextFileSync(path).split("\n").filter((line) => line && !line.startsWith("#")).map((line) => {
    const at = line.indexOf(" | ");
    const kinds = line.slice(0, at).split(" ").map((part) => part.split(":"));
    kinds.sort(([a], [b]) => EDGE_KINDS.indexOf(a) - EDGE_KINDS.indexOf(b));
    const expected = kinds.map(([kind, names]) => names ? `${kind}:${names.split(",").sort()}` : kind).join(" ");
    return { expected, markdown: line.slice(at + 3).replaceAll("\\n", "\n") };
  });
}
