import type { Host } from "./host.ts";

export const COPILOT: Host = {
  id: "copilot",
  name: "Copilot",
  skills: ".github/skills/",
  commands: [{ folder: ".github/prompts/", suffix: ".prompt.md" }],
  agents: [{ folder: "", suffix: ".agent.md" }],
  manifests: ["plugin.json", ".github/plugin/plugin.json"],
  marketplaces: [".github/plugin/marketplace.json"],
  pluginSettings: ["hooks.json", "hooks/hooks.json", ".mcp.json"],
  builtInAgents: "code-review explore general-purpose research rubber-duck security-review task",
  settings: /\/\.github\/hooks\/[^/]+\.json$/,
  instructions: /\/\.github\/(?:copilot-instructions\.md$|instructions\/)/,
  needs: { skill: { badName: [/[:/]/, "has a colon or a slash"] } },
};
