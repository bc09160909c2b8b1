import { ALL_RULES } from "../src/rules/all_rules.ts";
import { entryOf } from "../src/rules/page.ts";

const INTRODUCTION = `# Rules

These are the codes of [lint](lint.md), each with its gravest level by default. \`lint --explain CODE\` adds an example. In \`check\`,
\`missing-target\`, \`conflict\` and \`self-call\` are rules 1, 2 and 3.
`;

/** The text of docs/rules.md. */
export function rulesPage(): string {
  return [INTRODUCTION, ...ALL_RULES.map(entryOf)].join("\n");
}
