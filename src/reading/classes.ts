/** What a skill can say of another. */
export const EDGE_KINDS = ["invokes", "forbids", "requires"] as const;
export type EdgeKind = typeof EDGE_KINDS[number];

/** Why a reference is no edge. docs/edges.md explains each. */
export type Reason =
  | "example"
  | "own-usage"
  | "artifact"
  | "advice-to-user"
  | "other-actor"
  | "limited-ban"
  | "optional"
  | "not-commanded"
  | "redirect"
  | "see-also"
  | "handoff"
  | "mention";

/** What the models tell apart, in the order of their outputs, each with its code in the labels. */
export const CLASSES = [
  { code: "I", name: "invokes" },
  { code: "B", name: "invokes and requires" },
  { code: "R", name: "requires" },
  { code: "F", name: "forbids" },
  { code: "x", name: "no-skill" },
  { code: "d", name: "redirect" },
  { code: "s", name: "see-also" },
  { code: "h", name: "handoff" },
  { code: "o", name: "other-actor" },
  { code: "l", name: "limited-ban" },
  { code: "a", name: "artifact" },
  { code: "e", name: "example" },
  { code: "u", name: "own-usage" },
  { code: "m", name: "mention" },
] as const;

/** The index of a class in the models' outputs. */
export const CLASS = Object.fromEntries(CLASSES.map(({ code }, index) => [code, index])) as Record<
  typeof CLASSES[number]["code"],
  number
>;
