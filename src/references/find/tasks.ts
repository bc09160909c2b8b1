// The tasks that a project's own instructions run.
import { spanAt } from "../../markdown/source.ts";
import { isOfProject } from "../../workspace/installation.ts";
import type { Runner } from "../../workspace/tasks.ts";
import type { FoundTask, RepositoryPage, Site, TaskTarget } from "../reference.ts";

/** What follows shows a pattern, a placeholder, a file or a variable. A permission's `:*` stands for any arguments. */
const NAME = "(?<name>\\w(?:[\\w:.-]{0,80}\\w)?)(?:(?=:\\*\\))|(?![\\w:.-]*[\\w*<{[/=$]|[:-]))";
const EXPLICIT = new RegExp(`\\b(?:(?:npm|pnpm|yarn|bun) run|(?<deno>deno) task) ${NAME}`, "dg");
const START = "(?<=(?:^|`|&&|;|\\$) {0,20})";
/** At the start of a command in code. `pnpm x` may be a script or a program, and npm has only a few such short forms. */
const SHORT = new RegExp(
  `${START}(?<program>make|just|task|pnpm|yarn|bun|npm(?= (?:test|start|stop)\\b))(?: --filter[ =]\\S+)? (?!run )${NAME}`,
  "dgm",
);
/** A goal of make after an option, a variable or another goal. */
const FURTHER = new RegExp(`${START}make(?: [\\w=./-]{1,60}){2,8}`, "gm");
/** The commonest commands of the package managers themselves. They win over a script of that name. */
const OWN_COMMANDS = /^(?:i|install|add|remove|update|exec|dlx|x|create|init|link|pack|publish|audit|why|workspaces?)$/;

/** Whether a package manager runs a script by its name alone, without `run`. */
function runsBare(program: string, name: string): boolean {
  return program === "npm"
    ? /^(?:test|start|stop)$/.test(name)
    : !OWN_COMMANDS.test(name) && !(program === "bun" && /^(?:test|build)$/.test(name));
}

/** What to write in a reference's place, so that it runs the task of another name. */
export function spellingOfTask({ shortFor }: FoundTask, name: string): string {
  return shortFor && !runsBare(shortFor, name) ? `run ${name}` : name;
}

/** In a manual, a script or a workflow, only those that are sought or have changed are found. */
export function findTasks(
  { document, installation, markdown: { text, fences }, sought, past }: RepositoryPage,
): FoundTask[] {
  const isOwn = document.kind !== "sample" && isOfProject(document, installation);
  const wanted = [...sought, ...past?.changes?.differences.tasks ?? []];
  if (!isOwn && (wanted.length === 0 || document.owner || document.kind === "sample")) return [];
  const isInCode = ({ index }: RegExpMatchArray): boolean =>
    document.kind === "caller" || text[index! - 1] === "`" || !!spanAt(fences, index!);
  const first = [...text.matchAll(EXPLICIT), ...[...text.matchAll(SHORT)].filter(isInCode)].flatMap(
    ({ groups, indices }): FoundTask[] => {
      const { name, deno, program } = groups!;
      const [start, end] = indices!.groups!.name!;
      const runner = deno ? "deno" : /^(?:make|just|task)$/.test(program!) ? program as Runner : "package";
      const shortFor = runner === "package" ? program : undefined;
      if (shortFor && !runsBare(shortFor, name!)) return [];
      return [{
        syntax: "task",
        means: "task",
        written: { name: name! },
        start,
        end,
        runner,
        shortFor,
        mayBeOther: !!shortFor,
      }];
    },
  );
  const further = [...text.matchAll(FURTHER)].filter(isInCode).flatMap(({ 0: command, index }) =>
    [...command.matchAll(/(?<=\S \S.* )(?<!-[Cf] )\w[\w.-]*(?= |$)/g)].map(({ 0: name, index: at }): FoundTask => (
      {
        syntax: "task",
        means: "task",
        written: { name },
        start: index + at,
        end: index + at + name.length,
        runner: "make",
        mayBeOther: true,
      }
    ))
  );
  return [...first, ...further].filter(({ written }) => isOwn || wanted.includes(written.name));
}

/** Any file of the repository may have it, since the text may have changed folders first. The nearest comes first. */
export function targetOfTask(
  { written: { name }, runner, mayBeOther }: FoundTask,
  { document, inventory }: Site,
): TaskTarget {
  const files = inventory.taskFilesOf(runner);
  const isAbove = ({ path }: { path: string }): boolean => document.path.startsWith(path.replace(/[^/]*$/, ""));
  const holders = files.filter(({ tasks }) => tasks.some((task) => task.name === name));
  const holder = holders.findLast(isAbove) ?? holders[0];
  if (holder) return { kind: "task", holder: holder.path };
  const nearest = files.findLast(isAbove);
  return nearest && !mayBeOther && !files.some(({ isOpen }) => isOpen)
    ? { kind: "nothing", holder: nearest.path }
    : { kind: "outside" };
}
