// The names that are sought, wherever they stand: in comments, JSON strings and paths, and as a plugin's prefix.
import { type Span, spanAt } from "../../markdown/source.ts";
import { plainTypography } from "../../markdown/typography.ts";
import { splitPrefix } from "../../names.ts";
import { type Candidate, candidatesIn } from "../../reading/candidates.ts";
import { isOtherThing } from "../../reading/forms.ts";
import { lazy } from "../../values.ts";
import type { Inventory } from "../../workspace/inventory.ts";
import { aliasOf } from "../../workspace/resolution.ts";
import type { FoundName, RepositoryPage } from "../reference.ts";
import { skillValuesIn } from "./field_values.ts";
import { markOf } from "./prose.ts";

/** A name with any prefixes, that is no part of a longer word or of an option. */
const WORD =
  /(?<![A-Za-z\d\u00c0-\u052f][-_]{0,2}|--)[A-Za-z\d]+(?:[-:][A-Za-z\d]+){0,40}(?![-_]{0,2}[A-Za-z\d\u00c0-\u052f]|-[*{<[])/g;
/** What follows a plugin's name in `kit:fix-ci`, `kit:*` and `kit@market`, but not in a mail address. */
const AFTER_PLUGIN = /^(?::[a-z*<{]|@[\w-]{1,100}(?![\w-]|\.\w))/;
/** Where a manifest names a plugin: as its own name, as an entry's, or among dependencies. */
const PLUGIN_PLACE = /^(?:\/plugins\/\d+)?\/(?:name|dependencies\/(?:\d+(?:\/name)?|[^/]+\/))$/;
/** Where a manifest has words to be found by, which may be a skill's name as well. */
const TOPIC_PLACE = /\/(?:(?:keywords|tags)\/\d+|category)$/;
/** How an agent is dispatched by name: `subagent_type: "x"`, `@x`, "the `x` agent". */
const BEFORE_AGENT = /(?:\b(?:sub)?agent(?:_type)?["']? *[:=(]? *[`*"']+|(?:^|\s)@(?:agent-)?)$/i;
const AFTER_AGENT = /^[`*"']+ (?:sub-?)?agent\b/i;
/** The skill tool's argument, wherever it stands among the others. */
const IN_TOOL_CALL = /\bSkill\([^()]*\bskill["']? *[:=] *["'`]\/?$/;
const SLUG = "([\\w.-]+/[\\w.-]+)";
const AFTER_ADDRESS = new RegExp(`${SLUG}@$|${SLUG}(?: -\\S+)* (?:--skill|-s)[ =]["']?$|skills\\.sh/${SLUG}/$`);
const JOINER = "(?:,? (?:and|or|then|→|->|/) |, |/)";
const [CODE_BEFORE, CODE_AFTER] = [`(?:\`[\\w-]+\`${JOINER}){0,2}\`$`, `^\`(?:${JOINER}\`[\\w-]+\`){0,2}`]
  .map((source) => new RegExp(source)) as [RegExp, RegExp];

/** Unlike `markdown.text`, this has the comments. A line break that a JSON string spells out parts words too. */
const searchable = (text: string): string => plainTypography(text).replaceAll("\\n", "  ");

/** Each whole word of a text that is one of `names`, with the prefix that it has. */
export function wordsAmong(text: string, names: ReadonlySet<string>): (Span & Pick<FoundName, "written">)[] {
  return [...names.size > 0 ? searchable(text).matchAll(WORD) : []].flatMap(({ 0: word, index: start }) =>
    word.split(":").flatMap((name, at, parts) => {
      const whole = names.has(name) && parts.slice(0, at + 1).join(":");
      return whole ? [{ written: splitPrefix(whole), start, end: start + whole.length }] : [];
    })
  );
}

/** The places where a sought name stands as a plugin's does. As a prefix of what is no component, it is in doubt. */
export function findPlugins(
  { document, markdown: { source: { text } }, strings, sought, inventory, past }: RepositoryPage,
): FoundName[] {
  const states = [inventory, past?.changes?.before ?? inventory];
  const plugins = new Set([...sought].filter((name) => states.some((each) => each.layout.plugins().has(name))));
  const isComponent = (name: string): boolean =>
    states.some((each) => each.layout.names.has(name) || each.agentsNamed(name)[0]);
  const inTools = [...plugins.size > 0 ? text.matchAll(/(?<=mcp__plugin_)[a-z\d-]+(?=_)/g) : []]
    .filter(([name]) => plugins.has(name)).map(({ 0: name, index: start }) => ({
      written: { name },
      start,
      end: start + name.length,
    }));
  const words = wordsAmong(text, plugins).filter(({ written }) => !written.plugin).flatMap((word) => {
    const [after, string] = [text.slice(word.end, word.end + 110), spanAt(strings, word.start)];
    const callee = /^(?::[a-z\d-]+)+/.exec(after)?.[0].split(":").at(-1);
    // A marketplace's own name may be that of its plugin.
    const isListed = string && PLUGIN_PLACE.test(string.place) &&
      !(string.place === "/name" && document.path.endsWith("marketplace.json"));
    const isCalledPlugin = /^[`*]* plugin\b/.test(after) ||
      /\bplugins? (?:install|uninstall|enable|disable|update) $/.test(
        text.slice(Math.max(0, word.start - 20), word.start),
      );
    // `vite@8` is a package, and `DEBUG=vite:*` a program's setting.
    const market = /^@([\w-]+)/.exec(after)?.[1];
    const isOfProgram = !string && !isCalledPlugin && (text[word.start - 1] === "=" ||
      (!!market && !states.some((each) => each.layout.plugins().marketplaces.some(({ name }) => name === market))));
    return isListed || isCalledPlugin || AFTER_PLUGIN.test(after)
      ? [{ ...word, isInDoubt: isOfProgram || (!!callee && !isComponent(callee)) }]
      : [];
  });
  return [...words, ...inTools].map((word) => ({ ...word, syntax: "plugin", means: "plugin", edges: [] }));
}

/** Every place of the names that are sought. Where nothing shows that the word is the name, it is in doubt. */
export function findWords(page: RepositoryPage): FoundName[] {
  const { document, markdown: { source, fences, frontmatter }, sought, inventory } = page;
  const skillValues = lazy(() => skillValuesIn(page));
  const plugins = inventory.layout.plugins();
  const text = lazy(() => searchable(source.text));
  const candidates = lazy(() =>
    new Map(candidatesIn(text(), (name) => sought.has(name)).map((each) => [each.end, each]))
  );
  return wordsAmong(source.text, sought).map(({ written: { name, plugin }, start, end }) => {
    const [line, candidate] = [source.lineAround(start), candidates().get(end)];
    const before = text().slice(Math.max(line.start, start - 150), start);
    const after = text().slice(end, Math.min(line.end, end + 150));
    const isAgent = BEFORE_AGENT.test(before) || AFTER_AGENT.test(after);
    const isTitle = /^# +`?$/.test(before) && /^`?\s*(?:$|[-—:(])/.test(after) && document.owner?.name === name;
    const isEntry = document.kind === "manifest" && !document.path.endsWith(".json") &&
      /^[\s|#*`[-]*$|[[,] *$/.test(before);
    // A hyphenated name nearly always means the component, unless it is part of something longer or has a second owner.
    const isDistinctive = name.includes("-") && document.kind !== "caller" && !plugins.has(name) &&
      !inventory.isNamed(name) &&
      (candidate !== undefined || /^(?:\(|\\?["'`])/.test(after));
    const isToolArgument = IN_TOOL_CALL.test(before);
    const isCodexCall = candidate?.sign === "dollar" && (name.includes("-") || document.path.endsWith(".yaml"));
    const isInstalled = isInInstallLine(name, before, inventory);
    const isValue = start < frontmatter.bodyStart && skillValues().has(end);
    const isAliased = !!plugin && !!aliasOf(inventory.workspace.config, { name, plugin });
    const isSure = isInstalled || isValue || isToolArgument || isAliased || isCodexCall || isAgent || isTitle ||
      isEntry || isDistinctive ||
      (isCalled(candidate) && (document.kind !== "caller" || name.includes("-") || candidate!.sign === "call")) ||
      plugins.has(plugin!) ||
      isAmongNames(before, after, (word) => word !== name && (inventory.layout.names.has(word) || sought.has(word)));
    // "Step:fix-ci" has no prefix, though "Kit:fix-ci" may.
    const hasPrefix = plugin && (/^[a-z]/.test(plugin) || plugins.has(plugin));
    return {
      syntax: "word",
      means: isAgent ? "agent" : "component",
      ...hasPrefix ? { written: { name, plugin }, start } : { written: { name }, start: end - name.length },
      end,
      edges: [],
      isInDoubt: !isSure || TOPIC_PLACE.test(spanAt(page.strings, start)?.place ?? "") ||
        (!isInstalled && candidate && isOtherThing(candidate, text(), spanAt(fences, start)?.language)),
      mark: isInstalled ? "install-line" : candidate && markOf(candidate),
    };
  });
}

/** Whether the word is written as only a skill's name is: `/x`, `Skill(x)`, `skill: x` or "the `x` skill". */
function isCalled({ sign, wrap, before, after }: Partial<Candidate> = {}): boolean {
  return /^(?:slash|call|key)$/.test(sign!) || (after?.[0] === "skill" && (wrap !== "none" || before![0] === "the"));
}

/** Whether a name follows this repository's own address, as in `skills add owner/repo@x` and `... --skill x`. */
function isInInstallLine(name: string, before: string, inventory: Inventory): boolean {
  const [, atSign, option, page] = AFTER_ADDRESS.exec(before) ?? [];
  // After `@`, one word is as likely a branch.
  const repository = option ?? page ?? (name.includes("-") || /skill/i.test(before) ? atSign : undefined);
  return !!repository && inventory.isOwnRepository(repository.replace(/\.git$/, ""));
}

/**
 * Whether the nearest items of its list, or of its chain of arrows, are skills' names: two of them, or in code marks, one
 * and no fewer than the other items. A list of modes may have the same words, so that sentence must speak of skills.
 */
function isAmongNames(before: string, after: string, isName: (word: string) => boolean): boolean {
  const [left = "", right = ""] = [CODE_BEFORE.exec(before)?.[0], CODE_AFTER.exec(after)?.[0]];
  const sentence = `${before.split(/[.!?] /).at(-1)} ${after.split(/[.!?] /)[0]}`;
  const inCode = left && right && /\bskills?\b/i.test(sentence)
    ? `${left} ${right}`.match(/(?<=`)[\w-]+(?=`)/g) ?? []
    : [];
  const plain = `${/(?:[\w-]+(?:, | → | -> )){1,2}$/.exec(before)} ${/^(?:(?:, | → | -> )[\w-]+){1,2}/.exec(after)}`;
  return plain.split(/[, ]+/).filter(isName).length >= 2 ||
    (inCode.some(isName) && 2 * inCode.filter(isName).length >= inCode.length);
}
