import type { Host } from "./host.ts";

export const GEMINI: Host = {
  id: "gemini",
  name: "Gemini CLI",
  skills: ".gemini/skills/",
  commands: [{ folder: ".gemini/commands/", suffix: ".toml", nests: true }],
  manifests: ["gemini-extension.json"],
  hasFixedPlaces: true,
  pluginSettings: ["hooks/hooks.json"],
  allowsComments: true,
  importers: /\/GEMINI\.md$/,
  settings: /\/\.gemini\/settings\.json$/,
  instructions: /\/GEMINI\.md$/,
  builtInCommands:
    `about auth bashes chat commands compress dir directory docs editor extensions policies privacy restore
      setup-github shells tools`,
  bundledSkills: "antigravity-support skill-creator",
  builtInAgents: "browser-agent cli-help codebase-investigator generalist",

  asked: { package: "@google/gemini-cli", version: "0.72.0" },
  installSign: /gemini (?:extensions|skills) (?:install|link) |~\/\.gemini\/skills/,
  otherSkills: [".agents/skills/"],
  search: { depth: 1, takesTop: true, skips: ["hidden folder"] },
  plugins: { search: { depth: 1, takesTop: true } },
  dialect: {
    block: /^---[ \t]*\n([^]*?)\n---[ \t]*(?:\n|$)/,
    allowsByteOrderMark: true,
    readsByLine: true,
  },
  needs: { skill: { required: ["name", "description"], allowsEmpty: true } },
};
