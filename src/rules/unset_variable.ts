import { ROOT_VARIABLES } from "../hosts/hosts.ts";
import { isOfPath, type PathReference } from "../references/reference.ts";
import { posix } from "../system/paths.ts";
import { homeOf } from "../workspace/document.ts";
import { FAILURES } from "./dead_paths.ts";
import { at, type Inputs, type Rule, type Violation } from "./rule.ts";

const FROM_PLUGIN = /^\$\{?CLAUDE_PLUGIN_ROOT\}?(?:\\?")?\/(.+)/;
const FROM_VARIABLE = /^(?:\$\{(\w+)\}|\$(\w+))(?="?\/)/;
/** What a shell or its user's system sets. */
const OF_SYSTEM = /^(?:HOME|PWD|OLDPWD|TMPDIR|USERPROFILE|XDG_\w+|GITHUB_\w+|ARGUMENTS|\d)$/;

export const unsetVariable: Rule = {
  code: "unset-variable",
  severity: "error",
  evidence: "host",
  explanation:
    "A path to a file of the library starts from a variable that the host has there. `${CLAUDE_PLUGIN_ROOT}` is set only for a plugin, " +
    "and not within a hook's single quotes. In a skill's text the host replaces its own variables, with braces, and no other. " +
    "It is a warning where the agent runs the command, and not the host.",
  example: {
    ".claude/skills/bake/SKILL.md": "Run `sh ${CLAUDE_PLUGIN_ROOT}/knead.sh`.",
    ".claude/skills/bake/knead.sh": "#!/bin/sh",
  },
  onReferences: (input) => [
    ...ofPluginsOnly(input),
    ...input.references.filter(isOfPath).filter(({ target, exemption }) => target.kind === "file" && !exemption)
      .flatMap((reference) => ofUnset(reference, input) ?? []),
  ],
};

/** A path that leads to its file only if its variable has a value which nothing gives it. */
function ofUnset(reference: PathReference, input: Inputs["onReferences"]): Violation | undefined {
  const { document, installation, inventory } = input;
  const { run, written: { name: text }, location: { range }, target: { route } } = reference;
  const [lead, braced, bare] = FROM_VARIABLE.exec(text) ?? [];
  const [name, { path, owner }, { plugin, project, hosts }] = [
    run ? run.variable : braced ?? bare,
    document,
    installation,
  ];
  const host = hosts.find(({ variables }) => variables);
  if (!name || !host || OF_SYSTEM.test(name) || (!run && (owner?.path !== path || owner.kind === "agent"))) {
    return undefined;
  }
  if (route!.isInstalled || inventory.workspace.at(route!.path).kind !== "file") return undefined;
  const isInText = !run || run.by === "injected command";
  const isHosts = host.variables![isInText ? "inText" : "inCommands"].includes(name);
  // The path may start from a variable of the command's own, which was given the host's value.
  const isBraced = (braced ?? bare ?? name) === name ? !bare : inventory.textOf(document).includes(`\${${name}}`);
  if (isHosts && (isInText ? isBraced : !run.isQuoted || run.by !== "hook")) return undefined;
  if (run ? !isHosts && isSetInSettings(name, input) : isExplained(name, isHosts, reference, input)) return undefined;
  const isInSkill = isInText && owner?.kind === "skill" && route!.base === homeOf(owner);
  const meant = isHosts
    ? name
    : isInSkill
    ? "CLAUDE_SKILL_DIR"
    : route!.base === plugin?.folder || (!lead && plugin)
    ? "CLAUDE_PLUGIN_ROOT"
    : route!.base === project && "CLAUDE_PROJECT_DIR";
  // Any other is likelier the user's own, or stands for the user's project.
  const isInvented = ROOT_VARIABLES.has(name) || name.startsWith("CLAUDE_") || !!isInSkill || !lead;
  if (!meant || (!isInvented && (!run || meant === "CLAUDE_PROJECT_DIR"))) return undefined;
  const right = `\${${meant}}`;
  const [title, remedy] = !isHosts
    ? [`${host.name} does not set ${name}`, `Start from ${right}.`]
    : isInText
    ? [`${host.name} replaces ${name} only in braces, and the shell does not have it`, `Write ${right}.`]
    : [`A shell does not expand ${name} in single quotes`, "Use double quotes."];
  // Another host that loads the file may need the text as it is.
  const isCertain = !!lead && hosts.length === 1 && !run?.isQuoted;
  return {
    ...at(reference, "starts from a variable that is not set", text),
    hosts: [host],
    severity: run && isInvented && !run.isTolerant && run.role !== "other" ? undefined : "warning",
    message: `${title}, so ${text} leads nowhere. ${run ? `${FAILURES[run.by]} ` : ""}${remedy}`,
    cause: { title, remedy },
    fix: isCertain ? { range, text: right + text.slice(lead.length) } : undefined,
  };
}

function isSetInSettings(name: string, { document, inventory }: Inputs["onReferences"]): boolean {
  return inventory.workspace.textIfAny(document.path).includes(`"${name}":`);
}

/** A text may set the variable, or tell the agent what it stands for. A sample of settings has the variables of a hook. */
function isExplained(
  name: string,
  isHosts: boolean,
  { start, location }: PathReference,
  { document, inventory }: Inputs["onReferences"],
): boolean {
  const explanation = new RegExp(isHosts ? `\\b${name}=` : `(?<!\\w)${name}(?!\\w|\\}{0,2}\\\\?"?/)`);
  return /command\W*:/.test(location.quote.text) ||
    start < inventory.workspace.markdown(document).frontmatter.bodyStart ||
    [document, ...inventory.supportingFilesOf(document.path)].some(({ path }) =>
      explanation.test(inventory.workspace.textIfAny(path))
    );
}

function ofPluginsOnly(
  { document: { kind, path, owner }, references, installation: { plugin, project, hosts }, inventory }:
    Inputs["onReferences"],
): Violation[] {
  // A plugin needs no manifest, and its servers are in a file of the same name as a project's.
  if (plugin || project === undefined || !hosts[0]!.isolatesPlugins || path.endsWith(".mcp.json")) return [];
  const starts = [
    ...owner?.kind === "skill" ? [["CLAUDE_SKILL_DIR", homeOf(owner)] as const] : [],
    ...[project, `${project}.claude/`].map((top) => ["CLAUDE_PROJECT_DIR", top] as const),
  ];
  const { bodyStart } = kind === "manifest"
    ? { bodyStart: 0 }
    : inventory.workspace.markdown({ kind, path }).frontmatter;
  return references.flatMap((reference) => {
    const { means, written: { name: text }, location: { range }, start, exemption } = reference;
    // A host does set it for the hooks in a skill's frontmatter.
    const rest = means === "path" && !exemption && start >= bodyStart && FROM_PLUGIN.exec(text)?.[1];
    const [variable, top] = starts.find(([, top]) => rest && inventory.has(posix.join(top, rest))) ?? [];
    // A text that names no file of this project may be teaching how to write a plugin.
    if (!rest || (!variable && kind !== "manifest")) return [];
    const inner = variable === "CLAUDE_PROJECT_DIR" ? top!.slice(project.length) : "";
    const right = variable && text.slice(0, -rest.length).replace("CLAUDE_PLUGIN_ROOT", variable) + inner + rest;
    const remedy = right ? `Write ${right}.` : "Start from ${CLAUDE_PROJECT_DIR}.";
    return [{
      ...at(reference, "starts from a variable that only plugins have", text),
      severity: kind === "manifest" ? undefined : "warning",
      message: `No plugin loads this file, so CLAUDE_PLUGIN_ROOT is not set and the path leads nowhere. ${remedy}`,
      fix: right ? { range, text: right } : undefined,
    }];
  });
}
