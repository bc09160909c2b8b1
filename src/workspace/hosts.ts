/** How agent hosts find and name things, by their documentation of August 2026. A new convention is a new row. */

/** Files that define a command or an agent, each named by its file. */
export interface FilePattern {
  /** With a final slash. */
  folder: string;
  suffix: string;
  /** Subfolders count too. Those of a command are part of its name, as in `git:sync`. */
  nests?: true;
}

/** One host's conventions. Folders are from a project's or user's top. */
export interface Host {
  name: string;
  /** The folder of `NAME/SKILL.md` folders. */
  skills: string;
  /** Other hosts load that folder too. */
  sharesSkills?: true;
  /** Skills that are one file. */
  flatSkills?: FilePattern;
  commands?: FilePattern[];
  agents?: FilePattern[];
  /** Each makes the folder that holds it a plugin. */
  manifests?: string[];
  marketplaces?: string[];
  /** The paths in those start with `./`, and one that leaves the plugin is dropped. */
  hasStrictPaths?: true;
  /** Its manifest cannot say where components are. */
  hasFixedPlaces?: true;
  /** The files of hooks, servers and monitors that a plugin has without listing them. */
  pluginSettings?: string[];
  /** A plugin's commands start in the user's project, and its agents and MCP tools have its name in front. */
  isolatesPlugins?: true;
  /** Settings files whose `command` map defines commands. */
  commandSettings?: string[];
  /** Stands before a skill's name in a call, and names no plugin. */
  callPrefix?: string;
  /** A file, from a skill's folder, and the line in it that hides the skill from the model. */
  userOnly?: { file: string; setting: RegExp; label: string };
  /** Files that it gives the agent at every start, at any depth. */
  instructions?: RegExp;
  /** Those in which `@path` brings in another file. */
  importers?: RegExp;
  /** A project's JSON files whose commands it runs. */
  settings?: RegExp;
  /** Those may have comments. */
  allowsComments?: true;
  /** What makes it skip a skill. */
  skips?: FormFault[];
  builtInCommands?: string;
  bundledSkills?: string;
  builtInAgents?: string;
}

/** What may be wrong with a skill's frontmatter. */
export type FormFault = "no frontmatter" | "bad YAML" | "no name" | "no description" | "long name" | "prefixed name";

