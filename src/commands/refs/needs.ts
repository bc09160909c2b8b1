import { isEdge } from "../../analysis/references.ts";
import type { SkillGraph } from "../../analysis/skill_graph.ts";
import { componentsNamed, unknownName } from "../../analysis/uses.ts";
import { definitionOf } from "../../workspace/document.ts";
import type { Inventory } from "../../workspace/inventory.ts";

/** A skill that must be installed with another, and the first sentence that shows it. */
export interface Need {
  name: string;
  missing?: true;
  external?: true;
  by: string;
  type: string;
  path: string;
  line: number;
}

/** All that a skill invokes or requires, directly or not, the nearest first. Throws `Blocked` for an unknown name. */
export function needsOf(name: string, graph: SkillGraph, inventory: Inventory): Need[] {
  const reached = new Map(componentsNamed(name, inventory).map((component) => [component.path, component]));
  if (reached.size === 0) throw unknownName(name, inventory);
  const needs = new Map<string, Need>();
  for (const caller of reached.values()) {
    const references = [definitionOf(caller), ...inventory.supportingFilesOf(caller)]
      .flatMap((document) => graph.attempt(document.path, () => graph.analysis.referencesIn(document)) ?? []);
    for (const { component, target, edges, exemption, isSelf, location } of references.filter(isEdge)) {
      const type = edges.find((kind) => kind !== "forbids");
      if (!type || isSelf || reached.has(component?.path ?? "") || (!component && needs.has(target))) continue;
      if (component) reached.set(component.path, component);
      needs.set(component?.path ?? target, {
        name: component ? graph.idOf(component) : target,
        ...component ? {} : exemption ? { external: true } : { missing: true },
        by: graph.idOf(caller),
        type,
        path: location.path,
        line: location.range.start.line,
      });
    }
  }
  return [...needs.values()];
}
