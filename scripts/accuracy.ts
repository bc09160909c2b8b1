// deno task accuracy DIR [PART]: scores the checker against the labels. See docs/accuracy.md.
import { DISK } from "../src/system/disk.ts";
import { join, resolve } from "../src/system/paths.ts";
import { dropsFrom, figuresOf } from "./accuracy/figures.ts";
import { type LabelledLibrary, scoreLibrary, Tally } from "./accuracy/score.ts";
import { runTask, TaskError } from "./build/process.ts";

const LABELS = "scripts/accuracy/labels";
const PAGE = "docs/accuracy.md";

await runTask(async () => {
  const [folder, part] = Deno.args;
  if (!folder || (part && part !== "tune" && part !== "check")) {
    throw new TaskError("Usage: deno task accuracy DIR [tune|check]");
  }
  const home = DISK.stat(join(folder, "libraries"))?.kind === "folder" ? join(folder, "libraries") : folder;
  const libraries = DISK.readFolder(LABELS)!.map(({ name }) => ({
    root: resolve(home, name.replace(/\.json$/, "")),
    library: JSON.parse(Deno.readTextFileSync(join(LABELS, name))) as LabelledLibrary,
  })).filter(({ library }) => !part || library.part === part);
  const absent = libraries.filter(({ root }) => DISK.stat(root)?.kind !== "folder");
  if (absent.length > 0) {
    const wanted = absent.map(({ root, library }) => `  ${root}: ${library.repo} at ${library.commit}`);
    throw new TaskError(["Check out these libraries first:", ...wanted].join("\n"));
  }

  const tally = new Tally();
  for (const { root, library } of libraries) await scoreLibrary(root, library, tally);
  const figures = figuresOf(tally);
  console.log([...tally.misses, "", ...Object.entries(figures).map(([name, value]) => `${name}: ${value}`)].join("\n"));
  const drops = part ? [] : dropsFrom(Deno.readTextFileSync(PAGE), figures);
  if (drops.length > 0) throw new TaskError(`Worse than ${PAGE} says: ${drops.join("; ")}.`);
});
