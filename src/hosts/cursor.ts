import type { Host } from "./host.ts";

export const CURSOR: Host = {
  id: "cursor",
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
  builtInAgents: `bash best-of-n-runner browser browser-use bugbot ci-investigator cursor-guide explore general-purpose
      security-review shell`,
};
