/** Bounds that keep any input within seconds. docs/files.md gives the reason for each. */
export const LIMITS = {
  skillBytes: 512 * 1024,
  indexBytes: 2 * 1024 * 1024,
  settingsBytes: 256 * 1024,
  baselineBytes: 64 * 1024 * 1024,
  packageBytes: 64 * 1024 * 1024,
  linkedFolders: 20_000,
  nearNameSearches: 100,
  containerDepth: 16,
  bracketDepth: 32,
  bracketsPerParagraph: 2_000,
  linesPerBlock: 10_000,
  yamlDepth: 32,
  yamlAliases: 64,
} as const;
