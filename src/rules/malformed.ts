import { HOSTS } from "../hosts/hosts.ts";
import { lineOf, locateInLine } from "../markdown/location.ts";
import { wrongCaseAdvice } from "../workspace/catalog/catalog.ts";
import { posix } from "../system/paths.ts";
import { SKILL_FILE } from "../workspace/layout.ts";
import { caused, type Rule, type Violation } from "./rule.ts";

/** The reference validator accepts lowercase letters outside ASCII. */
const VALID_NAME = /^(?=.{1,64}$)[\p{Ll}\p{Lo}\p{N}]+(?:-[\p{Ll}\p{Lo}\p{N}]+)*$/u;

export const malformed: Rule = {
  code: "malformed",
  severity: "error",
  evidence: "host",
  explanation: "A skill's file is named SKILL.md, since no host reads skill.md. " +
    "A folder's name that the specification bars and a fence that is never closed are hints, since hosts load such a skill.",
  example: { "skills/bake/SKILL.md": "Bake it.", "skills/mix-dough/skill.md": "Mix it." },
  onPage({ document: { path, kind, owner }, markdown: { source, openFences }, inventory }) {
    const found: Violation[] = [];
    const add = (title: string, remedy: string, more: Partial<Violation> = {}): number =>
      found.push({ ...lineOf(path, 1), ...caused(title, remedy), ...more });
    const harmless = { evidence: "inferred", isUnsure: true } as const;
    const isMiscased = /(?:^|\/)skill\.md$/i.test(path) && posix.basename(path) !== SKILL_FILE && kind === "manual" &&
      (/(?:^|\/)skills\/.+\//.test(path) || inventory.holdsSkills(path.replace(/[^/]+\/[^/]+$/, "")));
    const isForHost = isMiscased &&
      (HOSTS.some(({ skills }) => `/${path}`.includes(`/${skills}`)) || inventory.layout.plugins().holding(path)[0]);
    if (isMiscased) {
      found.push({ ...lineOf(path, 1), message: wrongCaseAdvice(path), severity: isForHost ? undefined : "warning" });
    }
    if (kind !== "skill") return found;
    if (path.endsWith(`/${SKILL_FILE}`) && !VALID_NAME.test(owner!.name)) {
      add(
        "The folder's name is no valid name",
        "Use lowercase letters, digits and single hyphens, at most 64.",
        harmless,
      );
    }
    for (const fence of openFences.slice(0, 1)) {
      const remedy = "Close it, or give the fence around it more backticks.";
      add("A fence is never closed", remedy, {
        ...locateInLine(path, source, fence),
        ...harmless,
      });
    }
    return found;
  },
};
