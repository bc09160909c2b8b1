import { HOSTS, MANIFESTS } from "../../src/hosts/hosts.ts";

export const SAVE_COMMAND = "skillComposition.save";

/** The server gets every open file, since a rename may edit any script, and must do so in the text as it is typed. */
export const CLIENT_OPTIONS = {
  documentSelector: [{ scheme: "file" }],
  initializationOptions: { saveCommand: SAVE_COMMAND, sharedFiles: ["*"] },
};

const COMPONENTS = HOSTS.flatMap(({ commands = [], agents = [] }) => [...commands, ...agents]).filter(({ folder }) =>
  folder
);
/** Many other programs have a plugin.json. */
const FILES = [
  "SKILL.md",
  "CLAUDE.md",
  "AGENTS.md",
  "hooks/hooks.json",
  ".claude/settings.json",
  ...MANIFESTS.filter((file) => file !== "plugin.json"),
];

/** The files that show a workspace to hold something for the server. */
export const LIBRARY_GLOB = `{${
  [...FILES, ...COMPONENTS.map(({ folder }) => `${folder}**`)].map((glob) => `**/${glob}`)
}}`;

/** Whether a path fits `LIBRARY_GLOB`. */
export function isOfLibrary(path: string): boolean {
  return FILES.some((file) => path.endsWith(`/${file}`)) ||
    COMPONENTS.some(({ folder }) => path.includes(`/${folder}`));
}
