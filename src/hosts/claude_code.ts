import { type Host, words } from "./host.ts";

const TOOL_EVENTS = words("PermissionDenied PermissionRequest PostToolUse PostToolUseFailure PreToolUse");

export const CLAUDE_CODE: Host = {
  id: "claude-code",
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
  rules: ".claude/rules/",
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
      init keybindings-help loop plugin-authoring review run run-skill-generator security-review simplify skill-doctor
    update-config verify workflow-authoring`,
  builtInAgents: "claude claude-code-guide explore fork general-purpose plan statusline-setup",

  userOnlySkills:
    "batch checkup debug deep-research doctor insights run-skill-generator statusline team-onboarding verify",
  asked: { package: "@anthropic-ai/claude-code", version: "2.1.358" },
  installSign: /(?:claude |\/)plugin (?:marketplace add|install) |~\/\.claude\/skills/,
  search: { depth: 1 },
  plugins: {
    manifests: [".claude-plugin/plugin.json", "plugin.json"],
    search: { depth: 1, takesTop: true },
    addsListedSkills: true,
    isFull: true,
  },
  dialect: {
    // Three hyphens end it wherever they stand.
    block: /^---[ \t]*\n([^]*?)---/,
    allowsByteOrderMark: true,
    allowsTabs: true,
    allowsControlCharacters: true,
    uniqueKeys: [],
    requotes: /^([a-zA-Z_-]+:[ \t]+)(?!".*"$|'.*'$|[ \t])((?=,|.*(?:[{}[\]*&#!|>%@`]|: )).+)$/gm,
  },
  needs: {
    description: true,
    projectAgent: {
      required: ["name", "description"],
      types: { name: "text", description: "text", hooks: "map" },
      badName: [/^-|:/, "has a colon, or begins with a hyphen"],
    },
  },
  hooks: {
    events: [
      ...TOOL_EVENTS,
      ...words(`ConfigChange CwdChanged DirectoryAdded Elicitation ElicitationResult FileChanged InstructionsLoaded
        MessageDisplay Notification PostCompact PostModelSwitch PostToolBatch PreCompact PreModelSwitch SessionEnd
        SessionStart Setup Stop StopFailure SubagentStart SubagentStop TaskCompleted TaskCreated TeammateIdle
        UserPromptExpansion UserPromptSubmit WorktreeCreate WorktreeRemove`),
    ],
    toolEvents: TOOL_EVENTS,
    guards: ["PreToolUse", "PermissionRequest"],
  },
  variables: {
    inCommands: words("CLAUDE_PLUGIN_DATA CLAUDE_PLUGIN_ROOT CLAUDE_PROJECT_DIR"),
    inText: words("CLAUDE_PLUGIN_DATA CLAUDE_PLUGIN_ROOT CLAUDE_PROJECT_DIR CLAUDE_SKILL_DIR"),
  },
  tools: words(`Agent Artifact AskUserQuestion Bash BashOutput CronCreate CronDelete CronList Edit EnterPlanMode
    EnterWorktree ExitPlanMode ExitWorktree Glob Grep KillBash KillShell LS LSP ListAgents ListMcpResourcesTool Monitor
    MultiEdit NotebookEdit NotebookRead PowerShell PushNotification Read ReadMcpResourceTool RemoteTrigger ReportFindings
    ScheduleWakeup SendMessage Skill SlashCommand Task TaskCreate TaskGet TaskList TaskOutput TaskStop TaskUpdate
    TeamCreate TeamDelete TodoRead TodoWrite ToolSearch WebFetch WebSearch Workflow Write`),
};
