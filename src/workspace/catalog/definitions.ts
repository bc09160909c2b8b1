import type { Component } from "../document.ts";
import type { FilePattern } from "../../hosts/host.ts";
import { HOSTS, PLUGIN_AGENTS, PLUGIN_COMMANDS } from "../../hosts/hosts.ts";
import { SKILL_FILE } from "../layout.ts";
import { isDefinitionFile } from "./catalog.ts";
import { foldersAbove, type Plugins } from "./plugins.ts";

/** What a file other than a `SKILL.md` defines. */
export interface Defined {
  kind: Component["kind"];
  name: string;
  /** The subfolders that it lies in, joined by colons. */
  namespace: string;
}

/** What the folders of a library are. */
export interface Layout {
  plugins: Plugins;
  /** Whether the folder has skills under its `skills` folder. */
  holdsSkills(prefix: string): boolean;
  isSkillFolder(prefix: string): boolean;
}

type Row = FilePattern & { kind: Component["kind"] };

const rows = (kind: Row["kind"], locations: readonly FilePattern[] = []): Row[] =>
  locations.map((location) => ({ ...location, kind }));
const PROJECT_ROWS = HOSTS.flatMap(({ commands, agents, flatSkills }) => [
  ...rows("command", commands),
  ...rows("agent", agents),
  ...rows("skill", flatSkills && [flatSkills]),
]);
const PLUGIN_ROWS = [...rows("command", PLUGIN_COMMANDS), ...rows("agent", PLUGIN_AGENTS)];
/** The path of a definition holds one of these. */
const TELLTALES = [...new Set([...PROJECT_ROWS, ...PLUGIN_ROWS].map(({ folder, suffix }) => folder || suffix))];

/** What a host would take the file at `path` for, if anything. */
export function definitionAt(path: string, layout: Layout): Defined | undefined {
  const file = path.slice(path.lastIndexOf("/") + 1);
  if (!isDefinitionFile(file) || file === SKILL_FILE) return undefined;
  for (const plugin of layout.plugins.holding(path)) {
    const listed = [
      ...plugin.commands.map((at) => ["command", at] as const),
      ...plugin.agents.map((at) => ["agent", at] as const),
    ];
    for (const [kind, at] of listed) {
      const folder = at === path ? path.slice(0, -file.length) : at;
      const found = match({ kind, folder, suffix: ".md", nests: true }, path);
      if (found) return { ...found, name: layout.plugins.commandNames.get(path) ?? found.name };
    }
  }
  for (const top of TELLTALES.some((part) => path.includes(part)) ? foldersAbove(path) : []) {
    const isPlugin = layout.plugins.isPluginFolder(top) || layout.holdsSkills(top);
    const isSkill = layout.isSkillFolder(top);
    // A library, or one skill, may keep agents with no plugin around them.
    const ofPlugin = PLUGIN_ROWS.filter(({ kind }) => isPlugin || (kind === "agent" && (isSkill || top === "")));
    for (const row of [...PROJECT_ROWS, ...ofPlugin]) {
      const found = match(row, path.slice(top.length));
      if (found) return found;
    }
    // The other files of a skill's folder are that skill's.
    if (isSkill) return undefined;
  }
  return undefined;
}

function match({ kind, folder, suffix, nests }: Row, path: string): Defined | undefined {
  if (!path.startsWith(folder) || !path.endsWith(suffix)) return undefined;
  const parts = path.slice(folder.length, -suffix.length).split("/");
  if (parts.length > 1 && !nests) return undefined;
  return { kind, name: parts.at(-1)!.replace(/\.agent$/, ""), namespace: parts.slice(0, -1).join(":") };
}
