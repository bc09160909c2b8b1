import { join } from "../deps/path.ts";
import { Files, portablePath } from "../library/files.ts";
import { findGitRoot } from "../library/root.ts";
import type { Diagnostic } from "../report/diagnostics.ts";
import type { Style } from "../report/text.ts";
import type { Terminal } from "./terminal.ts";

/** The style of text for people: paths from the working directory, colour on a terminal. */
export function styleFor(terminal: Terminal, root: string): Style {
  return {
    colour: terminal.allowsColour && terminal.out.isTerminal(),
    columns: terminal.columns(),
    showPath: (path) => portablePath(terminal.cwd(), join(root, path)) || ".",
  };
}

/** Diagnostics for a code host, which knows files by their path from the git root. */
export async function renderForCi(
  format: "github" | "sarif",
  diagnostics: Diagnostic[],
  root: string,
): Promise<string> {
  const base = findGitRoot(new Files(), root) ?? root;
  const render = format === "github"
    ? (await import("../report/github.ts")).toAnnotations
    : (await import("../report/sarif.ts")).toSarif;
  return render(diagnostics, (path) => portablePath(base, join(root, path)) || ".");
}
