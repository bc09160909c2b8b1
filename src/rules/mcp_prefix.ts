import { isDead, type ToolReference } from "../references/reference.ts";
import { at, caused, type Rule } from "./rule.ts";

export const mcpPrefix: Rule = {
  code: "mcp-prefix",
  severity: "warning",
  evidence: "host",
  explanation: "A tool of a plugin's own MCP server is named `mcp__plugin_PLUGIN_SERVER__TOOL`. " +
    "The short name holds only where a user has set the same server up by hand. A file may give both.",
  example: {
    ".claude-plugin/plugin.json": '{ "name": "bakery", "mcpServers": { "oven": { "command": "oven-server" } } }',
    "skills/bake/SKILL.md": "---\nallowed-tools: mcp__oven__heat\n---",
  },
  onReferences({ references }) {
    const servers = references.filter((each) => each.means === "server");
    const tools = new Set(servers.map(({ written, tool }) => `${written.name} ${tool}`));
    const isGivenRightly = ({ target, tool }: ToolReference): boolean =>
      [tool, undefined].some((each) => tools.has(`${target.spelling} ${each}`));
    return servers.filter((each) => isDead(each) && !isGivenRightly(each)).map((reference) => {
      const { written: { name }, target: { spelling }, location: { range } } = reference;
      if (!spelling) {
        return {
          ...at(reference, ""),
          ...caused(`${name} is no server of the plugin`, "No tool has that name. Correct it."),
        };
      }
      const remedy = `Once the plugin is installed, no tool has that name. Write ${spelling}.`;
      return {
        ...at(reference, ""),
        ...caused(`${name} lacks the plugin's prefix`, remedy),
        fix: { range, text: spelling },
      };
    });
  },
};
