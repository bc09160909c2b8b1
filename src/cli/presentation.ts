import type { Style } from "../report/text.ts";
import type { Problem } from "../rules/problem.ts";
import type { FileCache } from "../system/file_cache.ts";
import { join, portablePath } from "../system/paths.ts";
import { findGitRoot } from "../workspace/root.ts";
import type { Terminal } from "./terminal.ts";

/** The style of text for people: paths from the working directory, colour on a terminal. */
export function styleFor(terminal: Terminal, root: string): Style {
  return {
    colour: terminal.allowsColour && terminal.out.isTerminal(),
    columns: terminal.columns(),
    showPath: (path) => portablePath(terminal.cwd(), join(root, path)) || ".",
  };
}

/** Problems for a code host, which knows files by their path from the git root. */
export async function renderForCi(
  format: "github" | "sarif",
  problems: Problem[],
  files: FileCache,
  root: string,
): Promise<string> {
  const base = findGitRoot(files, root) ?? root;
  const render = format === "github"
    ? (await import("../report/github.ts")).toAnnotations
    : (await import("../report/sarif.ts")).toSarif;
  return render(problems, (path) => portablePath(base, join(root, path)) || ".");
}
