// Renames a package script, a make target or the like: where it is defined, and where a command runs it.
import { Blocked } from "../blocked.ts";
import { locateInLine, type Location } from "../markdown/location.ts";
import { Source } from "../markdown/source.ts";
import type { ReferenceIndex } from "../references/index.ts";
import type { Renaming } from "./renaming.ts";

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
    throw new Blocked(`Both ${file!.path} and ${other.path} have a task named ${name}, and a command may mean either.`);
  }
  const { path, tasks } = file!;
  if (tasks.some((task) => task.name === newName)) throw new Blocked(`${path} has a task named ${newName} already.`);
  const source = new Source(inventory.textOf({ path }));
  const places = [
    ...tasks.filter((task) => task.name === name).map((task) => locateInLine(path, source, task)),
    ...index.toTask(name).map(({ location }) => location),
  ];
  const isEdited = ({ range: { start } }: Location): boolean =>
    places.some((each) =>
      each.path === path && each.range.start.line === start.line && each.range.start.column === start.column
    );
  // Another task of that file may depend on it, in a syntax of the runner's own.
  const doubts = [...source.text.matchAll(/\w(?:[\w:.-]*\w)?/g)].filter(([word]) => word === name)
    .map(({ index: start }) => locateInLine(path, source, { start, end: start + name.length })).filter((each) =>
      !isEdited(each)
    );
  const edits = places.map(({ path, range }) => ({ path, range, text: newName }));
  return { name, edits, doubts, moves: [], deletions: [], links: [], leftBehind: [], selfMentions: [], stranded: [] };
}
