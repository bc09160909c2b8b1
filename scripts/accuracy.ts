// deno task accuracy DIR: scores `check` on the libraries that the reader was not fitted to. See docs/accuracy.md.
import { dropsFrom } from "./accuracy/floor.ts";
import { scoreLibrary } from "./accuracy/score.ts";
import { runTask, TaskError } from "./build/process.ts";
import { Tally } from "./corpus/figures.ts";
import { filesOf, labelledLibraries } from "./corpus/libraries.ts";

const PAGE = "docs/accuracy.md";

await runTask(async () => {
  const [folder, ...extra] = Deno.args;
  if (!folder || extra.length > 0) throw new TaskError("Usage: deno task accuracy DIR");
  const tallies = { discover: new Tally(), index: new Tally() };
  for (const library of labelledLibraries().filter(({ part }) => part === "check")) {
    const system = filesOf(folder, library);
    for (const mode of ["discover", "index"] as const) {
      await scoreLibrary(system, library.mentions, mode, tallies[mode]);
    }
  }
  console.log(`With --discover:\n${tallies.discover}\n\nWith an index:\n${tallies.index}`);
  const drops = Object.values(tallies).flatMap((tally, column) =>
    dropsFrom(Deno.readTextFileSync(PAGE), column, tally.figures())
  );
  if (drops.length > 0) throw new TaskError(`Worse than ${PAGE} says: ${drops.join("; ")}.`);
});
