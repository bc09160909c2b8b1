/** What stands at a path, once links are followed. */
export interface Stat {
  kind: "file" | "folder" | "special";
  size: number;
  /** Absent where the system has no such bit. */
  isExecutable?: boolean;
  /** Differs once the content may differ. */
  version: string;
  /** Changed so lately that a further write might leave `version` as it is. */
  isRecent: boolean;
  /** Whether a file has just these bytes, where that can be told without reading it. */
  holds?(bytes: Uint8Array): boolean;
}

/** One name in a folder. A link is not followed. */
export interface FolderEntry {
  name: string;
  isDirectory: boolean;
  isSymlink: boolean;
  /** Set where the listing itself shows a file without its executable bit. */
  isInert?: boolean;
}

/** A path is there and cannot be used. The message completes "cannot be read: ...". */
export class SystemError extends Error {}

/** The program's only input. Paths are absolute. Each method gives `undefined` for absence, or throws `SystemError`. */
export interface System {
  /** Its files are a commit's, so git tracks them all. */
  isCommit?: boolean;
  /** What it could not show as it was, so far. */
  notices?: string[];
  /** The folders that it shows as empty, since what they held is not known. Each is a sentence. */
  gaps?: string[];
  /** The path under which git knows a file, where that differs. */
  trackedAs?(path: string): string;
  stat(path: string): Stat | undefined;
  readFile(path: string): Uint8Array | undefined;
  /** Some bytes of a file that is too large to read whole. */
  readRange?(path: string, start: number, length: number): Uint8Array | undefined;
  readFolder(path: string): FolderEntry[] | undefined;
  realPath(path: string): string | undefined;
  /** What a symbolic link holds. */
  readLink?(path: string): string | undefined;
  /** Tells of changes directly in these folders, as far as it can. Returns a way to stop. */
  watch?(folders: string[], onChange: (paths: string[]) => void): () => void;
}
