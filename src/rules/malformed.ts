import { lineOf, locateInLine } from "../markdown/location.ts";
import { wrongCaseAdvice } from "../workspace/catalog/catalog.ts";
import { posix } from "../system/paths.ts";
import { SKILL_FILE } from "../workspace/layout.ts";
import { caused, type Rule, type Violation } from "./rule.ts";

/** The reference validator accepts lowercase letters outside ASCII. */
const VALID_NAME = /^(?=.{1,64}$)[\p{Ll}\p{Lo}\p{N}]+(?:-[\p{Ll}\p{Lo}\p{N}]+)*$/u;

export const malformed: Rule = {
  code: "malformed",
  severity: "warning",
  evidence: "host",
  explanation: "A skill has a form that hosts load: the file is SKILL.md, its folder is a valid name, " +
    "and its frontmatter and fences are closed.",
  example: { "skills/bake/SKILL.md": "Bake it.", "skills/mix-dough/skill.md": "Mix it." },
  onPage({ document: { path, kind, owner }, markdown: { source, frontmatter, fences, openFences }, inventory }) {
    const found: Violation[] = [];
    const add = (title: string, remedy: string, more: Partial<Violation> = {}): number =>
      found.push({ ...lineOf(path, 1), ...caused(title, remedy), ...more });
    // Hosts load such a skill all the same. Among several fences, one that seems open mostly holds the others.
    const harmless = { evidence: "inferred", isUnsure: true } as const;
    const isMiscased = /(?:^|\/)skill\.md$/i.test(path) && posix.basename(path) !== SKILL_FILE && kind === "manual" &&
      (/(?:^|\/)skills\/.+\//.test(path) || inventory.holdsSkills(path.replace(/[^/]+\/[^/]+$/, "")));
    if (isMiscased) found.push({ ...lineOf(path, 1), message: wrongCaseAdvice(path) });
    if (kind !== "skill") return found;
    if (path.endsWith(`/${SKILL_FILE}`) && !VALID_NAME.test(owner!.name)) {
      add(
        "The folder's name is no valid name",
        "Use lowercase letters, digits and single hyphens, at most 64.",
        harmless,
      );
    }
    if (frontmatter.isUnclosed) add("The frontmatter is never closed", "End it with a line of three hyphens.");
    for (const fence of openFences.slice(0, 1)) {
      const remedy = "Close it, or give the fence around it more backticks.";
      add("A fence is never closed", remedy, {
        ...locateInLine(path, source, fence),
        ...fences.length > 1 ? harmless : {},
      });
    }
    return found;
  },
};
