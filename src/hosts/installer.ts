import { type Reader, type SkillSearch, words } from "./host.ts";

/** `npx skills add`, which copies skills into the folder of any host. */
export const INSTALLER: Reader = {
  id: "skills",
  name: "the skills installer",
  asked: { package: "skills", version: "1.5.18" },
  dialect: { block: /^---\n([^]*?)\n---/, allowsControlCharacters: true },
  needs: { skill: { required: ["name", "description"], types: { name: "text", description: "text" } } },
};

/** Where it looks in a repository whose top is no skill. It takes the first skill of each name. */
export const INSTALLER_SEARCHES: [folder: string, SkillSearch][] = [
  ["", { depth: 1, skips: ["linked folder"] }],
  ...[
    ...words("skills skills/.curated skills/.experimental skills/.system"),
    ...words(
      `agents claude cline codebuddy codex commandcode continue github goose iflow junie kilocode kiro mux neovate
      opencode openhands pi qoder roo trae windsurf zcode zencoder`,
    ).map((host) => `.${host}/skills`),
  ].map((folder): [string, SkillSearch] => [`${folder}/`, { depth: 2, skips: ["linked folder"] }]),
];

/** The marketplace and the manifest whose plugins' folders it looks in too. */
export const INSTALLER_MANIFESTS = {
  marketplace: ".claude-plugin/marketplace.json",
  plugin: ".claude-plugin/plugin.json",
};

/** Where it has found nothing, it looks everywhere. */
export const INSTALLER_LAST_SEARCH: SkillSearch = { depth: 5, entersSkills: true, skips: ["linked folder"] };
