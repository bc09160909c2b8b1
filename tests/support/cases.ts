import { join } from "../../src/system/paths.ts";
import { git } from "./git.ts";
import { encodeUtf16, folderWith, write } from "./library.ts";

/** Commits each earlier state, which is the last one with some files changed or left out, and then the last. */
function withHistory(files, history) {
  const root = folderWith();
  git(root, "init", "-q");
  for (const earlier of [...history, {}]) {
    for (const { name } of Deno.readDirSync(root)) {
      if (name !== ".git") Deno.removeSync(join(root, name), { recursive: true });
    }
    for (const [path, text] of Object.entries({ ...files, ...earlier })) if (text !== null) write(root, path, text);
    git(root, "add", "-A");
    git(root, "commit", "-qm", "Tidy the yard");
  }
  return root;
}

/** The folder of one case of fixtures/cases. */
export function folderOfCase({ files, history, encodings = {}, symlinks = {}, not_executable = [] }) {
  const root = history ? withHistory(files, history) : folderWith(files);
  for (const [path, encoding] of Object.entries(encodings)) {
    const text = files[path];
    write(
      root,
      path,
      encoding === "latin-1" ? Uint8Array.from(text, (each) => each.charCodeAt(0)) : encodeUtf16(`\ufeff${text}`),
    );
  }
  for (const [path, target] of Object.entries(symlinks)) Deno.symlinkSync(target, join(root, path));
  for (const path of not_executable) Deno.chmodSync(join(root, path), 0o644);
  return root;
}
