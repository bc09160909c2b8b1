import type { Host } from "./host.ts";

export const PI: Host = {
  id: "pi",
  name: "pi",
  skills: ".pi/skills/",
  flatSkills: { folder: ".pi/skills/", suffix: ".md" },
  commands: [{ folder: ".pi/prompts/", suffix: ".md" }],
  callPrefix: "skill",
};
