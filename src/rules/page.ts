import type { Rule } from "./rule.ts";

/** A rule's entry in docs/rules.md. */
export function entryOf({ code, severity, explanation, isOffByDefault }: Rule): string {
  return `## ${code}\n\n**${isOffByDefault ? "Off" : severity === "error" ? "Error" : "Warning"}.** ${explanation}\n`;
}

/** What `lint --explain` prints: the entry, and an example in which `==>` begins a file. */
export function pageOf(rule: Rule): string {
  const { code, severity, example, exampleLinks = {}, exampleBefore = {}, exampleFlags, isOffByDefault } = rule;
  const files = [
    ...Object.entries(example).map(([path, text]) => `==> ${path}\n${text}\n`),
    ...Object.entries(exampleLinks).map(([path, target]) => `==> ${path} -> ${target}\n`),
    ...Object.entries(exampleBefore).map(([path, text]) => `==> ${path}, as last committed\n${text}\n`),
  ];
  const setting = isOffByDefault ? `With \`rules: { ${code}: ${severity} }\`, ` : "";
  const command = ["lint", exampleFlags ?? []].flat().join(" ");
  return `${entryOf(rule)}\n${setting}\`${command}\` reports it here:\n\n\`\`\`text\n${files.join("")}\`\`\`\n`;
}
