// The task that a command once ran.
import type { History } from "../../history/history.ts";
import { remember } from "../../values.ts";
import { renamedTask, type TaskFile, taskFileOf } from "../../workspace/tasks.ts";
import { targetOfTask } from "../find/tasks.ts";
import type { RepositoryPage, TaskReference } from "../reference.ts";
import { isOlderThan, isWrittenByChange } from "./lines.ts";

const losses = new WeakMap<History, Map<string, ReturnType<History["lossIn"]>>>();

export function lossOfTask(reference: TaskReference, page: RepositoryPage): TaskReference["formerly"] {
  const loss = lossInFiles(reference, page);
  if (!loss || loss.successor) return loss;
  // A pattern, an included file or a program of that name may serve the command now.
  const file = page.inventory.taskFilesOf(reference.runner).find(({ path }) => path === loss.holder);
  const isProgram = reference.shortFor &&
    page.inventory.workspace.textIfAny(loss.holder).includes(`"${reference.written.name}"`);
  return file?.isOpen || isProgram ? undefined : loss;
}

function lossInFiles(reference: TaskReference, page: RepositoryPage): TaskReference["formerly"] {
  const [{ written: { name }, runner, target }, { document, inventory }] = [reference, page];
  const { changes, history } = page.past ?? {};
  if (target.kind === "task" || inventory.taskFilesOf(runner).some(({ isBroken }) => isBroken)) return undefined;
  const was = changes && targetOfTask(reference, changes.siteOf(document));
  if (was?.kind === "task") {
    const fileIn = (files: TaskFile[], path: string): TaskFile | undefined => files.find((each) => each.path === path);
    const after = fileIn(inventory.taskFilesOf(runner), changes!.moves.pathNow(was.holder!));
    const successor = after && renamedTask(name, fileIn(changes!.before.taskFilesOf(runner), was.holder!)!, after);
    // A program of that name may serve `pnpm x` as well.
    const isMinor = isWrittenByChange(reference, page) && target.kind !== "nothing";
    return { holder: was.holder!, successor, isOfChange: true, isMinor };
  }
  if (
    !history || document.kind === "manual" ||
    document.kind === "caller"
  ) return undefined;
  if (!losses.has(history)) losses.set(history, new Map());
  // The text may have changed folders first. Only then is the past of other packages worth reading.
  const isMeant = (folder: string): boolean =>
    document.path.startsWith(folder) || page.markdown.text.includes(`cd ${folder.slice(0, -1)}`);
  for (const { path } of inventory.taskFilesOf(runner).filter(({ path }) => isMeant(path.replace(/[^/]*$/, "")))) {
    const defines = (text: string): boolean =>
      text.includes(name) && taskFileOf(path, text).tasks.some((task) => task.name === name);
    const loss = remember(losses.get(history)!, `${path} ${name}`, () => history.lossIn(path, defines));
    if (!loss || !isOlderThan(loss, reference, page, history)) continue;
    const renamed = renamedTask(name, taskFileOf(path, loss.before), taskFileOf(path, loss.after));
    const isThere = renamed && targetOfTask({ ...reference, written: { name: renamed } }, page).kind === "task";
    return { holder: path, successor: isThere ? renamed : undefined, commit: loss.commit };
  }
}
