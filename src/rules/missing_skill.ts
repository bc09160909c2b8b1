import { lineOf } from "../markdown/location.ts";
import { IndexedCatalog } from "../workspace/catalog/indexed_catalog.ts";
import { INDEX_FILE, indexedPath } from "../workspace/layout.ts";
import type { Rule } from "./rule.ts";

export const missingSkill: Rule = {
  code: "missing-skill",
  severity: "error",
  evidence: "stated",
  explanation: "Every skill that the index lists is on disk.",
  example: {
    "skills/INDEX.md": "- bake\n- mix-dough",
    "skills/bake/SKILL.md": "Bake it.",
  },
  onGraph({ workspace: { catalog, config } }) {
    if (!(catalog instanceof IndexedCatalog)) return [];
    return [...catalog.names]
      .filter(([name]) =>
        !config.isExcluded(indexedPath(name)) && !catalog.isOnDisk(name) && !config.isExternal({ name })
      )
      .map(([name, line]) => ({ ...lineOf(INDEX_FILE, line), target: name, message: catalog.explainAbsence(name)! }));
  },
};
