// The tasks that a project's own instructions run.
import { spanAt } from "../../markdown/source.ts";
import { isOfProject } from "../../workspace/installation.ts";
import type { Runner } from "../../workspace/tasks.ts";
import type { FoundTask, RepositoryPage, Site, TaskTarget } from "../reference.ts";

/** What follows shows a pattern, a placeholder, a file or a variable. */
const NAME = "(?<name>\\w(?:[\\w:.-]{0,80}\\w)?)(?![\\w:.-]*[\\w*<{[/=$]|[:-])";
const EXPLICIT = new RegExp(`\\b(?:(?:npm|pnpm|yarn|bun) run|(?<deno>deno) task) ${NAME}`, "dg");
/** At the start of a command in code. `pnpm x` may be a script or one of pnpm's own commands. */
const SHORT = new RegExp(
  `(?<=(?:^|\`|&&|;|\\$) {0,20})(?<program>make|just|task|pnpm|yarn|bun) (?!run )${NAME}`,
  "dgm",
);

/** In a manual, a script or a workflow, only those that are sought or have changed are found. */
export function findTasks(
  { document, installation, markdown: { text, fences }, sought, past }: RepositoryPage,
): FoundTask[] {
  const isOwn = document.kind !== "sample" && isOfProject(document, installation);
  const wanted = [...sought, ...past?.changes?.differences.tasks ?? []];
  if (!isOwn && (wanted.length === 0 || document.owner || document.kind === "sample")) return [];
  const isInCode = ({ index }: RegExpMatchArray): boolean =>
    document.kind === "caller" || text[index! - 1] === "`" || !!spanAt(fences, index!);
  return [...text.matchAll(EXPLICIT), ...[...text.matchAll(SHORT)].filter(isInCode)].flatMap(({ groups, indices }) => {
    const { name, deno, program = deno ?? "npm" } = groups!;
    const [start, end] = indices!.groups!.name!;
    const runner = /^(?:make|just|task|deno)$/.test(program) ? program as Runner : "package";
    const mayBeBuiltIn = runner === "package" && program !== "npm";
    return isOwn || wanted.includes(name!)
      ? [{ syntax: "task", means: "task", written: { name: name! }, start, end, runner, mayBeBuiltIn }]
      : [];
  });
}

/** Any file of the repository may have it, since the text may have changed folders first. The nearest comes first. */
export function targetOfTask(
  { written: { name }, runner, mayBeBuiltIn }: FoundTask,
  { document, inventory }: Site,
): TaskTarget {
  const files = inventory.taskFilesOf(runner);
  const isAbove = ({ path }: { path: string }): boolean => document.path.startsWith(path.replace(/[^/]*$/, ""));
  const holders = files.filter(({ tasks }) => tasks.some((task) => task.name === name));
  const holder = holders.findLast(isAbove) ?? holders[0];
  if (holder) return { kind: "task", holder: holder.path };
  const nearest = files.findLast(isAbove);
  return nearest && !mayBeBuiltIn && !files.some(({ isOpen }) => isOpen)
    ? { kind: "nothing", holder: nearest.path }
    : { kind: "outside" };
}
