import type { EdgeKind } from "../extract/classify.ts";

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
  /** The configuration says that the target lives elsewhere. */
  external?: true;
  evidence: { path: string; line: number; quote: string };
}

export function isAdvisory({ type }: Edge): boolean {
  return (ADVISORY_TYPES as readonly string[]).includes(type);
}
