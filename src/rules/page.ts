import type { Rule } from "./rule.ts";

/** A rule's page, in Markdown. docs/rules.md is all of them. */
export function pageOf(
  { code, severity, explanation, example, exampleLinks = {}, exampleBefore = {}, exampleFlags, isOffByDefault }: Rule,
): string {
  const level = isOffByDefault ? "Off" : severity === "error" ? "An error" : "A warning";
  const files = Object.entries(example).map(([path, text]) => `==> ${path}\n${text}\n`).join("");
  const links = Object.entries(exampleLinks).map(([path, target]) => `==> ${path} -> ${target}\n`).join("");
  const before = Object.entries(exampleBefore).map(([path, text]) => `==> ${path}, as last committed\n${text}\n`).join(
    "",
  );
  const setting = isOffByDefault ? `With \`rules: { ${code}: ${severity} }\`, ` : "";
  return `## ${code}\n\n${explanation}\n\n${level} by default. ${setting}\`${
    ["lint", exampleFlags ?? []].flat().join(" ")
  }\` reports it here:\n\n` +
    `\`\`\`text\n${files}${links}${before}\`\`\`\n`;
}
