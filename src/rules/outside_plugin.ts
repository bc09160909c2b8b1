import { isOfPath } from "../references/reference.ts";
import { isTemplate } from "../workspace/document_kinds.ts";
import { at, caused, type Rule } from "./rule.ts";

export const outsidePlugin: Rule = {
  code: "outside-plugin",
  severity: "warning",
  evidence: "host",
  explanation: "A plugin's paths stay in its folder, since installing copies nothing else. " +
    "In a command that a host runs, it is an error.",
  example: {
    "bakery/.claude-plugin/plugin.json": '{ "name": "bakery" }',
    "bakery/skills/bake/SKILL.md": "Follow [the table](../../../times.md).",
    "times.md": "An hour.",
  },
  onReferences: ({ document, references, installation: { plugin, project } }) =>
    references.filter(isOfPath).flatMap((reference) => {
      const { syntax, target: { kind, route }, written: { name: text }, run, exemption } = reference;
      if (!plugin || project !== undefined || kind !== "file" || exemption || syntax === "entry") return [];
      const isLeaving = text.includes("../") && !route!.isInstalled && route!.base.startsWith(plugin.folder) &&
        !`${route!.path}/`.startsWith(plugin.folder);
      // A bare way up, such as `../..`, names no file.
      if (!isLeaving || /(?:^|\/)\.\.\/?$/.test(text) || isTemplate(document)) return [];
      const remedy = "Installing copies only the plugin's folder, so the path then leads nowhere. " +
        "Move the file in, put a symbolic link to it there, or give its web address.";
      return [{
        ...at(reference, "", text),
        ...caused(`${route!.path} is outside the plugin ${plugin.names[0]}`, remedy),
        severity: run && !run.isOptional ? "error" : undefined,
      }];
    }),
};
