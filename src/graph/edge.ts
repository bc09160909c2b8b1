import type { Location } from "../markdown/location.ts";
import { spell } from "../names.ts";
import type { EdgeKind } from "../reading/classes.ts";
import type { NameReference } from "../references/reference.ts";
import type { Component } from "../workspace/document.ts";
import type { SkillGraph } from "./skill_graph.ts";

/** Edges that come from a mere mention. */
const ADVISORY_TYPES = ["similar_to", "belong_to", "compose_with"] as const;

/** The edges along which work flows. */
const CALL_TYPES: EdgeType[] = ["invokes", "requires", "uses"];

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
  /** The source, where it is a step of an agent's tree and the library has it. */
  step?: Component;
  /** The source names the target's `SKILL.md` by its path, and so can read it. */
  isByPath?: boolean;
  /** The reader is sure enough of it for a rule to build on it. */
  isSure?: boolean;
  /** A sentence calls it a skill, or gives it to the skill tool. */
  isOutright?: boolean;
  /** Each call is made only where the target is installed. */
  isOptional?: boolean;
  location: Required<Location>;
}

export function isAdvisory({ type }: Edge): boolean {
  return (ADVISORY_TYPES as readonly string[]).includes(type);
}

export function isCall({ type }: Edge): boolean {
  return CALL_TYPES.includes(type);
}

/** The edge to what a reference leads to. */
export function edgeOf(graph: SkillGraph, source: string, type: EdgeType, reference: NameReference): Edge {
  const { target: { component }, exemption, location, written } = reference;
  const whereabouts = component ? { component } : exemption ? { external: true as const } : { missing: true as const };
  return { source, target: component ? graph.idOf(component) : spell(written), type, ...whereabouts, location };
}
