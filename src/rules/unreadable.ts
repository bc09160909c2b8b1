import { lineOf } from "../markdown/location.ts";
import type { Rule } from "./rule.ts";

export const unreadable: Rule = {
  code: "unreadable",
  severity: "error",
  evidence: "stated",
  explanation: "Every loaded file and manifest is text, and within the limits. Nothing is known of one that is not.",
  example: { "skills/bake/SKILL.md": "- - - - - - - - - - - - - - - - - Bake it." },
  onRepository: ({ graph, inventory }) =>
    [...graph.passedOver(), ...inventory.layout.faults()].filter(({ isInvalid }) => !isInvalid)
      .map(({ path, message }) => ({ ...lineOf(path, 1), message })),
};
