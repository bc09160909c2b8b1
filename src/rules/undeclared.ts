import { CONTRACT_FILE } from "../workspace/chain_contract.ts";
import type { Rule } from "./rule.ts";

export const undeclared: Rule = {
  code: "undeclared",
  severity: "warning",
  evidence: "inferred",
  explanation: "In a plugin that has a contract, every call in a skill's prose is declared or permitted.",
  example: {
    "agents/_chain-permitted.yaml": "bake: []",
    "skills/bake/SKILL.md": "Run `mix-dough`.",
    "skills/mix-dough/SKILL.md": "Mix it.",
  },
  onChain: ({ graph, declarations, permittedTo, isAmong }) =>
    declarations.flatMap((declaration) => {
      const { names, callees, node } = declaration;
      const permitted = permittedTo(declaration);
      if (!permitted || !node || !graph.inFocus(node)) return [];
      const allowed = [...callees, ...permitted, ...names];
      return graph.edgesFrom(node)
        .filter(({ type, component, target }) =>
          type === "invokes" && component && !isAmong(allowed, target.replace(/^.*[:/]/, ""))
        )
        .map(({ target, location }) => ({
          ...location,
          target,
          message: `${names[0]} invokes ${target}, a call that is neither declared nor permitted. ` +
            `Add it to metadata.chain and to ${CONTRACT_FILE}.`,
        }));
    }),
};
