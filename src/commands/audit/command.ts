import type { LibraryCommand } from "../../cli/library_command.ts";
import { problemsAnswer } from "../../cli/problems_answer.ts";
import { GRAPH_RULES } from "../../rules/library_rules.ts";
import { applyRules } from "../../rules/rule.ts";

export const auditCommand: LibraryCommand = async (graph, args, terminal) => {
  await graph.readAll(terminal.workerModule);
  return problemsAnswer({ problems: applyRules(GRAPH_RULES, graph), graph }, args, terminal);
};
