// The agents that a file dispatches or permits, and the skills that settings name.
import { fieldWord } from "../../markdown/frontmatter.ts";
import { type Span, spanAt } from "../../markdown/source.ts";
import { splitPrefix } from "../../names.ts";
import type { Dispatch, FoundName, RepositoryPage } from "../reference.ts";

const NAME = "[A-Za-z](?:[\\w:-]{0,100}[A-Za-z\\d])?";
/** What follows shows a pattern, a placeholder or a call. */
const WHOLE = "(?![\\w:-]*[\\w{<[$*(]|\\.\\w|/)";
const IN_TOOL = new RegExp(
  `\\bsubagent_type[\`*"'\\\\]{0,3}(?: {0,3}[:=] {0,3}[*]{0,2}| (?=["'\`]))(?<mark>\\\\?["'\`]{1,2})?(?<name>${NAME})${WHOLE}`,
  "dg",
);
const MENTIONED = new RegExp(`(?<=^|[\\s\`"(])@agent-(?<name>${NAME})${WHOLE}`, "dg");
const BY_USER = new RegExp(`\\bclaude (?:-\\S{1,30} ){0,3}--agent[ =](?<name>${NAME})${WHOLE}`, "dg");
const PERMITTED = /\b(?:Agent|Task)\(([\w:, -]{1,2000})\)/dg;
const TOOL_FIELDS = ["tools", "allowed-tools", "disallowedTools"];

/** The names that a host takes for agents. */
export function findDispatches({ document: { kind, path, owner }, markdown, strings }: RepositoryPage): FoundName[] {
  const { text, frontmatter } = markdown;
  const found = (dispatch: Dispatch, name: string, start: number): FoundName => (
    {
      syntax: "dispatch",
      means: "agent",
      written: splitPrefix(name),
      start,
      end: start + name.length,
      edges: [],
      dispatch,
      isFenced: !!spanAt(markdown.fences, start),
    }
  );
  const permittedIn = ({ start, end }: Span): FoundName[] =>
    [...text.slice(start, end).matchAll(PERMITTED)].flatMap(({ 1: list, indices }) =>
      [...list!.matchAll(/[^,]+/g)].filter(([item]) => /^ *[\w:-]+ *$/.test(item))
        .map(({ 0: item, index }) =>
          found("permission", item.trim(), start + indices![1]![0] + index + item.search(/\S/))
        )
    );
  if (kind === "manifest") {
    const isSettings = /(?:^|\/)settings(?:\.local)?\.json$/.test(path);
    return (isSettings ? strings : []).flatMap((each) =>
      each.place === "/agent"
        ? [found("user", each.value, each.start)]
        : /^\/permissions\//.test(each.place)
        ? permittedIn(each)
        : []
    );
  }
  const matches = (pattern: RegExp, dispatch: Dispatch): FoundName[] =>
    // Without quotes, one word is as likely a type or a variable.
    [...text.matchAll(pattern)].filter(({ groups }) =>
      pattern !== IN_TOOL || groups!.mark || /[-:]/.test(groups!.name!)
    )
      .map(({ groups, indices }) => found(dispatch, groups!.name!, indices!.groups!.name![0]));
  const fields = owner?.path === path ? frontmatter.fields : new Map<string, Span>();
  const forked = fields.size > 0 && fieldWord(text, frontmatter, "context") === "fork" &&
    fieldWord(text, frontmatter, "agent").trim();
  return [
    ...text.includes("subagent_type") ? matches(IN_TOOL, "tool") : [],
    ...text.includes("@agent-") ? matches(MENTIONED, "mention") : [],
    ...text.includes("--agent") ? matches(BY_USER, "user") : [],
    ...forked && /^[\w:-]+$/.test(forked)
      ? [found("fork", forked, text.indexOf(forked, fields.get("agent")!.start))]
      : [],
    ...TOOL_FIELDS.flatMap((key) => fields.has(key) ? permittedIn(fields.get(key)!) : []),
  ];
}

/** The skill that a monitor waits for, and those that a project overrides. */
export function findInSettings({ strings }: RepositoryPage): FoundName[] {
  return strings.flatMap(({ place, value, end }): FoundName[] => {
    const permitted = place.startsWith("/permissions/") && /^Skill\(([\w:-]+)\)$/.exec(value)?.[1];
    if (permitted) {
      const start = end - 1 - permitted.length;
      return [{
        syntax: "setting",
        means: "skill",
        mark: "tool-call",
        written: splitPrefix(permitted),
        start,
        end: end - 1,
        edges: [],
      }];
    }
    const awaited = place.endsWith("/when") && /^on-skill-invoke:([\w:-]+)$/.exec(value)?.[1];
    const name = awaited || (place === `/skillOverrides/${value}/` && value);
    if (!name) return [];
    const setting = awaited ? "monitor" : "override";
    return [{
      syntax: "setting",
      means: "skill",
      written: splitPrefix(name),
      start: end - name.length,
      end,
      edges: [],
      setting,
    }];
  });
}
