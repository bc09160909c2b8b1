// What a repository shows of a name that no skill has. Features describe, and the fitted model decides.
import { spanAt } from "../markdown/source.ts";
import type { Description } from "../reading/model/stacked.ts";
import { isPlaceholder } from "../reading/forms.ts";
import { posix } from "../system/paths.ts";
import { lookup } from "../values.ts";
import { isBuiltInCommand } from "../hosts/hosts.ts";
import type { Usage } from "../workspace/usages.ts";
import type { NameReference, Page, Site } from "./reference.ts";
import { named, surroundingsIn, wordsIn } from "./surroundings.ts";

/** What else a place may show a word to be. The most telling come first. */
const OTHER_USES: [meaning: string, shows: (usage: Usage) => boolean][] = [
  ["an MCP server or tool", ({ path, before }) => /mcp_\w*$/.test(before) || /mcp\.json$/.test(path)],
  ["an argument", ({ before }) => /^argument-hint:|--$/.test(before)],
  ["a key", ({ kind, before, after }) => kind === "data" && /^\s*"?$/.test(before) && /^"?\s*[:=]/.test(after)],
  ["a word of a script", ({ kind, before }) => kind === "code" && !/(?:^|\s)(?:#|\/\/|\*) |[/:]$/.test(before)],
  [
    "a value",
    ({ kind, before, after }) => kind === "data" && /(?:["']|[:-] )$/.test(before) && /^(?:["']|$)/.test(after),
  ],
  ["a heading", ({ kind, before }) => kind === "markdown" && /^#+ .*(?<![/:])$/.test(before)],
  [
    "a command line's word",
    ({ kind, before, after }) => kind === "markdown" && !/[/:]$/.test(before) && /^(?: [\w.]+)? --?[a-z]/.test(after),
  ],
];
/** What shows it to be a skill. */
const SKILL_USES: Record<string, (usage: Usage) => boolean> = {
  "called elsewhere": ({ before }) => /(?:^|[\s`"(])[/$](?:[\w-]+:)?$|Skill\(["']?$/.test(before),
  "beside the word skill": ({ before, after }) => /^[`*]* skill\b/i.test(after) || /\bskill:? [`*"]*$/i.test(before),
  "behind a prefix": ({ before }) => /[a-z]:$/.test(before),
  "near the word skill in code or data": ({ kind, path, before, after }) =>
    kind !== "markdown" && /skill|command/i.test(before + after + posix.basename(path)),
  "in a path of skills": ({ before, after }) => /(?:skills|commands)\/$/.test(before) || after.startsWith("/SKILL.md"),
};

/** The other things that the repository has under a name, each in words for a message. */
export function otherMeaningsOf(
  reference: NameReference,
  { document, markdown: { text }, inventory }: Page & Site,
): string[] {
  const { written: { name, plugin }, start, end, location } = reference;
  const { layout, workspace } = inventory;
  const file = inventory.otherFilesNamed(name).find((path) => !inventory.isInSample(path));
  const { isTail, offspring } = workspace.nameIndex().kinshipOf(name);
  const places = inventory.usagesOf(name).places.filter(({ path, before }) =>
    path !== document.path ||
    !location.quote.text.slice(0, location.quote.marked.end - name.length).endsWith(before.trim())
  );
  return [
    !plugin && layout.plugins().has(name) && "the name of a plugin",
    inventory.agentsNamed(name)[0] && "the name of an agent",
    file && `the name of ${file}`,
    isBrokenByLine(text, start, end) && "half of a name that a line break parts",
    !plugin && ((isTail && !name.includes("-")) || offspring > 0) && "a short form of a skill's name",
    ...OTHER_USES.map(([meaning, shows]) =>
      places.filter(shows).slice(0, 1).map(({ path }) => `${meaning} in ${path}`)
    ),
  ].flat().filter((meaning) => typeof meaning === "string");
}

function isBrokenByLine(text: string, start: number, end: number): boolean {
  return /\w-\n[\s>]*$/.test(text.slice(Math.max(0, start - 12), start)) || text.startsWith("-\n", end);
}

/** A function that describes one of the names in a document's prose, by its index. */
export function nameDescriptions(references: NameReference[], page: Page & Site): (index: number) => Description {
  const { document: { kind, path, owner }, markdown: { text, source, fences, frontmatter }, inventory } = page;
  const { layout, workspace } = inventory;
  const surroundingsOf = surroundingsIn(page);
  const isLive = ({ target }: NameReference): boolean => target.kind !== "nothing" && !target.elsewhere;
  const tally = (
    keyOf: (each: NameReference) => unknown,
    title: string,
  ): (each: NameReference) => Record<string, number> => {
    const groups = lookup(() => references.filter(({ target }) => !target.isSelf), keyOf);
    return (each) => {
      const group = groups(keyOf(each)).slice(0, 200);
      const count = (live: boolean): number =>
        new Set(group.filter((one) => isLive(one) === live).map(({ written }) => written.name)).size;
      return { [`live ${title}`]: count(true), [`dead ${title}`]: count(false) };
    };
  };
  const tallies = [
    tally(() => 0, "in the file"),
    tally(({ mark }) => mark, "with its mark"),
    tally(({ written }) => written.plugin, "with its prefix"),
    tally(({ location }) => location.range.start.line, "on its line"),
  ];
  const repeats = lookup(() => references, ({ written }) => written.name);
  return (index) => {
    const reference = references[index]!;
    const { written: { name, plugin }, start, end, edges, mark, reason, reading, target, isInDoubt } = reference;
    const [fence, line, sign] = [
      spanAt(fences, start),
      source.lineAround(start),
      /[/$]/.exec(text[start - 1] ?? "")?.[0],
    ];
    const { places, files } = inventory.usagesOf(name);
    const share = (shows: (usage: Usage) => boolean): number => places.filter(shows).length / (places.length + 1);
    const close = references.slice(Math.max(0, index - 3), index + 4).filter((each) =>
      Math.abs(each.start - start) < 400
    );
    const { catalogSize: _, ...kinship } = workspace.nameIndex().kinshipOf(name);
    const wording = [
      "any name",
      `marked ${mark} ${sign} ${!!plugin} ${!!fence}`,
      `said ${reason ?? edges.join()} in ${kind}`,
      `fence ${fence?.language}`,
      `ends in ${name.split("-").at(-1)}`,
      ...named("in the name", name.split("-")),
      ...named("in the folder", wordsIn(path.split("/").slice(0, -1).join(" "))),
      ...surroundingsOf(reference).features,
      ...places.flatMap(({ kind, before, after }) => [
        `in ${kind} after ${wordsIn(before).findLast((word) => word !== "`")}`,
        `in ${kind} before ${wordsIn(after).find((word) => word !== "`")}`,
        `in ${kind} between ${before.slice(-1)} ${after.slice(0, 1)}`,
      ]),
    ];
    const flags = (title: string, own: unknown, all: string[]): Record<string, boolean> =>
      Object.fromEntries(all.map((each) => [`${title} ${each}`, own === each]));
    const measures = {
      ...flags("in a", kind, ["skill", "supporting", "command", "agent", "manual"]),
      ...flags("marked", mark, ["tool-call", "skill-file", "skill-word", "call-sign", "wrapped", "bare"]),
      ...flags("said as a", reason, ["redirect", "see-also", "handoff", "mention", "artifact"]),
      "length of the text": text.length,
      "depth of the file": path.split("/").length,
      "an edge": edges.length > 0,
      "in doubt": !!isInDoubt,
      "the reader's confidence": reading!.confidence,
      "fenced": !!fence,
      "in the frontmatter": start < frontmatter.bodyStart,
      "in a table": text[line.start] === "|",
      "in a heading": text[line.start] === "#",
      "signed": !!sign,
      "prefixed": !!plugin,
      "under a plugin here": !!plugin && layout.plugins().has(plugin),
      "under a skill's name": !!plugin && layout.names.has(plugin),
      "under another prefix here": !!target.elsewhere,
      "words": name.split("-").length,
      "a placeholder": isPlaceholder(name),
      "a host's command": isBuiltInCommand(name),
      "a plugin's name": layout.plugins().has(name) || inventory.isNamed(name),
      "an agent's name": inventory.agentsNamed(name).length > 0,
      "a file's name": inventory.otherFilesNamed(name).length,
      "a test's name": inventory.otherFilesNamed(name).some((each) => inventory.isInSample(each)),
      "a text's name": inventory.filesNamed(`${name}.md`).length,
      "a folder's name": inventory.foldersNamed(name).length,
      "broken by a line": isBrokenByLine(text, start, end),
      ...kinship,
      "a skill's name without its first word": layout.names.has(name.replace(/^\w+-/, "")),
      "a skill's name with its prefix": layout.names.has(`${plugin}-${name}`) ||
        inventory.filesNamed(`${plugin}.${name}.md`).length > 0,
      "a skill's name with this one's first word": layout.names.has(`${owner?.name.split("-")[0]}-${name}`),
      "a part of this one's name": !!owner?.name.includes(name),
      "times in the file": repeats(name).length,
      "live close by": close.filter(isLive).length,
      "dead close by": close.filter((each) => !isLive(each)).length,
      ...Object.assign({}, ...tallies.map((each) => each(reference))),
      ...files,
      "spelt with underscores": share(({ word }) => word.includes("_")),
      ...Object.fromEntries([...OTHER_USES, ...Object.entries(SKILL_USES)].map(([use, shows]) => [use, share(shows)])),
      // The trees may only rise with the last measure.
      "the reader's likelihood": reading!.likelihood,
    };
    return { wording: [...new Set(wording)], measures };
  };
}
