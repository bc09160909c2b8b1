import { ALL_RULES } from "../src/rules/all_rules.ts";
import { pageOf } from "../src/rules/page.ts";

const INTRODUCTION = `# Rules

These are the codes of [lint](lint.md). A test runs each example, in which \`==>\` begins a file. In \`check\`,
\`missing-target\`, \`conflict\` and \`self-call\` are rules 1, 2 and 3.
`;

/** The text of docs/rules.md. */
export function rulesPage(): string {
  return [INTRODUCTION, ...ALL_RULES.map(pageOf)].join("\n");
}
