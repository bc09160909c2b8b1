import * as fc from "fast-check";
import { sentencesIn } from "../../scripts/corpus/sentences.ts";

/** `deno task fuzz` raises the count and frees the seed. */
const isFuzzing = Deno.args.includes("--fuzz");

export function holds(property, numRuns = 200) {
  return fc.assert(property, isFuzzing ? { numRuns: numRuns * 100 } : { numRuns, seed: 20261225 });
}

const phrasings = sentencesIn("fixtures/phrasings").map(({ markdown }) => markdown);

export const phrasing = fc.constantFrom(...phrasings);
export const sentence = fc.constantFrom(...phrasings.filter((markdown) => /^[A-Z][^\n|]*$/.test(markdown)));

/** Whole, well-formed snippets, one after another. */
export const skillText = fc.array(phrasing, { minLength: 1, maxLength: 6 }).map((parts) => parts.join("\n\n"));

const prefix = fc.constantFrom(
  "",
  "",
  "",
  "",
  " ",
  "  ",
  "   ",
  "    ",
  "\t",
  "- ",
  "- ",
  "* ",
  "1. ",
  "2) ",
  "> ",
  "  - ",
  "   1. ",
  "# ",
  "## ",
  "### ",
);
const content = fc.oneof(
  sentence,
  fc.constantFrom(
    "",
    "",
    "",
    "```",
    "```sh",
    "~~~",
    "---",
    "===",
    "| a | b |",
    "|---|---|",
    "| x | `fix-ci` |",
    "| Run | Skill |",
  ),
  fc.constantFrom(
    "`lint`",
    "/fix-ci",
    "Never run:",
    "Run these:",
    "Related",
    "Prerequisites",
    "Example:",
    "Plain words only here.",
    "Call none of these.",
  ),
  fc.constantFrom(
    "<!-- a",
    "b -->",
    "<rules>",
    "[it][1]",
    "[1]: ../fix-ci/SKILL.md",
    'see [the long guide](../lint/SKILL.md "a title") now',
    "a `b",
    "c` d",
  ),
);

/** Lines of Markdown thrown together, to reach the corners of its block structure. */
export const markdownSoup = fc.array(fc.tuple(prefix, content).map((parts) => parts.join("")), { maxLength: 14 }).map((
  lines,
) => lines.join("\n"));

const shard = fc.oneof(
  fc.constantFrom(..."`*_[]()<>|#-:;,.!?\"'/$\\\n\t ", "\n\n", "```", "---\n", "<!--", "-->", "→", "😀", "技能"),
  fc.constantFrom(
    "run ",
    "not ",
    "skill",
    "fix-ci",
    "lint",
    "kit:",
    "SKILL.md",
    "Skill(",
    " to ",
    " it",
    "description: ",
    "constructor",
    "__proto__",
  ),
  fc.string({ unit: "binary", maxLength: 3 }),
);

/** Any text at all, rich in what the readers look for. */
export const noise = fc.array(shard, { maxLength: 60, size: "max" }).map((shards) => shards.join(""));

export const anyText = fc.oneof(skillText, markdownSoup, noise);
