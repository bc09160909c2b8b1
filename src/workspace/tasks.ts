// The tasks that a project defines for its runners: package scripts, make targets and the like.
import { jsonFaultIn, jsonStringsIn } from "../markdown/json.ts";
import type { Span } from "../markdown/source.ts";
import { yamlStringsIn } from "../markdown/yaml.ts";

/** npm, pnpm, yarn and bun share the scripts of a `package`. */
export type Runner = "package" | "deno" | "make" | "just" | "task";

/** A task, with the span of its name. */
export interface Task extends Span {
  name: string;
  /** What it runs, by which it is known again under another name. */
  body: string;
}

/** A file that defines tasks. */
export interface TaskFile {
  path: string;
  tasks: Task[];
  /** It may have tasks that it does not spell out, by a pattern or from another file. */
  isOpen: boolean;
  /** It cannot be parsed, as while it is being edited, so none of its tasks is known to be gone. */
  isBroken: boolean;
}

const FILES: Record<Runner, RegExp> = {
  package: /(?:^|\/)package\.json$/,
  // `deno task` runs a package's scripts too.
  deno: /(?:^|\/)(?:deno\.jsonc?|package\.json)$/,
  make: /(?:^|\/)(?:GNUm|[Mm])akefile$|\.mk$/,
  just: /(?:^|\/)\.?[Jj]ustfile$|\.just$/,
  task: /(?:^|\/)[Tt]askfile(?:\.\w+)?\.ya?ml$/,
};
const MAKE_RULE = /^([^\s#=:][^=:#\n]{0,300})::?(?!=).*((?:\n\t.*){0,40})/gm;
const JUST_RECIPE =
  /^(?:alias +(?=[\w-]+ *:=)|@|)([\w-]+)(?: *:=.*(?<=^alias .*)|(?: [^:\n]{0,300})?:(?!=).*((?:\n[ \t].*){0,40}))/dgm;
const OPEN = /^(?:-?include|import\??|mod\??) |^includes:|^[^\s#=:]*(?:%|\$[({])[^=:#\n]*:(?!=)/m;

export function definesTasks(path: string, runner?: Runner): boolean {
  return runner ? FILES[runner].test(path) : Object.values(FILES).some((pattern) => pattern.test(path));
}

export function taskFileOf(path: string, text: string): TaskFile {
  const [tasks, isJson] = [tasksIn(path, text), /\.jsonc?$/.test(path)];
  const isBroken = isJson && tasks.length === 0 && !!jsonFaultIn(text, true);
  return { path, tasks, isBroken, isOpen: isBroken || (!isJson && OPEN.test(text)) };
}

function tasksIn(path: string, text: string): Task[] {
  if (FILES.make.test(path)) {
    return [...text.matchAll(MAKE_RULE)].flatMap(({ 1: names, 2: body, index }) =>
      [...names!.matchAll(/\S+/g)].map(({ 0: name, index: at }) => ({
        name,
        body: body!,
        start: index + at,
        end: index + at + name.length,
      }))
    );
  }
  if (FILES.just.test(path)) {
    return [...text.matchAll(JUST_RECIPE)].map(({ 1: name, 2: body = "", indices }) => (
      { name: name!, body, start: indices![1]![0], end: indices![1]![1] }
    ));
  }
  const strings = FILES.task.test(path) ? yamlStringsIn(text, 0) : jsonStringsIn(text);
  const map = FILES.package.test(path) ? "/scripts/" : "/tasks/";
  return strings.flatMap(({ place, value: name, start, end }, index) => {
    if (place !== `${map}${name}/` && !/^\/tasks\/[^/]+\/aliases\/\d+$/.test(place)) return [];
    const own = strings.slice(index + 1, index + 40).filter((each) => `${each.place}/`.startsWith(place));
    return [{ name, body: own.map(({ value }) => value).join("\n"), start, end }];
  });
}

/** The name that a task has in `after`: the one new task that runs the same. */
export function renamedTask(name: string, before: TaskFile, after: TaskFile): string | undefined {
  const body = before.tasks.find((task) => task.name === name)?.body.trim();
  const heirs = after.tasks.filter((task) =>
    body && task.body.trim() === body && !before.tasks.some((old) => old.name === task.name)
  );
  return heirs.length === 1 ? heirs[0]!.name : undefined;
}
