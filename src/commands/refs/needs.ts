import type { SkillGraph } from "../../graph/skill_graph.ts";
import type { ReferenceIndex } from "../../references/index.ts";
import {
  isEdge,
  isHidden,
  isOfName,
  isOfPath,
  nameOf,
  type NameReference,
  type PathReference,
} from "../../references/reference.ts";
import { type Component, definitionOf, homeOf } from "../../workspace/document.ts";
import { isBuiltInAgent } from "../../hosts/hosts.ts";
import type { Inventory } from "../../workspace/inventory.ts";
import { operandOf, unknownName } from "../../workspace/operand.ts";

/** What must be installed with a skill, and the first sentence that shows it. A command counts as a skill. */
export interface Need {
  /** For a file, its path. */
  name: string;
  kind: "skill" | "agent" | "file";
  missing?: true;
  external?: true;
  by: string;
  type: string;
  path: string;
  line: number;
}

/** What one reference shows to be needed. */
type Wanted = Pick<Need, "name" | "kind" | "type"> & { component?: Component };

/** All that a component calls, requires, dispatches or reads, directly or not, the nearest first. Throws `Blocked` for an unknown name. */
export function needsOf(name: string, graph: SkillGraph, index: ReferenceIndex): Need[] {
  const { inventory } = index;
  const reached = new Map(operandOf(name, inventory).components.map((component) => [component.path, component]));
  if (reached.size === 0) throw unknownName(name, inventory);
  const needs = new Map<string, Need>();
  for (const caller of reached.values()) {
    const references = [definitionOf(caller), ...inventory.supportingFilesOf(caller.path)]
      .flatMap((document) => graph.attempt(document.path, () => index.in(document)) ?? []);
    const banned = references.filter(isOfName).filter(({ edges }) => edges.includes("forbids")).map(({ target }) =>
      target.component?.path
    );
    for (const reference of references.filter((each) => !isHidden(each))) {
      const wanted = isOfName(reference)
        ? wantedByName(reference)
        : isOfPath(reference)
        ? wantedByPath(reference, caller, inventory)
        : undefined;
      const key = wanted?.component?.path ?? `${wanted?.kind} ${wanted?.name}`;
      if (!wanted || reached.has(key) || needs.has(key) || (wanted.type === "reads" && banned.includes(key))) continue;
      const { component, kind, type } = wanted;
      if (component) reached.set(key, component);
      needs.set(key, {
        name: component ? graph.idOf(component) : wanted.name,
        kind,
        ...component || kind === "file" ? {} : reference.exemption ? { external: true } : { missing: true },
        by: graph.idOf(caller),
        type,
        path: reference.location.path,
        line: reference.location.range.start.line,
      });
    }
  }
  return [...needs.values()];
}

function wantedByName(reference: NameReference): Wanted | undefined {
  const { target: { component, onDisk, isSelf }, edges, dispatch, isNeeded, written } = reference;
  const name = nameOf(reference);
  if (dispatch === "tool" || dispatch === "fork") {
    const isHosts = !onDisk && !written.plugin && isBuiltInAgent(written.name);
    return isHosts ? undefined : { name, kind: "agent", type: "dispatches", component: onDisk };
  }
  const type = isNeeded ? "requires" : isEdge(reference) && edges.find((each) => each !== "forbids");
  return type && !isSelf ? { name, kind: "skill", type, component } : undefined;
}

function wantedByPath(
  { target: { kind, route }, written: { name }, run }: PathReference,
  caller: Component,
  inventory: Inventory,
): Wanted | undefined {
  if (kind !== "file") return undefined;
  const { path } = route!;
  // A folder above the skill, as in `../..`, is a place to start from.
  if (`${path}/`.startsWith(homeOf(caller)) || path === "." || caller.path.startsWith(`${path}/`)) return undefined;
  const holder = inventory.componentAt(path) ?? inventory.definedAt(path) ?? inventory.skillHolding(path);
  const type = run ? "runs" : "reads";
  if (holder) return { name, kind: holder.kind === "agent" ? "agent" : "skill", type, component: holder };
  return inventory.workspace.at(path).kind === "file" || route!.offset > 0
    ? { name: path, kind: "file", type }
    : undefined;
}
