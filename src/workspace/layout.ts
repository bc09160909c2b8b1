/** Where things stand in a repository, from its root. */
export const SKILL_FILE = "SKILL.md";
export const INDEX_FILE = "skills/INDEX.md";
export const CONFIG_FILE = "skill-composition.yaml";
export const PROPOSALS = ".skill-proposals";
export const FIXTURES = "skills/lifecycle-build/fixtures";

/** The folders that a skill has by convention. */
export const SKILL_FOLDER = /^(?:references?|scripts|assets|templates|examples|resources|rules|workflows)$/;

/** Folders that discovery never enters. */
export const LEFT_OUT: readonly string[] = [".git", "node_modules", PROPOSALS];

/** The file of a skill that an index lists. */
export function indexedPath(name: string): string {
  return `skills/${name}/${SKILL_FILE}`;
}

export function isProposal(path: string): boolean {
  return path.startsWith(`${PROPOSALS}/`);
}

/** The file of a proposal. */
export function proposalPath(name: string): string {
  return `${PROPOSALS}/${name}/${SKILL_FILE}`;
}
