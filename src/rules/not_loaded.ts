import { fieldText, fieldWord } from "../markdown/frontmatter.ts";
import { lineOf } from "../markdown/location.ts";
import type { Markdown } from "../markdown/markdown.ts";
import { parseYaml } from "../markdown/yaml.ts";
import { parentOf } from "../workspace/document.ts";
import type { FormFault } from "../workspace/hosts.ts";
import { SKILL_FILE } from "../workspace/layout.ts";
import { caused, type Rule } from "./rule.ts";

const FAULTS: Record<FormFault, [title: string, remedy: string]> = {
  "no frontmatter": [
    "The file does not begin with frontmatter",
    "Put a name and a description between two lines of three hyphens.",
  ],
  "bad YAML": ["The frontmatter is not valid YAML", "Mend it, or put the value in quotes."],
  "no name": ["The frontmatter has no name", "Add one."],
  "no description": ["The frontmatter has no description", "Add one."],
  "long name": ["The name is longer than 64 characters", "Shorten it."],
  "prefixed name": ["The name has a colon or a slash", "Leave out the prefix."],
};
/** A plain value that YAML refuses, and that hosts put in quotes before they try again. */
const UNQUOTED = /^([ \t]*[\w-]+:[ \t]+)([[{].*[\]}].*|[@`*].*|[^\s"'|>].*:(?: .*)?)$/gm;

export const notLoaded: Rule = {
  code: "not-loaded",
  severity: "warning",
  evidence: "host",
  explanation: "A skill or agent has the frontmatter that the hosts of its folder or plugin need. " +
    "Otherwise they skip it, or load it without its fields, and say nothing.",
  example: { ".agents/skills/bake/SKILL.md": "---\nname: bake\n---" },
  onPage({ document: { kind, path, owner }, markdown, installation: { hosts, project }, inventory }) {
    if (owner?.path !== path || !path.endsWith(".md") || inventory.isShelved(owner)) return [];
    // Inside another skill's folder, a SKILL.md is one of that skill's files.
    if (kind === "skill" && inventory.skillHolding(`${parentOf(owner)}-`) && path !== SKILL_FILE) return [];
    const { faults, line, reason } = faultsOf(markdown);
    const { span } = markdown.frontmatter;
    // Among agents, a file with neither field is taken for their documentation.
    const isProjectsAgent = kind === "agent" && project !== undefined && hosts[0]!.isolatesPlugins &&
      ["name", "description"].some((key) => markdown.frontmatter.fields.has(key));
    return faults.flatMap((fault) => {
      const isAgentSkipped = isProjectsAgent && fault !== "long name";
      const skippers = hosts.filter(({ skips }) => isAgentSkipped || (kind === "skill" && skips?.includes(fault)));
      const losesFields = fault === "bad YAML" || (fault === "no frontmatter" && span);
      if (skippers.length === 0 && !losesFields) return [];
      const [title, remedy] = FAULTS[fault];
      const outcome = skippers.length > 0
        ? `${skippers.map(({ name }) => name).join(" and ")} will skip the ${kind}.`
        : "A host loses its fields, the description among them.";
      const violation = caused(title, `${outcome} ${remedy}`);
      return [{
        ...lineOf(path, line),
        ...violation,
        target: fault,
        message: `${title}${reason}. ${outcome} ${remedy}`,
      }];
    });
  },
};

function faultsOf({ source, text, frontmatter }: Markdown): { faults: FormFault[]; line: number; reason: string } {
  const { span, isUnclosed } = frontmatter;
  // `malformed` reports frontmatter that is never closed.
  if (isUnclosed) return { faults: [], line: 1, reason: "" };
  if (!span || !/^\s*---/.test(source.text)) return { faults: ["no frontmatter"], line: 1, reason: "" };
  // Hosts' parsers accept a bracket that closes at the margin.
  const yaml = source.slice(span).replace(/^[\]}]/gm, " $&");
  const parsed = parseYaml(yaml);
  const retried = parsed.error
    ? parseYaml(yaml.replace(UNQUOTED, (_, key, value) => key + JSON.stringify(value)))
    : parsed;
  if (retried.error !== undefined) {
    const line = Math.min(source.place(span.start).line + retried.line - 1, source.place(span.end).line);
    return { faults: ["bad YAML"], line, reason: `: ${retried.error}` };
  }
  const name = fieldWord(text, frontmatter, "name").trim();
  const holds: [FormFault, boolean][] = [
    ["no name", !name],
    ["no description", !fieldText(text, frontmatter, "description").trim()],
    ["long name", [...name].length > 64],
    ["prefixed name", /[:/]/.test(name)],
  ];
  return { faults: holds.filter(([, isSo]) => isSo).map(([fault]) => fault), line: 1, reason: "" };
}
