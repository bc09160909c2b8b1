// The MCP tools that a plugin's files name.
import { isolatedPlugin } from "../../workspace/installation.ts";
import type { FoundTool, RepositoryPage } from "../reference.ts";

const TOOL = /\bmcp__[A-Za-z\d]+(?:[-_][A-Za-z\d]+){0,20}(?=(?:__([\w-]{1,100}))?)/g;

/** Each `mcp__SERVER`, without the tool after it. Outside a plugin, the servers are the user's. */
export function findTools({ markdown: { text }, installation }: RepositoryPage): FoundTool[] {
  if (!isolatedPlugin(installation)) return [];
  return [...text.matchAll(TOOL)].map(({ 0: name, 1: tool, index: start }) => (
    { syntax: "tool", means: "server", written: { name }, start, end: start + name.length, tool }
  ));
}
