// Stands in for @std/fs: the only module that touches the file system.
import { type FolderEntry, type System, SystemError } from "./system.ts";

/** A write within this time of the last look may not have changed a coarse modification time. */
const COARSEST_CLOCK_MS = 2500;
/** Deno 2 lists a name that is not UTF-8 with U+FFFD in it. The offline build's Deno 1 leaves it out. */
const OMITS_BAD_NAMES = Deno.version.deno.startsWith("1.") && Deno.build.os === "linux";

const GUARDED =
  "Deno opens network and WSL shares, /dev, /proc and /sys only to a program that has every permission. " +
  "Copy the files to a local folder, give the share a drive letter, or run this inside WSL";

/** The real file system. */
export const DISK: System = {
  stat: (path) =>
    attempt(() => {
      const { isFile, isDirectory, size, mtime, ino, mode } = Deno.statSync(path);
      return {
        kind: isFile ? "file" : isDirectory ? "folder" : "special",
        size,
        isExecutable: Deno.build.os === "windows" ? undefined : (mode! & 0o111) !== 0,
        version: [mtime?.getTime(), size, ino, mode].join(),
        isRecent: Math.abs(Date.now() - (mtime?.getTime() ?? 0)) < COARSEST_CLOCK_MS,
      };
    }),
  readFile: (path) => attempt(() => Deno.readFileSync(path)),
  readRange: (path, start, length) =>
    attempt(() => {
      const [file, bytes] = [Deno.openSync(path), new Uint8Array(length)];
      try {
        file.seekSync(start, Deno.SeekMode.Start);
        for (let done = 0, count; done < length && (count = file.readSync(bytes.subarray(done))); done += count);
        return bytes;
      } finally {
        file.close();
      }
    }),
  readFolder: (path) => attempt(() => entriesOf(path)),
  realPath: (path) => attempt(() => Deno.realPathSync(path)),
  readLink: (path) => attempt(() => Deno.readLinkSync(path)),
  watch(folders, onChange) {
    let watcher: Deno.FsWatcher | undefined;
    (async () => {
      watcher = Deno.watchFs(folders, { recursive: false });
      for await (const event of watcher) if (event.kind !== "access") onChange(event.paths);
    })().catch(() => watcher = undefined); // Events are only a hint: polling finds the same changes, later.
    return () => watcher?.close();
  },
};

function entriesOf(path: string): FolderEntry[] {
  // Each subfolder is a link to its parent, so the count of links shows one that was left out.
  const subfolders = (): number => (Deno.statSync(path).nlink ?? 0) - 2;
  const before = OMITS_BAD_NAMES ? subfolders() : 0;
  const entries: FolderEntry[] = [...Deno.readDirSync(path)];
  const listed = entries.filter(({ isDirectory }) => isDirectory).length;
  if (before > listed && subfolders() > listed) entries.push({ name: "\ufffd", isDirectory: true, isSymlink: false });
  return entries;
}

function attempt<T>(access: () => T): T | undefined {
  try {
    return access();
  } catch (error) {
    const { code, message } = error as Error & { code?: string };
    if (message.includes("--allow-all")) throw new SystemError(GUARDED);
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    if (code === "ELOOP") throw new SystemError("it is a loop of symbolic links");
    if (code === "EACCES" || code === "EPERM") throw new SystemError("permission is denied");
    throw new SystemError(message.split(/ \(os error|:/)[0]);
  }
}
