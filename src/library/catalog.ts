/** Something that an edge can point at. */
export interface Skill {
  /** Its folder's name. */
  name: string;
  /** Its file, from the root, with forward slashes. */
  path: string;
  /** The names of the plugin that it belongs to. */
  plugins: readonly string[];
  /** A `commands/<name>.md` file: a target, but never a subject. */
  isCommand?: boolean;
}

/** A place where a skill should be and cannot be read. */
export interface Gap {
  path: string;
  sentences: string[];
}

/** The skills of a library. */
export interface Catalog {
  readonly isIndexed: boolean;
  /** Every name that is listed or found. A listed name may have no skill on disk. */
  readonly names: ReadonlyMap<string, unknown>;
  /** Equal for two catalogs that were built from the same listing. */
  fingerprint(): string;
  /** The skills that answer to a name. */
  find(name: string): readonly Skill[];
  /** Every subject, sorted by path. */
  skills(): Skill[];
  gaps(): Gap[];
  hasPlugin(name: string): boolean;
  /** The files of the library's agents, from the root. */
  agentPaths(): string[];
  hasAgent(name: string): boolean;
  /** Why a skill of this name that is on disk, or listed, is not in the catalog, and what to do. */
  explainAbsence(name: string): string | undefined;
}

/** Whether a file in an `agents` folder defines an agent. */
export function isAgentFile(name: string): boolean {
  return name.endsWith(".md") && !name.startsWith("_") && !/^readme\./i.test(name);
}

/** The advice for a skill whose file has the right name in the wrong letter case. */
export function wrongCaseAdvice(path: string): string {
  return `The file ${path} must be named SKILL.md, in that letter case. Rename it.`;
}
