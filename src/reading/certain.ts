// What is certain is not learnt. These few forms are the manual's promises, and stand in front of the models.
import { isName } from "../names.ts";
import type { EdgeKind, Reason } from "./classes.ts";
import { spoken } from "./features/place_features.ts";
import type { LibraryContext } from "./library_context.ts";
import type { Mention } from "./mentions.ts";

/** A form that decides, with the words in which `--explain` names it. */
export interface Form<Outcome> {
  cue: string;
  outcome: Outcome;
  applies(mention: Mention, library: LibraryContext, text: string): boolean;
}

const PLACEHOLDER =
  /^(?:(?:my|your|some|example|sample|another)[-_].*|(?:other|target|new|that|this|the|sub|child|parent|old)[-_](?:skill|command)s?|(?:skill|command|plugin)(?:s|[-_]\w)?|.*[-_]name|name|foo|bar|baz|foo-bar|xxx|null|none|true|false|[a-z])$/i;

/** Whether a name is one that authors write for any name at all. */
export function isPlaceholder(name: string): boolean {
  return PLACEHOLDER.test(name);
}

function isSaidOutright({ candidate: { sign, wrap, plugin, after } }: Mention): boolean {
  const isMarked = wrap === "code" || sign === "slash" || sign === "dollar" ||
    (plugin !== undefined && wrap !== "command");
  return isMarked && /^(?:sub-?)?skill$/.test(after[0] ?? "");
}

function pathAt({ candidate: { start, end } }: Mention, text: string): string {
  return `${/[\w./-]*$/.exec(text.slice(Math.max(0, start - 200), start))![0]}${text.slice(start, end)}/SKILL.md`;
}

/** Whether a name that the catalog lacks is a skill's. The first that applies decides. */
export const SKILL_FORMS: Form<boolean>[] = [
  { cue: "a pipeline's stage", outcome: true, applies: ({ candidate }) => candidate.sign === "stage" },
  {
    cue: "a placeholder",
    outcome: false,
    applies: ({ candidate: { name } }, library) =>
      isPlaceholder(name) && !(name.includes("-") && library.hasTraceOf(name)),
  },
  {
    cue: "a file of this skill",
    outcome: false,
    applies: (mention, library, text) => mention.candidate.sign === "file" && library.ownsFile(pathAt(mention, text)),
  },
  { cue: "a call of the skill tool", outcome: true, applies: ({ candidate }) => candidate.sign === "call" },
  { cue: "a path to a SKILL.md", outcome: true, applies: ({ candidate }) => candidate.sign === "file" },
  {
    cue: "a host's own command",
    outcome: false,
    applies: ({ candidate: { name, plugin, sign, isBesideSkill } }, library) =>
      !plugin && sign === "slash" && !isBesideSkill && library.broughtByHost(name) !== undefined,
  },
  { cue: 'the word "skill" beside it', outcome: true, applies: isSaidOutright },
  {
    cue: "not a valid name",
    outcome: false,
    applies: ({ candidate }) => !isName(candidate.name) && !candidate.isBesideSkill,
  },
  {
    cue: "a subagent's name",
    outcome: false,
    applies: ({ candidate: { name, sign, isBesideSkill } }, library) =>
      sign !== "slash" && !isBesideSkill && library.hasAgent(name),
  },
  {
    cue: "a file of this skill",
    outcome: false,
    applies: ({ candidate: { name, sign, plugin, isBesideSkill } }, library) =>
      sign === "none" && !plugin && !isBesideSkill && library.ownsFile(name),
  },
];

/** A sentence of the skill's own prose whose words before and after the name fit these patterns. */
function sentence(before: RegExp, after: RegExp): Form<unknown>["applies"] {
  return ({ place: { left, right, passage, isQuoted } }) =>
    passage.kind === "paragraph" && !isQuoted && before.test(spoken(left).join(" ")) &&
    after.test(spoken(right).join(" "));
}

const PLAIN_CALL = sentence(/^(?:run|invoke|call)$/, /^(?:skill ?)?(?:now ?)?\.$/);

/** What a sentence says of a skill. The first that applies decides. */
export const EDGE_FORMS: Form<EdgeKind[] | Reason>[] = [
  { cue: "a pipeline's stage", outcome: ["invokes"], applies: ({ candidate }) => candidate.sign === "stage" },
  {
    cue: "a sample in a Markdown fence",
    outcome: "example",
    applies: ({ place: { passage, setting } }) =>
      /^m(?:arkdown|d)$/.test(passage.language ?? "") &&
      !/prompt|agent|task|instruct/.test([...setting.leadIn, ...setting.heading].join(" ")),
  },
  {
    cue: "a plain call",
    outcome: ["invokes"],
    // Under a lead-in, or in a list, the same words may be one of the things not to do.
    applies: (mention, ...rest) =>
      !mention.place.passage.item && !mention.place.passage.leadIn && PLAIN_CALL(mention, ...rest),
  },
  {
    cue: "a plain ban",
    outcome: ["forbids"],
    applies: sentence(
      /^(?:do not|never) (?:run|invoke|call|absorb)$/,
      /^(?:skills? ?)?(?:here ?|from this skill ?)?\.?$/,
    ),
  },
  {
    cue: "a plain prerequisite",
    outcome: ["requires"],
    applies: sentence(/^(?:always )?require$/, /^(?:skills? ?)?(?:\.?$|only |now |first )/),
  },
  {
    cue: "a step left to choice",
    outcome: "optional",
    applies: sentence(/^(?:you )?may (?:also )?(?:run|invoke|call)$/, /^/),
  },
];

/** Whether it is a hyphenated name, alone in code marks, that the sentence plainly tells the agent to run or require. */
export function isPlainlyCalled({ candidate: { name, wrap }, place }: Mention): boolean {
  return wrap === "code" && name.includes("-") && /^(?:run|invoke|call|require)s?$/.test(place.left.at(-1) ?? "");
}
