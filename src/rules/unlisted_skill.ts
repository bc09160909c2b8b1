import { lineOf } from "../markdown/location.ts";
import { IndexedCatalog } from "../workspace/catalog/indexed_catalog.ts";
import { indexedPath } from "../workspace/layout.ts";
import type { Rule } from "./rule.ts";

export const unlistedSkill: Rule = {
  code: "unlisted-skill",
  severity: "warning",
  evidence: "stated",
  explanation: "Every skill on disk is in the index. One that is not is neither checked nor a valid target.",
  example: {
    "skills/INDEX.md": "- bake",
    "skills/bake/SKILL.md": "Bake it.",
    "skills/mix-dough/SKILL.md": "Mix it.",
  },
  onGraph({ workspace: { catalog, config } }) {
    if (!(catalog instanceof IndexedCatalog)) return [];
    return catalog.unlisted().filter((name) => !config.isExcluded(indexedPath(name)) && catalog.isOnDisk(name))
      .map((name) => ({ ...lineOf(indexedPath(name), 1), target: name, message: catalog.explainAbsence(name)! }));
  },
};
