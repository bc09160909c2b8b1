import { Blocked } from "../../blocked.ts";
import { LIMITS, sizeInWords } from "../../limits.ts";
import type { FileCache } from "../../system/file_cache.ts";
import { join } from "../../system/paths.ts";

const LEFT_OUT = /^(?:\.git|node_modules|__pycache__|\.DS_Store|.*\.py[co])$/s;

/** The SHA-256 of a skill's folder, as docs/check.md defines it. Throws `Blocked` for a link inside it. */
export async function packageHash(files: FileCache, folder: string): Promise<string> {
  const encoder = new TextEncoder();
  const parts: Uint8Array[] = [];
  let total = 0;
  for (const path of filesUnder(files, folder, "").sort((a, b) => a.localeCompare(b, "en"))) {
    const file = files.at(join(folder, path));
    if ((total += file.size) > LIMITS.packageBytes) {
      throw new Blocked(`The skill's folder is past the limit of ${sizeInWords(LIMITS.packageBytes)} for --hash.`);
    }
    const bytes = file.bytes();
    if (!bytes) {
      throw new Blocked(
        `${path} in the skill's folder cannot be hashed: ${file.failure ?? "it is not a regular file"}.`,
      );
    }
    parts.push(encoder.encode(`${path}\0${bytes.length}\0`), bytes, new Uint8Array(1));
  }
  const digest = await crypto.subtle.digest("SHA-256", await new Blob(parts as BlobPart[]).arrayBuffer());
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

function filesUnder(files: FileCache, root: string, prefix: string): string[] {
  const folder = files.at(join(root, prefix, "."));
  const entries = folder.entries().filter(({ name }) => !LEFT_OUT.test(name));
  if (folder.failure) throw new Blocked(`${prefix || "The skill's folder"} cannot be hashed: ${folder.failure}.`);
  return entries.flatMap(({ name, isDirectory, isSymlink }) => {
    if (isSymlink) {
      throw new Blocked(
        `${prefix}${name} in the skill's folder is a symbolic link, which --hash cannot vouch for. Put the file there.`,
      );
    }
    return isDirectory ? filesUnder(files, root, `${prefix}${name}/`) : [prefix + name];
  });
}
