// What is certain is not learnt. These few forms are the manual's promises, and stand in front of the models.
import { isName } from "../names.ts";
import { isBare, isMarkedCompound } from "./candidates.ts";
import type { EdgeKind, Reason } from "./classes.ts";
import { spoken } from "./features/place_features.ts";
import { isShell } from "./features/skill_features.ts";
import { classOf } from "./features/word_classes.ts";
import type { LibraryContext } from "./library_context.ts";
import type { Mention } from "./mentions.ts";
import { type FileHints, REQUEST } from "./program_hints.ts";

/** A form that decides, with the words in which `--explain` names it. */
export interface Form<Outcome> {
  cue: string;
  outcome: Outcome;
  applies(mention: Mention, library: LibraryContext, text: string, hints: () => FileHints): boolean;
}

const PLACEHOLDER =
  /^(?:(?:my|your|some|example|sample|another)[-_].*|(?:other|target|new|that|this|the|sub|child|parent|old)[-_](?:skill|command)s?|(?:skill|command|plugin)(?:s|[-_]\w)?|.*[-_]name|skill-name-.*|th(?:at|is|e|ese|ose)|each|every|any|name|example|foo|bar|baz|foo-bar|xxx|null|none|true|false|[a-z])$/i;

/** Nouns that say what a name is, after it or over its column. */
const OTHER_KIND =
  /^(?:arg(?:ument)?|parameter|flag|scope|label|tool|script|package|library|server|recipe|hook|job|endpoint)s?$/;

/** What makes an adjective of any word. */
const BOUND_PREFIX = /^(?:pre|post|non|cross|multi|inter|per|mid)-[a-z]+$/;

/** Whether a name is one that authors write for any name at all. */
export function isPlaceholder(name: string): boolean {
  return PLACEHOLDER.test(name);
}

function isSaidOutright({ candidate: { sign, wrap, plugin, after, isBesideSkill } }: Mention): boolean {
  const isMarked = wrap === "code" || sign === "slash" || sign === "dollar" ||
    (plugin !== undefined && wrap !== "command");
  return isMarked && isBesideSkill && /^(?:sub-?)?skill$/.test(after[0] ?? "");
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
    cue: "a web path",
    outcome: false,
    applies: ({ candidate: { sign, start } }, _library, text) =>
      sign === "slash" && REQUEST.test(text.slice(Math.max(0, start - 30), start)),
  },
  {
    cue: "a host's own command",
    outcome: false,
    applies: ({ candidate: { name, plugin, sign, isBesideSkill } }, library) =>
      !plugin && sign === "slash" && !isBesideSkill && library.broughtByHost(name) !== undefined,
  },
  {
    cue: "this skill's call without its prefix",
    outcome: true,
    applies: ({ candidate: { name, sign, plugin }, place }, { ownNames }) =>
      sign === "slash" && !plugin && place.left.length === 0 && ownNames.some((own) => own.endsWith(`-${name}`)),
  },
  {
    cue: "a call with the prefix of a plugin that is here",
    outcome: true,
    applies: ({ candidate: { name, sign, plugin } }, library) =>
      sign === "slash" && plugin !== undefined && isName(name) && library.hasPlugin(plugin),
  },
  { cue: 'the word "skill" beside it', outcome: true, applies: isSaidOutright },
  {
    cue: "not a valid name",
    outcome: false,
    applies: ({ candidate }) => !isName(candidate.name) && !candidate.isBesideSkill,
  },
  {
    cue: "a shell's variable",
    outcome: false,
    applies: ({ candidate, place }) =>
      candidate.sign === "dollar" && !candidate.name.includes("-") && isShell(place.passage.language),
  },
  {
    cue: "a package that the file installs",
    outcome: false,
    applies: ({ candidate: { name, sign, plugin, isBesideSkill } }, _library, _text, hints) =>
      sign === "none" && !plugin && !isBesideSkill && hints().packages.has(name),
  },
  {
    cue: "called something else",
    outcome: false,
    applies: ({ candidate: { sign, plugin, after }, place: { left, setting: { header } } }) =>
      sign === "none" && !plugin &&
      (OTHER_KIND.test(after[0] ?? "") || (spoken(left).length === 0 && OTHER_KIND.test(spoken(header).join(" ")))),
  },
  {
    cue: "what a family's names begin with",
    outcome: false,
    applies: ({ candidate }, library) => isBare(candidate) && library.kinshipOf(candidate.name).offspring > 2,
  },
  {
    cue: "an ordinary compound before a noun",
    outcome: false,
    applies: ({ candidate, place: { right: [next = ""] } }, library) =>
      isBare(candidate) && !candidate.isBesideSkill && /^[a-z]{4,}$/.test(next) && !classOf(next) &&
      !/^(?:from|into|over|will|also)$/.test(next) &&
      (BOUND_PREFIX.test(candidate.name) || library.kinshipOf(candidate.name).offspring > 0),
  },
  {
    cue: "a subagent's name",
    outcome: false,
    applies: ({ candidate: { name, sign, isBesideSkill } }, library) =>
      sign !== "slash" && !isBesideSkill && library.hasAgent(name),
  },
  {
    cue: "a sibling's name without the family's prefix",
    outcome: true,
    applies: ({ candidate }, { ownNames: [own = ""], kinshipOf, knows, ownsFile }) =>
      isMarkedCompound(candidate) && !candidate.plugin && !ownsFile(candidate.name) &&
      kinshipOf(candidate.name).isTail &&
      !own.endsWith(candidate.name) && knows(`${own.split("-")[0]}-${candidate.name}`),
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
  return ({ candidate: { sign, wrap }, place: { left, right, passage, isQuoted } }) =>
    passage.kind === "paragraph" && !isQuoted && (wrap !== "inside" || sign !== "none") &&
    before.test(phraseOf(left)) && after.test(phraseOf(right));
}

