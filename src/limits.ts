/** Bounds that keep any input within seconds. docs/files.md gives the reason for each. */
export const LIMITS = {
  skillBytes: 512 * 1024,
  indexBytes: 2 * 1024 * 1024,
  settingsBytes: 256 * 1024,
  manifestBytes: 2 * 1024 * 1024,
  baselineBytes: 64 * 1024 * 1024,
  packageBytes: 64 * 1024 * 1024,
  linkedFolders: 20_000,
  nearNameSearches: 100,
  keptSearches: 50_000,
  containerDepth: 16,
  bracketDepth: 32,
  bracketsPerParagraph: 2_000,
  rescannedCharacters: 1_500_000,
  lazyLinesPerBlock: 200,
  linesPerBlock: 15_000,
  cellsPerBlock: 5_000,
  parsedLines: 22_000,
  parsedMarks: 120_000,
  placesRead: 12_000,
  placesForNetwork: 2_000,
  yamlDepth: 32,
  yamlAliases: 64,
  starsPerPattern: 5,
  commitsRead: 2_000,
  sarifResults: 25_000,
} as const;

/** "512 KiB", "2 MiB". */
export function sizeInWords(bytes: number): string {
  return bytes >= 1024 ** 2 ? `${bytes / 1024 ** 2} MiB` : `${bytes / 1024} KiB`;
}
