import { lineOf } from "../markdown/location.ts";
import { CONTRACT_FILE } from "../workspace/chain_contract.ts";
import type { Rule } from "./rule.ts";

export const phantom: Rule = {
  code: "phantom",
  severity: "error",
  evidence: "stated",
  explanation: "Every name in the contract is that of a skill or agent on disk.",
  example: {
    "agents/_chain-permitted.yaml": "bake: [mix-dough]",
    "skills/bake/SKILL.md": "Bake it.",
  },
  onChain: ({ contract, exists }) =>
    [...contract?.permitted ?? []].flatMap(([caller, callees = []]) =>
      [undefined, ...callees].filter((callee) => !exists(callee ?? caller)).map((callee) => ({
        ...lineOf(CONTRACT_FILE, contract!.lineOf(caller, callee)),
        target: callee ?? caller,
        message: `The contract names ${callee ?? caller}, which is no skill or agent on disk. ` +
          "Correct the name, or remove the entry.",
      }))
    ),
};