const phrases = new WeakMap<string[], string>();

/** Some tokens as one text, which each form asks for in turn. */
function phraseOf(words: string[]): string {
  if (!phrases.has(words)) phrases.set(words, spoken(words).join(" "));
  return phrases.get(words)!;
}

const PLAIN_CALL = sentence(/^(?:run|invoke|call)$/, /^(?:skill ?)?(?:now ?)?\.$/);

const PLAIN_STEP = sentence(/(?:^|, then )(?:run|invoke|call)$/, /^(?:skill ?)?\.$/);

/** Whether a word over a passage may show that it is not to be done as it stands. */
function isAside(word: string): boolean {
  return /^(?:negation|example|user|suggesting)/.test(classOf(word) ?? "") || word === "next";
}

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
    cue: "a call of the skill tool",
    outcome: ["invokes"],
    applies: ({ candidate, place: { passage, left, isOwnName, setting } }) =>
      candidate.sign === "call" && passage.kind === "fence" && left.length === 0 && !isOwnName &&
      ![...setting.leadIn, ...setting.heading].some(isAside),
  },
  {
    cue: "a plain call",
    outcome: ["invokes"],
    // Under a lead-in, or in a list, the same words may be one of the things not to do.
    applies: (mention, ...rest) =>
      !mention.place.passage.item && !mention.place.passage.leadIn && PLAIN_CALL(mention, ...rest),
  },
  {
    cue: "a plain step",
    outcome: ["invokes"],
    applies: (mention, ...rest) => {
      const { passage, setting, isOwnName } = mention.place;
      const isAnnounced = setting.leadIn.at(-1) === ":" || setting.heading.some(isAside);
      return passage.item === "numbered" && !isAnnounced && !isOwnName && PLAIN_STEP(mention, ...rest);
    },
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
    cue: "what a skill makes",
    outcome: "artifact",
    applies: sentence(/^require$/, /^(?:results?|output|report|artifacts?)\b/),
  },
  {
    cue: "an argument of another skill",
    outcome: "mention",
    applies: sentence(/\b(?:run|invoke|call) <(?:name|word|call)> skill (?:with|on|against)$/, /^(?!skills?\b)/),
  },
  {
    cue: "a ban on skipping",
    outcome: "not-commanded",
    applies: sentence(/^(?:do not|never) (?:skip|bypass|omit)$/, /^/),
  },
  {
    cue: "where something else goes",
    outcome: "other-actor",
    applies: sentence(/^(?!always|then|you|must|never|it\b|skill)[a-z]+ routes? (?:directly )?through$/, /^/),
  },
  {
    cue: "a step left to choice",
    outcome: "optional",
    applies: sentence(/^(?:you )?may (?:also )?(?:run|invoke|call)$/, /^/),
  },
];
