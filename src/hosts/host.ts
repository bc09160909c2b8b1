// What is known of a host. Each has one file of data beside this one, and no other folder knows a host by name.

/** Files that define a command or an agent, each named by its file. */
export interface FilePattern {
  /** With a final slash. */
  folder: string;
  suffix: string;
  /** Subfolders count too. Those of a command are part of its name, as in `git:sync`. */
  nests?: true;
}

/** How a host looks through a folder of skills. */
export interface SkillSearch {
  /** 1 finds `NAME/SKILL.md`, and 2 also `GROUP/NAME/SKILL.md`. */
  depth: number;
  /** A `SKILL.md` in the folder itself is a skill. */
  takesTop?: true;
  /** It looks on inside a skill's folder. */
  entersSkills?: true;
  /** What it passes over. */
  skips?: ("linked folder" | "linked file" | "hidden folder")[];
}

/** How a host parses frontmatter. Where YAML refuses it, each host has its own second try. */
export interface Dialect {
  /** Its group is the YAML. */
  block: RegExp;
  allowsByteOrderMark?: true;
  allowsTabs?: true;
  allowsControlCharacters?: true;
  /** The only keys that may not be repeated. Without it, none may. */
  uniqueKeys?: string[];
  /** Inside quotes or brackets, a line need not be indented. */
  allowsMargin?: true;
  /** The lines whose value, the second group, it puts in quotes. */
  requotes?: RegExp;
  /** At last it takes the lines that begin with a key that it needs. */
  readsByLine?: true;
}

/** What a host asks of the frontmatter of one kind of file. */
export interface Needs {
  /** Without these it skips the file. */
  required?: string[];
  /** It skips the file too if one of these has another type. A `scalar` may be a number, and a `map` empty. */
  types?: Record<string, "text" | "scalar" | "map">;
  /** It takes an empty value for one that is given. */
  allowsEmpty?: true;
  longestName?: number;
  /** The names that it refuses, and why. */
  badName?: [RegExp, string];
  /** One such file makes it refuse the whole project. */
  isFatal?: true;
}

/** Whatever reads skills: a host, or the installer that copies them for one. */
export interface Reader {
  /** As the configuration spells it. */
  id: string;
  name: string;
  /** The npm package and version that were asked. Without it, all is from the host's documentation. */
  asked?: { package: string; version: string };
  dialect?: Dialect;
  needs?: {
    skill?: Needs;
    projectAgent?: Needs;
    /** It loads a file that has none, but the model then cannot tell what the file is for. */
    description?: true;
  };
}

/** How a host installs a plugin. */
export interface PluginModel {
  /** It takes the first that a listed plugin has. The default is the host's own. */
  manifests?: string[];
  /** A `plugin.json` at the top counts too, if its `$schema` is this. */
  portableSchema?: RegExp;
  needsManifest?: true;
  /** It refuses a plugin whose entry has another name. */
  needsSameName?: true;
  refusesByteOrderMark?: true;
  search: SkillSearch;
  /** A manifest's `skills` come on top of the default folder, and do not replace it. */
  addsListedSkills?: true;
  /** It has commands and agents, an entry may list components too, and `dependencies` are installed. */
  isFull?: true;
}

/** What a host's hooks may hold. */
export interface HookModel {
  events: string[];
  /** Those whose matcher names a tool. */
  toolEvents: string[];
  /** Those that guard permissions. It drops a whole plugin or settings file if one of their hooks is misshapen. */
  guards: string[];
}

/** One host's conventions. Folders are from a project's or user's top. */
export interface Host extends Reader {
  /** What a manual writes to install something there. */
  installSign?: RegExp;
  /** Its own folder of `NAME/SKILL.md` folders. */
  skills: string;
  /** Other hosts load that folder too. */
  sharesSkills?: true;
  /** The further folders that it reads. */
  otherSkills?: string[];
  search?: SkillSearch;
  plugins?: PluginModel;
  hooks?: HookModel;
  /** The variables that stand for folders: those that a hook or a server has, and those that it replaces in a skill's text. */
  variables?: { inCommands: string[]; inText: string[] };
  /** Those that it has or had. One that it had does no harm. */
  tools?: string[];
  /** Skills that are one file. */
  flatSkills?: FilePattern;
  commands?: FilePattern[];
  agents?: FilePattern[];
  /** Each makes the folder that holds it a plugin. */
  manifests?: string[];
  marketplaces?: string[];
  /** The paths in those start with `./`, and one that leaves the plugin is dropped. */
  hasStrictPaths?: true;
  /** Its manifest cannot say where components are. */
  hasFixedPlaces?: true;
  /** The files of hooks, servers and monitors that a plugin has without listing them. */
  pluginSettings?: string[];
  /** A plugin's commands start in the user's project, and its agents and MCP tools have its name in front. */
  isolatesPlugins?: true;
  /** Settings files whose `command` map defines commands. */
  commandSettings?: string[];
  /** Stands before a skill's name in a call, and names no plugin. */
  callPrefix?: string;
  /** A file, from a skill's folder, and the line in it that hides the skill from the model. */
  userOnly?: { file: string; setting: RegExp; label: string };
  /** Files that it gives the agent at every start, at any depth. */
  instructions?: RegExp;
  /** The folder of rules, each of which loads once a file is read that its `paths` match. */
  rules?: string;
  /** Those in which `@path` brings in another file. */
  importers?: RegExp;
  /** A project's JSON files whose commands it runs. */
  settings?: RegExp;
  /** Those may have comments. */
  allowsComments?: true;
  builtInCommands?: string;
  bundledSkills?: string;
  /** The commands and bundled skills that look like skills, and that the model cannot start. */
  userOnlySkills?: string;
  builtInAgents?: string;
}

/** The words of a text, for lists that read best unquoted. */
export function words(text: string): string[] {
  return text.split(/\s+/);
}
