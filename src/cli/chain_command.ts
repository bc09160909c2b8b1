import { checkChain, smallestContract } from "../chain/chain.ts";
import { toJson, toYaml } from "../report/data.ts";
import type { LibraryCommand } from "./library_command.ts";
import { problemsAnswer } from "./problems_answer.ts";

export const chainCommand: LibraryCommand = (survey, args, terminal) => {
  if (args.has("print-contract")) {
    const contract = smallestContract(survey);
    if (!contract) {
      terminal.err.write("skill-composition: nothing declares a chain, so this plugin needs no contract.\n");
    }
    return { output: contract ? (args.format === "json" ? toJson : toYaml)(contract) : "" };
  }
  const problems = checkChain(survey);
  const verdict = problems.some(({ severity }) => severity === "error") ? "chain_fail" : "chain_ok";
  return problemsAnswer({ problems, root: survey.library.root, verdict }, args, terminal);
};
