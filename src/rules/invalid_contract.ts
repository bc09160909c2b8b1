import { lineOf } from "../markdown/location.ts";
import { CONTRACT_FILE } from "../workspace/chain_contract.ts";
import type { Rule } from "./rule.ts";

export const invalidContract: Rule = {
  code: "invalid-contract",
  severity: "error",
  evidence: "stated",
  explanation: "The contract is a YAML map from each caller to a list of callees.",
  example: {
    "agents/_chain-permitted.yaml": "bake: mix-dough",
    "skills/bake/SKILL.md": "Bake it.",
  },
  onChain: ({ contract }) =>
    (contract?.faults ?? []).map(({ fault, line }) => ({
      ...lineOf(CONTRACT_FILE, line),
      message: `${fault} Map each caller to a list of callees; --print-contract prints a start.`,
    })),
};
