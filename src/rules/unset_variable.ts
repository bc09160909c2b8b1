import { posix } from "../system/paths.ts";
import { homeOf } from "../workspace/document.ts";
import { at, type Rule } from "./rule.ts";

const FROM_PLUGIN = /^\$\{?CLAUDE_PLUGIN_ROOT\}?(?:\\?")?\/(.+)/;

export const unsetVariable: Rule = {
  code: "unset-variable",
  severity: "warning",
  evidence: "host",
  explanation:
    "Only a plugin's files use `${CLAUDE_PLUGIN_ROOT}`. For a project's skills and settings it is not set. " +
    "In a hook it is an error.",
  example: {
    ".claude/skills/bake/SKILL.md": "Run `sh ${CLAUDE_PLUGIN_ROOT}/knead.sh`.",
    ".claude/skills/bake/knead.sh": "#!/bin/sh",
  },
  onReferences({ document: { kind, path, owner }, references, installation: { plugin, project, hosts }, inventory }) {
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
        severity: kind === "manifest" ? "error" : undefined,
        message: `No plugin loads this file, so CLAUDE_PLUGIN_ROOT is not set and the path leads nowhere. ${remedy}`,
        fix: right ? { range, text: right } : undefined,
      }];
    });
  },
};
