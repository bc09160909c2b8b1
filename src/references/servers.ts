// Which of its plugin's MCP servers a tool's name means.
import type { Plugin } from "../workspace/catalog/plugins.ts";
import { isolatedPlugin, serversOf } from "../workspace/installation.ts";
import type { FoundTool, RepositoryPage, ToolTarget } from "./reference.ts";

const servers = new WeakMap<Plugin, string[]>();
const asInTool = (name: string): string => name.replace(/[^\w-]/g, "_");

/** `nothing` where it names a server that the plugin lacks, or, with the right `spelling`, its own without the plugin. */
export function targetOfServer(
  { written }: FoundTool,
  { installation: { plugin }, inventory }: RepositoryPage,
): ToolTarget {
  if (!servers.has(plugin!)) servers.set(plugin!, serversOf(plugin!, inventory).map(asInTool));
  const server = written.name.slice("mcp__".length);
  const [own, prefix] = [servers.get(plugin!)!, `plugin_${asInTool(plugin!.names[0]!)}_`];
  if (own.includes(server)) return { kind: "nothing", spelling: `mcp__${prefix}${server}` };
  return {
    kind: own.length > 0 && server.startsWith(prefix) && !own.includes(server.slice(prefix.length))
      ? "nothing"
      : "outside",
  };
}

const TOOL = /\bmcp__[A-Za-z\d]+(?:[-_][A-Za-z\d]+){0,20}(?=(?:__([\w-]{1,100}))?)/g;

/** Each `mcp__SERVER`, without the tool after it. Outside a plugin, the servers are the user's. */
export function findTools({ markdown: { text }, installation }: RepositoryPage): FoundTool[] {
  if (!isolatedPlugin(installation)) return [];
  return [...text.matchAll(TOOL)].map(({ 0: name, 1: tool, index: start }) => (
    { syntax: "tool", means: "server", written: { name }, start, end: start + name.length, tool }
  ));
}
