import { slipFor } from "../loading/flaws.ts";
import { Loading } from "../loading/loading.ts";
import { locateInLine } from "../markdown/location.ts";
import { allOf } from "../names.ts";
import type { Rule, Violation } from "./rule.ts";

/** A name, with what follows it in brackets. */
const TOOL = /#.*|([\w*][\w*./:-]*)(?:\([^()\n]*\))?/g;

export const unknownTool: Rule = {
  code: "unknown-tool",
  severity: "error",
  evidence: "host",
  explanation:
    "An agent's `tools` are its host's. The host drops any other, and refuses to start an agent that has none left. " +
    "It is a warning unless the name is a slip for that of a tool.",
  example: { ".claude/agents/baker.md": "---\nname: baker\ndescription: Bakes.\ntools: Raed\n---" },
  onPage({ document: { path, kind }, markdown: { source, text, frontmatter }, installation, inventory }) {
    const field = kind === "agent" && frontmatter.fields.get("tools");
    const loading = Loading.of(inventory);
    const sighting = field && loading.sightingsOf(path).find(({ host }) => host.tools);
    if (!field || !sighting) return [];
    const { host, host: { name, tools = [] } } = sighting;
    const given = loading.fileAt(path).readAs(host.dialect).fields.tools;
    if (typeof given !== "string" && !Array.isArray(given)) return [];
    const written = [...text.slice(field.start, field.end).matchAll(TOOL)].flatMap(({ 1: word, index }) =>
      word ? [{ word, start: field.start + index, end: field.start + index + word.length }] : []
    );
    const isKnown = (word: string): boolean => tools.includes(word) || word === "*" || word.startsWith("mcp__");
    const unknown = written.filter(({ word }) => !isKnown(word)).map((each) => ({
      ...each,
      right: slipFor(each.word, tools),
    }))
      // Beside the right name, another spelling is for another host.
      .filter(({ right }) => !written.some(({ word }) => word === right));
    const outcome = written.some(({ word }) => isKnown(word))
      ? "the agent runs without it"
      : "it refuses to start the agent";
    const others = unknown.filter(({ right }) => !right);
    const isShared = installation.hosts.some((each) => each !== host);
    return [
      ...unknown.filter(({ right }) => right).map((each): Violation => {
        const location = locateInLine(path, source, each);
        return {
          ...location,
          hosts: [host],
          target: each.word,
          message: `${name} has no tool ${each.word}, so ${outcome}. Write ${each.right}.`,
          fix: isShared ? undefined : { range: location.range, text: each.right! },
        };
      }),
      ...others.slice(0, 1).map((first): Violation => ({
        ...locateInLine(path, source, first),
        severity: "warning",
        isUnsure: isShared && written.some(({ word }) => isKnown(word)),
        target: first.word,
        message: `${name} has no tool ${allOf(others.slice(0, 10).map(({ word }) => word))}, so ${outcome}. ` +
          "A program is run through Bash, and a server's tool is written mcp__SERVER__TOOL.",
      })),
    ];
  },
};
