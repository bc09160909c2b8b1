import { Loading } from "../loading/loading.ts";
import { isOfName, isSureEdge, nameOf } from "../references/reference.ts";
import { lazy } from "../values.ts";
import type { Component } from "../workspace/document.ts";
import { loads } from "../workspace/installation.ts";
import { at, caused, type Rule } from "./rule.ts";

export const notShipped: Rule = {
  code: "not-shipped",
  severity: "warning",
  evidence: "stated",
  explanation: "What a skill calls or an agent preloads is loaded with it. " +
    "A skill in an archive, in a disabled folder or outside its plugin's list does not reach users.",
  example: {
    ".claude-plugin/plugin.json": '{ "name": "bakery" }',
    "skills/bake/SKILL.md": "Run `mix-dough`.",
    "retired/mix-dough/SKILL.md": "Mix it.",
  },
  onReferences({ document: { owner }, references, inventory }) {
    if (!owner || inventory.isShelved(owner)) return [];
    const { plugin } = owner;
    // A plugin that keeps more skills apart than it loads has an installer of its own.
    const hasInstaller = lazy(() => {
      const own = inventory.components("skill").filter((each) => each.plugin === plugin && !inventory.isShelved(each));
      return 2 * own.filter((each) => loads(plugin!, each)).length < own.length;
    });
    const isLeftBehind = (each: Component): boolean =>
      !!plugin && loads(plugin, owner) && each.plugin?.folder === plugin.folder && !loads(each.plugin, each) &&
      !Loading.of(inventory).sightingsOf(each.path).some(({ install }) => install?.folder === plugin.folder) &&
      !hasInstaller();
    return references.filter(isOfName).filter((each) =>
      (each.isNeeded || isSureEdge(each)) && !each.edges.includes("forbids")
    )
      .flatMap((reference) => {
        const { target: { component }, written, exemption, formerly } = reference;
        const namesakes = component && !exemption && !formerly ? inventory.workspace.catalog.find(written.name) : [];
        if (!namesakes[0] || !namesakes.every((each) => isLeftBehind(each) || inventory.isShelved(each))) return [];
        const remedy = inventory.isShelved(component!)
          ? `It is at ${component!.path}, where no host should load it. Move it back, or name its successor.`
          : `It is at ${component!.path}, which the plugin ${plugin!.names[0]} does not load. ` +
            `Move it, or list it under "${component!.kind}s" in the manifest.`;
        return [{ ...at(reference, "is not shipped"), ...caused(`${nameOf(reference)} is not shipped`, remedy) }];
      });
  },
};
