import type { Host } from "./host.ts";

export const OPENCODE: Host = {
  id: "opencode",
  name: "OpenCode",
  skills: ".opencode/skills/",
  commands: [{ folder: ".opencode/commands/", suffix: ".md" }, { folder: ".opencode/command/", suffix: ".md" }],
  agents: [{ folder: ".opencode/agents/", suffix: ".md" }, { folder: ".opencode/agent/", suffix: ".md" }],
  commandSettings: ["opencode.json", "opencode.jsonc"],
  settings: /\/opencode\.jsonc?$/,
  allowsComments: true,
  bundledSkills: "customize-opencode",
  builtInAgents: "build explore general plan scout",

  asked: { package: "opencode-ai", version: "1.19.5" },
  installSign: /~\/\.config\/opencode\/skills?/,
  otherSkills: [".opencode/skill/", ".claude/skills/", ".agents/skills/"],
  search: { depth: 6, takesTop: true, entersSkills: true },
  dialect: {
    block: /^---[ \t]*\n([^]*?)\n---/,
    allowsByteOrderMark: true,
    allowsTabs: true,
    allowsMargin: true,
    requotes: /^([a-zA-Z_]\w*:[ \t]*)(?!["'][^\n]*["']$|[ \t])(.*:.*(?:\n {2}.*)*)$/gm,
  },
  needs: {
    skill: { required: ["name"], types: { name: "text", description: "text" }, allowsEmpty: true },
    projectAgent: { types: { tools: "map" }, isFatal: true },
  },
};
