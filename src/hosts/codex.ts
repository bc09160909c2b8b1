import type { Host } from "./host.ts";

const SEARCH = { depth: 6, takesTop: true, entersSkills: true } as const;

export const CODEX: Host = {
  id: "codex",
  name: "Codex",
  skills: ".agents/skills/",
  sharesSkills: true,
  agents: [{ folder: ".codex/agents/", suffix: ".toml" }],
  manifests: [".codex-plugin/plugin.json"],
  marketplaces: [".agents/plugins/marketplace.json"],
  pluginSettings: ["hooks/hooks.json", ".mcp.json"],
  userOnly: {
    file: "agents/openai.yaml",
    setting: /^[^#\n]*\ballow_implicit_invocation["']?:\s*["']?(?:false|no|off)\b/im,
    label: "allow_implicit_invocation: false in agents/openai.yaml",
  },
  settings: /\/\.codex\/hooks\.json$/,
  instructions: /\/AGENTS(?:\.override)?\.md$/,
  builtInCommands: `agent approvals approve apps compact diff exit experimental feedback init keymap logout mcp mention
      model new permissions personality ps quit raw resume review skills status`,
  bundledSkills:
    "create-statusline imagegen openai-docs plan plugin-creator review-agent skill-creator skill-installer",
  builtInAgents: "default explorer worker",

  asked: { package: "@openai/codex", version: "0.177.4" },
  installSign: /codex plugin (?:marketplace )?add |~\/\.codex\/skills/,
  otherSkills: [".codex/skills/"],
  search: { ...SEARCH, skips: ["linked file", "hidden folder"] },
  plugins: {
    manifests: [".codex-plugin/plugin.json", ".claude-plugin/plugin.json", ".cursor-plugin/plugin.json"],
    portableSchema: /^https:\/\/agent-plugins\.org\//,
    needsManifest: true,
    needsSameName: true,
    refusesByteOrderMark: true,
    search: { ...SEARCH, skips: ["linked file", "linked folder", "hidden folder"] },
  },
  dialect: {
    block: /^[ \t]*---[ \t]*\n(?![ \t]*---[ \t]*(?:\n|$))([^]*?)\n[ \t]*---[ \t]*(?:\n|$)/,
    uniqueKeys: ["name", "description", "metadata"],
    allowsMargin: true,
    requotes: /^([^:\n]+:[ \t]+)([[{@`].*|[^\s"'|>].*?: .*)$/gm,
  },
  needs: {
    skill: {
      required: ["description"],
      types: { name: "scalar", description: "scalar", metadata: "map", "metadata.short-description": "scalar" },
      longestName: 64,
    },
  },
};
