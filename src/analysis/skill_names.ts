import { fieldWord, findFrontmatter } from "../markdown/frontmatter.ts";
import { lineOf, type Location } from "../markdown/location.ts";
import { Source } from "../markdown/source.ts";
import { plainTypography } from "../markdown/typography.ts";
import { splitPrefix } from "../names.ts";
import type { SkillGraph, SkillNode } from "./skill_graph.ts";

/** A skill's name as its frontmatter has it. */
export interface SkillName {
  node: SkillNode;
  /** The folder's name where the frontmatter has none. */
  declared: string;
  location: Location;
}

/** How each skill that can be read names itself. */
export function skillNames(graph: SkillGraph): SkillName[] {
  return graph.readableNodes().map((node) => {
    const text = graph.workspace.text(node.path);
    const frontmatter = findFrontmatter(text);
    const field = frontmatter.fields.get("name");
    const line = field ? new Source(text.slice(0, field.end)).place(field.start).line : 1;
    const declared = splitPrefix(plainTypography(fieldWord(text, frontmatter, "name")).trim()).name || node.owner.name;
    return { node, declared, location: lineOf(node.path, line) };
  });
}
