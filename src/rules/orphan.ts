import { CONTRACT_FILE } from "../workspace/chain_contract.ts";
import type { Rule } from "./rule.ts";

export const orphan: Rule = {
  code: "orphan",
  severity: "error",
  evidence: "stated",
  explanation: "The contract permits every call that a skill or agent declares.",
  example: {
    "agents/_chain-permitted.yaml": "bake: []",
    "skills/bake/SKILL.md": "---\nmetadata:\n  chain: mix-dough\n---",
    "skills/mix-dough/SKILL.md": "Mix it.",
  },
  onChain: ({ declarations, permittedTo, isAmong, isBinding }) =>
    declarations.flatMap((declaration) => {
      const permitted = permittedTo(declaration);
      return declaration.callees.filter((callee) => permitted && !isAmong(permitted, callee)).map((callee) => ({
        ...declaration.location,
        target: callee,
        severity: isBinding(declaration) ? "error" : "warning",
        message: `${declaration.names[0]} declares a call of ${callee}, which the contract does not permit. ` +
          `Add it to ${CONTRACT_FILE}, or drop the call.`,
      }));
    }),
};
