import { lineOf } from "../markdown/location.ts";
import { CONTRACT_FILE } from "../workspace/chain_contract.ts";
import type { Rule } from "./rule.ts";

export const missingContract: Rule = {
  code: "missing-contract",
  severity: "error",
  evidence: "stated",
  explanation: "A plugin that declares a chain, or has a workflow, has a contract of who may call whom.",
  example: {
    "skills/bake/SKILL.md": "---\nmetadata:\n  chain: mix-dough\n---",
    "skills/mix-dough/SKILL.md": "Mix it.",
  },
  onChain({ contract, declarations, workflow, isBinding }) {
    const declarers = declarations.filter(({ callees }) => callees.length > 0);
    const location = declarers[0]?.location ?? (workflow ? lineOf(workflow, 1) : undefined);
    if (contract || !location) return [];
    const cause = declarers[0] ? `${declarers[0].names[0]} declares a chain` : "The plugin has a workflow";
    return [{
      ...location,
      severity: workflow || declarers.some(isBinding) ? "error" : "warning",
      message: `${cause}, but there is no ${CONTRACT_FILE}. Save the output of "chain --print-contract" there.`,
    }];
  },
};
