import { lineOf } from "../markdown/location.ts";
import type { PassedOver } from "../workspace/catalog/catalog.ts";
import { isInvalidManifest } from "./invalid_manifest.ts";
import type { Rule } from "./rule.ts";

export const unreadable: Rule<PassedOver[]> = {
  code: "unreadable",
  severity: "error",
  explanation: "Every loaded file and manifest is text, and within the limits. Nothing is known of one that is not.",
  example: { "skills/bake/SKILL.md": "- - - - - - - - - - - - - - - - - Bake it." },
  check: (faults) =>
    faults.filter((fault) => !isInvalidManifest(fault)).map(({ path, message }) => ({ ...lineOf(path, 1), message })),
};
