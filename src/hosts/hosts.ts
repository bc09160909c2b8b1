// All hosts, and what they have in common.
import { CLAUDE_CODE } from "./claude_code.ts";
import { CODEX } from "./codex.ts";
import { COPILOT } from "./copilot.ts";
import { CURSOR } from "./cursor.ts";
import { GEMINI } from "./gemini.ts";
import type { FilePattern, Host } from "./host.ts";
import { OPENCODE } from "./opencode.ts";
import { PI } from "./pi.ts";

export const HOSTS: readonly Host[] = [CLAUDE_CODE, CODEX, CURSOR, GEMINI, COPILOT, OPENCODE, PI];

/** The host whose own folder of skills this is. The others that read it are guests there. */
export function ownerOf(folder: string): Host | undefined {
  return HOSTS.find(({ skills }) => skills === folder) ??
    HOSTS.find(({ otherSkills }) => otherSkills?.includes(folder));
}

/** The manifests and marketplaces of every host, the longest first. */
export const MANIFESTS = HOSTS.flatMap(({ manifests = [], marketplaces = [] }) => [...manifests, ...marketplaces])
  .sort((a, b) => b.length - a.length);

/** A manifest or marketplace: its host, and the folder that its paths start from. */
export function manifestAt(path: string): { host: Host; top: string; isMarketplace: boolean } | undefined {
  const file = MANIFESTS.find((each) => `/${path}`.endsWith(`/${each}`));
  const host = file && HOSTS.find((each) => each.manifests?.includes(file) || each.marketplaces?.includes(file));
  return host ? { host, top: path.slice(0, -file.length), isMarketplace: !host.manifests?.includes(file) } : undefined;
}

/** What is named as a plugin's hooks, servers or monitors are, whether or not a manifest lists it. */
export const PLUGIN_SETTINGS = /(?<=^|\/)(?:hooks\/[\w.-]*hooks[\w.-]*|\.mcp|\.lsp|monitors\/monitors)\.json$/;

/** The key under which a manifest lists a file that has left its default place, by that file's name. */
export const SETTINGS_KEYS: Readonly<Record<string, string>> = {
  "hooks.json": "hooks",
  ".mcp.json": "mcpServers",
  "mcp.json": "mcpServers",
  ".lsp.json": "lspServers",
  "monitors.json": "experimental/monitors",
};

/** The frontmatter keys to which hosts give a meaning of their own, and whose values are no skills. */
export const HOST_FIELDS: readonly string[] = ("name description model effort context agent license compatibility " +
  "color mode memory isolation shell tools allowed-tools disallowedTools permissionMode argument-hint arguments").split(
    " ",
  );

/** The folder that each variable of a host stands for. */
export const ROOT_VARIABLES: ReadonlyMap<string, "plugin" | "project" | "skill"> = new Map([
  ["CLAUDE_PLUGIN_ROOT", "plugin"],
  ["COPILOT_PLUGIN_ROOT", "plugin"],
  ["CURSOR_PLUGIN_ROOT", "plugin"],
  ["PLUGIN_ROOT", "plugin"],
  ["extensionPath", "plugin"],
  ["CLAUDE_PROJECT_DIR", "project"],
  ["CURSOR_PROJECT_DIR", "project"],
  ["GEMINI_PROJECT_DIR", "project"],
  ["workspaceFolder", "project"],
  ["CLAUDE_SKILL_DIR", "skill"],
]);

/** From a plugin's top. A folder that has skills under `skills/` counts as one here, with or without a manifest. */
export const PLUGIN_COMMANDS: readonly FilePattern[] = [
  { folder: "commands/", suffix: ".md", nests: true },
  { folder: "commands/", suffix: ".toml", nests: true },
  { folder: "workflows/", suffix: ".js" },
];
export const PLUGIN_AGENTS: readonly FilePattern[] = [{ folder: "agents/", suffix: ".md", nests: true }];

/** Where a host keeps whole marketplaces. Their plugins are on offer, and only those in its `cache` are installed. */
export const MARKETPLACE_CLONES = /\/plugins\/marketplaces$/;

/** Its `skills` map pins skills that are installed from elsewhere. */
export const LOCK_FILE = "skills-lock.json";

/** The values of `disable-model-invocation` that keep the model from starting a skill or command. */
export const USER_ONLY = /^(?:true|yes|on|1)$/i;

const BROUGHT = HOSTS.map((host) => ({
  host,
  commands: new Set(host.builtInCommands?.split(/\s+/)),
  skills: new Set(host.bundledSkills?.split(/\s+/)),
  agents: new Set(host.builtInAgents?.split(/\s+/).map(agentKey)),
}));

/** Whether some host has a command of this name. */
export function isBuiltInCommand(name: string): boolean {
  return BROUGHT.some(({ commands }) => commands.has(name));
}

/** Whether one of `hosts`, or with none given any host, brings a skill of this name. */
export function isBundledSkill(name: string, hosts: readonly Host[] = []): boolean {
  return BROUGHT.some(({ host, skills }) => skills.has(name) && (hosts.length === 0 || hosts.includes(host)));
}

/** Hosts match an agent's name whatever its letter case and separators. */
export function agentKey(name: string): string {
  return name.toLowerCase().replace(/[-_ ]/g, "");
}

/** Whether some host has an agent of this name. */
export function isBuiltInAgent(name: string): boolean {
  return BROUGHT.some(({ agents }) => agents.has(agentKey(name)));
}
