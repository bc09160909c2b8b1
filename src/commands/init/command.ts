import { type LibraryCommand, tell, workspaceOptionsOf } from "../../cli/library_command.ts";
import { LintSession } from "../../linter/session.ts";
import { Loading } from "../../loading/loading.ts";
import { CONFIG_FILE, INDEX_FILE } from "../../workspace/layout.ts";
import { configText } from "./config_text.ts";
import { unwrittenFolders } from "./folders.ts";
import { nameSettings, namesEverHad } from "./names.ts";

export const initCommand: LibraryCommand = async ({ workspace: { files, root, config } }, args, terminal) => {
  const session = new LintSession(files, root, {
    ...workspaceOptionsOf(args, terminal),
    baseline: "none",
    hints: true,
  });
  const { problems, inventory, history: past } = await session.run(undefined, terminal.workerModule);
  const [folders, history] = [unwrittenFolders(inventory), namesEverHad(inventory, past)];
  const kept = problems.filter(({ path }) => !folders.some(({ folder }) => path!.startsWith(folder)));
  const output = configText(config, {
    ...nameSettings(kept, inventory, history),
    folders,
    hosts: Loading.of(inventory).hostsFound(),
    lacksIndex: inventory.workspace.at(INDEX_FILE).isAbsent,
    isHistoryWhole: history.isWhole,
  });
  if (terminal.out.isTerminal()) tell(terminal, `nothing was written. Save this as ${CONFIG_FILE} at the root.`);
  return { output };
};
