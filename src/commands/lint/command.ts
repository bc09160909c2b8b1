import { Blocked } from "../../blocked.ts";
import { type Arguments, removedNames, UsageError } from "../../cli/arguments.ts";
import { asData, printBlocked, rootOf, tell, wantsData, workspaceOptionsOf } from "../../cli/library_command.ts";
import { changesOf, subfolderAdvice } from "../../cli/patches.ts";
import { gitPaths, isForCi, renderForCi, styleFor, watchScreen } from "../../cli/presentation.ts";
import { Progress } from "../../cli/progress.ts";
import type { Terminal } from "../../cli/terminal.ts";
import { LintSession } from "../../linter/session.ts";
import { nearestChoice } from "../../names.ts";
import { toPatch } from "../../report/patch.ts";
import { oneLine } from "../../report/safe_text.ts";
import { ALL_RULES, ruleOf } from "../../rules/all_rules.ts";
import { Baseline } from "../../rules/baseline.ts";
import { pageOf } from "../../rules/page.ts";
import { FileCache } from "../../system/file_cache.ts";
import { asTracked } from "../../system/git/checkout.ts";
import { GitError } from "../../system/git/git_folder.ts";
import { rerun } from "../../system/rerun.ts";
import { plural } from "../../values.ts";
import { isSparseCheckout } from "../../workspace/catalog/git_ignore.ts";
import { findGitRoot } from "../../workspace/root.ts";
import { lintAsMarkdown } from "./lint_markdown.ts";
import { lintAsText } from "./lint_text.ts";
import { fieldsOf, type Result, resultOf } from "./result.ts";

/** Runs `lint`, and returns its exit code. */
export async function lintCommand(args: Arguments, terminal: Terminal): Promise<number> {
  if (args.has("explain")) return explain(args.operands[0], terminal);
  let files = new FileCache(terminal.system);
  const [cwd, root] = [terminal.cwd(), rootOf(args, files, terminal)];
  const top = findGitRoot(files, root);
  const isSparse = isSparseCheckout(files, root);
  const system = asTracked(terminal.system, top);
  files = new FileCache(isSparse ? (await import("../../system/git/sparse.ts")).withSparseFiles(system, top!) : system);
  const options = {
    ...workspaceOptionsOf(args, terminal),
    removed: removedNames(args),
    noExemptions: args.has("no-exemptions"),
    hints: args.has("hints"),
    only: args.operands.length > 0 ? { given: args.operands, cwd } : undefined,
  };
  const [since, baselinePath] = [args.value("since"), args.value("baseline")];
  const progress = new Progress(terminal.err);
  // After the first run, watching reads next to nothing. A worker sees only the disk.
  const workerModule = args.has("watch") || isSparse ? undefined : terminal.workerModule;
  let session: LintSession | undefined;
  const lint = async (): Promise<Result | Blocked> => {
    try {
      const isThere = files.at(root).kind === "folder";
      session ??= new LintSession(files, root, {
        ...options,
        baseline: baselinePath === undefined ? undefined : () => Baseline.read(files, cwd, baselinePath, "lint"),
        base: since === undefined || !isThere
          ? undefined
          : (await import("../../changes/base.ts")).baseFiles(since, files, root, cwd),
      });
      const run = await session.run((done, total) => progress.show(done, total, "files"), workerModule);
      return resultOf(run, since);
    } catch (error) {
      if (error instanceof Blocked) return error;
      if (error instanceof GitError) return new Blocked(error.message);
      throw error;
    } finally {
      progress.clear();
    }
  };

  if (!args.has("watch")) {
    const result = await lint();
    if (result instanceof Blocked) return await printBlocked(result, args, terminal, files, root).then(() => 2);
    terminal.out.write(await render(result, args, terminal));
    for (const notice of result.notices) tell(terminal, notice);
    for (const name of options.removed) tellOfSlip(name, result, terminal);
    const { errors, warnings } = result.summary;
    return errors > 0 || (args.has("strict") && warnings > 0) ? 1 : 0;
  }
  const redraws = args.format === "text" && terminal.out.isTerminal();
  let shown: string | undefined;
  for await (const result of rerun(files, lint)) {
    const state = JSON.stringify(result instanceof Blocked ? result.sentences : fieldsOf(result));
    if (state === shown) continue;
    shown = state;
    if (args.format === "yaml") terminal.out.write("---\n");
    const body = result instanceof Blocked
      ? `blocked: ${oneLine(result.message)}\n`
      : await render(result, args, terminal);
    if (redraws) terminal.out.write(watchScreen(body as string));
    else if (result instanceof Blocked) await printBlocked(result, args, terminal, files, root);
    else if (!terminal.out.write(body)) break;
  }
  return 0;
}

async function render(result: Result, args: Arguments, terminal: Terminal): Promise<string | Uint8Array> {
  const { problems, workspace } = result;
  const { files, root } = workspace;
  if (wantsData(args)) return asData(args, fieldsOf(result));
  const cut = args.format === "sarif" && (await import("../../report/sarif.ts")).cutFromSarif(problems);
  if (cut) tell(terminal, cut);
  if (isForCi(args.format)) return await renderForCi(args.format, problems, files, root);
  if (args.format === "markdown") return lintAsMarkdown(result, gitPaths(files, root));
  if (args.format === "text") return lintAsText(result, styleFor(terminal, root));
  const edits = problems.flatMap(({ path, fix }) => fix ? [{ path: path!, ...fix }] : []);
  const rest = problems.filter(({ fix, isBaselined }) => !fix && !isBaselined).length;
  if (rest > 0) tell(terminal, `the patch leaves ${plural(rest, "problem")} with no certain fix.`);
  const changes = changesOf(edits, workspace);
  const advice = subfolderAdvice(changes, workspace, terminal);
  if (advice) tell(terminal, advice);
  return toPatch(changes);
}

/** A mistyped name is found nowhere, which would read as leave to delete the skill. */
function tellOfSlip(name: string, { problems, workspace }: Result, terminal: Terminal): void {
  if (workspace.catalog.names.has(name) || problems.some(({ target }) => target === name)) return;
  const near = workspace.namesNear(name).find(({ likeness }) => likeness === 1);
  if (near) tell(terminal, `nothing is named ${name}, or names it. Did you mean --removed ${near.name}?`);
}

function explain(code: string | undefined, terminal: Terminal): number {
  const codes = ALL_RULES.map((rule) => rule.code);
  if (code === undefined) throw new UsageError(`lint --explain needs a code: ${codes.join(", ")}.`);
  const rule = ruleOf(code);
  if (!rule) throw new UsageError(`There is no rule "${code}". Did you mean ${nearestChoice(code, codes)}?`);
  terminal.out.write(pageOf(rule));
  return 0;
}
