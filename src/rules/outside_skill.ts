import { Loading } from "../loading/loading.ts";
import { isOfPath } from "../references/reference.ts";
import { homeOf, parentOf } from "../workspace/document.ts";
import { isTemplate } from "../workspace/document_kinds.ts";
import { SKILL_FILE } from "../workspace/layout.ts";
import { at, caused, type Rule } from "./rule.ts";

export const outsideSkill: Rule = {
  code: "outside-skill",
  severity: "warning",
  evidence: "host",
  explanation:
    "Where a manual installs by `skills add`, a skill needs no file outside its folder, since the installer copies nothing else. " +
    "A sibling's files are there unless a line installs this skill alone.",
  example: {
    "README.md": "Run `npx skills add town/bakery --skill bake`.",
    "skills/bake/SKILL.md": "---\nname: bake\ndescription: Bakes.\n---\nFollow [the table](../../times.md).",
    "times.md": "An hour.",
  },
  onReferences({ document, document: { owner, kind }, references, inventory }) {
    const mode = kind === "skill" && homeOf(owner!) && !isTemplate(document) && Loading.of(inventory).copyOf(owner!);
    if (!mode) return [];
    return references.filter(isOfPath).flatMap((reference) => {
      const { target: { kind: found, route }, written: { name: text }, exemption } = reference;
      const isLeaving = found === "file" && !exemption && text.includes("../") && !route!.isInstalled &&
        route!.base.startsWith(homeOf(owner!)) && !route!.path.startsWith(homeOf(owner!));
      if (!isLeaving || inventory.workspace.at(route!.path).kind !== "file") return [];
      const holder = inventory.skillHolding(route!.path);
      // A link to another skill names that skill, which the user may install too.
      const isSibling = holder && parentOf(holder) === parentOf(owner!);
      if (text.endsWith(SKILL_FILE) || (isSibling && mode === "with the rest")) return [];
      const remedy = "The skills installer copies only the skill's folder, so the path then leads nowhere. " +
        "Move the file in, put a symbolic link to it there, or give its web address.";
      return [{ ...at(reference, "", text), ...caused(`${route!.path} is outside the skill`, remedy) }];
    });
  },
};
