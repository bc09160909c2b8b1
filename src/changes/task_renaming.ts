// Renames a package script, a make target or the like: where it is defined, and where a command runs it.
import { Blocked } from "../blocked.ts";
import { locateInLine, type Location } from "../markdown/location.ts";
import { Source } from "../markdown/source.ts";
import { spellingOfTask } from "../references/find/tasks.ts";
import type { ReferenceIndex } from "../references/index.ts";
import { uniqueBy } from "../values.ts";
import type { Renaming } from "./renaming.ts";

/** In a makefile or a justfile: the head of a rule, or a call of make from a recipe. */
const BEFORE_PREREQUISITE = /^[^\s#=:][^=:#]*::?(?:[^=#;"'(]*\s)?$|\$[({]MAKE[)}] (?:[\w=-]+ )*$/;

const placeOf = ({ path, range: { start } }: Location): string => `${path}:${start.line}:${start.column}`;

/** Throws `Blocked` if the name is invalid or taken, or if several files have such a task. */
export function planTaskRenaming(name: string, newName: string, index: ReferenceIndex): Renaming {
  const { inventory } = index;
  if (!/^\w(?:[\w:.-]*\w)?$/.test(newName)) {
    throw new Blocked(`"${newName}" is no valid name for a task. Use letters, digits, hyphens, colons and dots.`);
  }
  const [file, other] = inventory.taskFilesOf(undefined).filter(({ tasks }) =>
    tasks.some((task) => task.name === name)
  );
  if (other) {
    throw new Blocked(
      `Both ${file!.path} and ${other.path} have a task named ${name}, and a command may mean either.`,
      "Rename it by hand. refs lists the commands.",
    );
  }
  const { path, tasks } = file!;
  if (tasks.some((task) => task.name === newName)) throw new Blocked(`${path} has a task named ${newName} already.`);
  const source = new Source(inventory.textOf({ path }));
  const references = index.toTask(name);
  const words = [...source.text.matchAll(/\w(?:[\w:.-]*\w)?(?<!:)/g)].map(({ 0: word, index: start }) => ({
    word,
    start,
    end: start + word.length,
  }));
  const isDefinition = (start: number): boolean => tasks.some((task) => task.start === start);
  const own = words.flatMap(({ word, start, end }) => {
    // A package manager runs `preNAME` and `postNAME` with the script.
    const isHook = path.endsWith("package.json") && [`pre${name}`, `post${name}`].includes(word) && isDefinition(start);
    if (word !== name && !isHook) return [];
    const before = source.text.slice(source.lineAround(start).start, start);
    const isSure = isDefinition(start) || (!/\.(?:jsonc?|ya?ml)$/.test(path) && BEFORE_PREREQUISITE.test(before));
    return [{ ...locateInLine(path, source, { start: end - name.length, end }), isSure }];
  });
  const edits = uniqueBy([
    ...references.map((each) => ({
      path: each.location.path,
      range: each.location.range,
      text: spellingOfTask(each, newName),
    })),
    ...own.filter(({ isSure }) => isSure).map(({ range }) => ({ path, range, text: newName })),
  ], placeOf);
  const doubts = own.filter((each) => !edits.some((edit) => placeOf(edit) === placeOf(each)));
  return { name, edits, doubts, moves: [], deletions: [], links: [], leftBehind: [], selfMentions: [], stranded: [] };
}
