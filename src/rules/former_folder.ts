import { locateInLine } from "../markdown/location.ts";
import { isPlaceholder } from "../reading/certain.ts";
import { basename } from "../system/paths.ts";
import { homeOf } from "../workspace/document.ts";
import { deadLink } from "./dead_link.ts";
import type { FileInput, Rule } from "./rule.ts";

/** A folder that is named as skills are, and a file in one of the folders that skills have. */
const INTO_A_SKILL =
  /(?<![\w.$<{-])(?:(?<=skills\/)[a-z\d]+|[a-z\d]+(?:-[a-z\d]+){1,9})(?=\/((?:references?|scripts|assets|templates|hooks|rules|workflows)(?:\/[\w-]{1,100}){1,5}\.[a-z]{1,4})(?![\w/-]))/g;

/**
 * A path may begin anywhere, as `~/.claude/skills/` does, and still be seen to be dead: its folder is no skill's, and
 * the rest of it is a file of exactly one skill. That is what a rename leaves behind.
 */
export const formerFolder: Rule<FileInput> = {
  ...deadLink,
  check: ({ document, inventory, markdown: { text, source }, isExempt }) =>
    [...text.matchAll(INTO_A_SKILL)].flatMap(({ 0: name, 1: inner, index: start }) => {
      const { layout, workspace } = inventory;
      const namesakes = inventory.filesNamed(basename(inner!));
      const holders = namesakes.flatMap((path) => {
        const skill = inventory.skillHolding(path);
        return skill && homeOf(skill) + inner === path ? [skill] : [];
      });
      if (new Set(holders.map((skill) => skill.name)).size !== 1) return [];
      const isAlive = namesakes.some((path) => `/${path}`.endsWith(`/${name}/${inner}`)) ||
        layout.names.has(name) || layout.plugins().has(name) || basename(workspace.root) === name ||
        inventory.isOwnRepository(`/${name}`);
      const isInAddress = /:\/\/\S*$/.test(text.slice(Math.max(0, start - 300), start));
      if (isAlive || isInAddress || isPlaceholder(name) || isExempt({ name }, start)) return [];
      const title = `No skill has the folder ${name}`;
      const remedy = `Did you mean ${holders[0]!.name}, which has the file?`;
      return [{
        ...locateInLine(document.path, source, { start, end: start + name.length }),
        target: `${name}/${inner}`,
        name,
        title,
        message: `${name}/${inner} leads nowhere: no skill has the folder ${name}. ${remedy}`,
        cause: { title, remedy },
      }];
    }),
};
