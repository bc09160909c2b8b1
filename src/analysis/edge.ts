import type { Location } from "../markdown/location.ts";
import type { EdgeKind } from "../reading/classes.ts";
import type { Component } from "../workspace/document.ts";

/** Edges that come from a mere mention. */
const ADVISORY_TYPES = ["similar_to", "belong_to", "compose_with"] as const;

export type EdgeType = EdgeKind | typeof ADVISORY_TYPES[number] | "uses" | "workflow_next" | "depend_on";

/** What one skill or agent says of a skill. */
export interface Edge {
  source: string;
  target: string;
  type: EdgeType;
  /** The library lacks the target. */
  missing?: true;
  /** The target lives elsewhere. */
  external?: true;
  /** The target, where the library has it. */
  component?: Component;
  location: Required<Location>;
}

export function isAdvisory({ type }: Edge): boolean {
  return (ADVISORY_TYPES as readonly string[]).includes(type);
}

/** The fields of an edge that say where its target is. */
export function whereabouts(
  component: Component | undefined,
  isExternal: boolean,
): Pick<Edge, "component" | "external" | "missing"> {
  return component ? { component } : isExternal ? { external: true } : { missing: true };
}
