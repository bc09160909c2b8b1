import type { Rule } from "./rule.ts";

export const listShaped: Rule = {
  code: "list-shaped",
  severity: "warning",
  evidence: "stated",
  explanation: "`metadata.chain` is a string. The reference skill loader turns a list there into a useless one.",
  example: {
    "agents/_chain-permitted.yaml": "bake: [mix-dough]",
    "skills/bake/SKILL.md": "---\nmetadata:\n  chain: [mix-dough]\n---",
    "skills/mix-dough/SKILL.md": "Mix it.",
  },
  onChain: ({ declarations }) =>
    declarations.filter(({ shape, isInMetadata }) => shape === "list" && isInMetadata).map(({ location, callees }) => ({
      ...location,
      message: "metadata.chain is a list, which the reference skill loader turns into a useless string. " +
        `Write chain: "${callees.join(", ")}".`,
    })),
};
