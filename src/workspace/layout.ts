/** Where things stand in a repository, from its root. */
export const SKILL_FILE = "SKILL.md";
export const INDEX_FILE = "skills/INDEX.md";
export const CONFIG_FILE = "skill-composition.yaml";
export const PROPOSALS = ".skill-proposals";
export const FIXTURES = "skills/lifecycle-build/fixtures";

/** Folders that discovery never enters. */
export const LEFT_OUT: readonly string[] = [".git", "node_modules", PROPOSALS];

/** The file of a skill that an index lists. */
export function indexedPath(name: string): string {
  return `skills/${name}/${SKILL_FILE}`;
}

/** The file of a proposal. */
export function proposalPath(name: string): string {
  return `${PROPOSALS}/${name}/${SKILL_FILE}`;
}

/** The file that a refusal of the whole library is about, if it names one. */
export function culpritOf(message: string): string | undefined {
  const [index, config] = [message.indexOf(INDEX_FILE), message.indexOf(CONFIG_FILE)];
  return index >= 0 && (config < 0 || index < config) ? INDEX_FILE : config >= 0 ? CONFIG_FILE : undefined;
}