export const HOSTS: readonly Host[] = [
  {
    name: "Claude Code",
    skills: ".claude/skills/",
    commands: [
      { folder: ".claude/commands/", suffix: ".md", nests: true },
      { folder: ".claude/workflows/", suffix: ".js" },
    ],
    agents: [{ folder: ".claude/agents/", suffix: ".md", nests: true }],
    manifests: [".claude-plugin/plugin.json"],
    marketplaces: [".claude-plugin/marketplace.json"],
    hasStrictPaths: true,
    pluginSettings: ["hooks/hooks.json", ".mcp.json", ".lsp.json", "monitors/monitors.json"],
    isolatesPlugins: true,
    importers: /\/CLAUDE(?:\.local)?\.md$/,
    instructions: /\/CLAUDE(?:\.local)?\.md$|\/\.claude\/rules\//,
    settings: /\/(?:\.claude\/settings(?:\.local)?|\.mcp)\.json$/,
    builtInCommands: `add-dir advisor agents allowed-tools android app artifacts auto-mode-setup autocompact autofix-pr
      background bg branch btw bug cd checkpoint checkup chrome clear color compact config context continue copy cost
      design-login desktop diff effort exit export fast feedback focus fork goal heapdump help hooks ide import init
      insights install-github-app install-slack-app ios keybindings list-agents login logout mcp memory mobile model new
      output-style passes permissions plan plugin plugins powerup pr-comments privacy-settings proactive quit radio rc
      recap release-notes reload-plugins reload-skills remote-control remote-env rename reset resume review rewind
      routines sandbox schedule scroll-speed security-review settings setup-bedrock setup-vertex share skills stats
      status statusline stickers stop subtask tasks team-onboarding teleport terminal-setup theme todos tui ultraplan
      ultrareview undo upgrade usage usage-credits vim voice web-setup workflows`,
    bundledSkills: `batch claude-api code-review dataviz debug deep-research design-sync doctor fewer-permission-prompts
      loop run run-skill-generator simplify skill-doctor verify`,
    builtInAgents: "claude claude-code-guide explore fork general-purpose plan statusline-setup",
  },
  {
    name: "Codex",
    skills: ".agents/skills/",
    sharesSkills: true,
    agents: [{ folder: ".codex/agents/", suffix: ".toml" }],
    manifests: [".codex-plugin/plugin.json"],
    marketplaces: [".agents/plugins/marketplace.json"],
    pluginSettings: ["hooks/hooks.json", ".mcp.json"],
    skips: ["no frontmatter", "bad YAML", "no description", "long name"],
    userOnly: {
      file: "agents/openai.yaml",
      setting: /^[^#\n]*\ballow_implicit_invocation["']?:\s*["']?(?:false|no|off)\b/im,
      label: "allow_implicit_invocation: false in agents/openai.yaml",
    },
    settings: /\/\.codex\/hooks\.json$/,
    instructions: /\/AGENTS(?:\.override)?\.md$/,
    builtInCommands:
      `agent approvals approve apps compact diff exit experimental feedback init keymap logout mcp mention
      model new permissions personality ps quit raw resume review skills status`,
    bundledSkills: "imagegen openai-docs plan plugin-creator review-agent skill-creator skill-installer",
    builtInAgents: "default explorer worker",
  },
  {
    name: "Cursor",
    skills: ".cursor/skills/",
    commands: [{ folder: ".cursor/commands/", suffix: ".md" }],
    manifests: [".cursor-plugin/plugin.json"],
    marketplaces: [".cursor-plugin/marketplace.json"],
    pluginSettings: ["hooks/hooks.json", "mcp.json"],
    allowsComments: true,
    settings: /\/\.cursor\/(?:hooks|mcp)\.json$/,
    instructions: /\/\.cursor\/rules\/|\/\.cursorrules$/,
    bundledSkills: `automate babysit canvas create-hook create-rule create-skill create-subagent cursor-blame loop
      migrate-to-skills review review-bugbot review-security sdk shell split-to-prs statusline update-cli-config
      update-cursor-settings`,
    builtInAgents:
      `bash best-of-n-runner browser browser-use bugbot ci-investigator cursor-guide explore general-purpose
      security-review shell`,
  },
  {
    name: "Gemini CLI",
    skills: ".gemini/skills/",
    commands: [{ folder: ".gemini/commands/", suffix: ".toml", nests: true }],
    manifests: ["gemini-extension.json"],
    hasFixedPlaces: true,
    pluginSettings: ["hooks/hooks.json"],
    allowsComments: true,
    importers: /\/GEMINI\.md$/,
    skips: ["no frontmatter", "no name", "no description"],
    settings: /\/\.gemini\/settings\.json$/,
    instructions: /\/GEMINI\.md$/,
    builtInCommands:
      `about auth bashes chat commands compress dir directory docs editor extensions policies privacy restore
      setup-github shells tools`,
    bundledSkills: "antigravity-support skill-creator",
    builtInAgents: "browser-agent cli-help codebase-investigator generalist",
  },
  {
    name: "Copilot",
    skills: ".github/skills/",
    commands: [{ folder: ".github/prompts/", suffix: ".prompt.md" }],
    agents: [{ folder: "", suffix: ".agent.md" }],
    manifests: ["plugin.json", ".github/plugin/plugin.json"],
    marketplaces: [".github/plugin/marketplace.json"],
    pluginSettings: ["hooks.json", "hooks/hooks.json", ".mcp.json"],
    skips: ["prefixed name"],
    builtInAgents: "code-review explore general-purpose research rubber-duck security-review task",
    settings: /\/\.github\/hooks\/[^/]+\.json$/,
    instructions: /\/\.github\/(?:copilot-instructions\.md$|instructions\/)/,
  },
  {
    name: "OpenCode",
    skills: ".opencode/skills/",
    commands: [{ folder: ".opencode/commands/", suffix: ".md" }, { folder: ".opencode/command/", suffix: ".md" }],
    agents: [{ folder: ".opencode/agents/", suffix: ".md" }, { folder: ".opencode/agent/", suffix: ".md" }],
    commandSettings: ["opencode.json", "opencode.jsonc"],
    settings: /\/opencode\.jsonc?$/,
    allowsComments: true,
    skips: ["no frontmatter", "bad YAML", "no name"],
    bundledSkills: "customize-opencode",
    builtInAgents: "build explore general plan scout",
  },
  {
    name: "pi",
    skills: ".pi/skills/",
    flatSkills: { folder: ".pi/skills/", suffix: ".md" },
    commands: [{ folder: ".pi/prompts/", suffix: ".md" }],
    callPrefix: "skill",
  },
];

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
