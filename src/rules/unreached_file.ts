import { lineOf } from "../markdown/location.ts";
import { posix } from "../system/paths.ts";
import { lazy, lookup } from "../values.ts";
import { definitionOf, homeOf } from "../workspace/document.ts";
import { SKILL_FILE } from "../workspace/layout.ts";
import { isForHosts } from "./misplaced.ts";
import type { Rule } from "./rule.ts";

/** A folder's name that no one file follows: it stands alone, or before a pattern or a placeholder. */
const FOLDER = /([\w.-]+)\/(?![\w.-]+\/|[\w.-]*\w\.[a-z]+\b)|[`"']([\w.-]+)[`"']/g;
const IN_REFERENCES = /\/references\/(?<=([\w.-]{1,100})\/references\/)[\w./-]{1,200}\.md/g;

export const unreachedFile: Rule = {
  code: "unreached-file",
  severity: "warning",
  evidence: "stated",
  explanation: "Some text leads to each file in a skill's `references`, by its name or by its folder. " +
    "A host gives the agent only the SKILL.md, so it never learns of any other.",
  example: { "skills/bake/SKILL.md": "Bake it.", "skills/bake/references/times.md": "An hour." },
  onRepository({ inventory, graph }) {
    const textAt = (path: string): string => inventory.workspace.textIfAny(path);
    const filesOf = lookup(() => inventory.paths, (path) => inventory.skillHolding(path));
    const namedElsewhere = lazy(() =>
      new Set(
        inventory.documents.filter(({ kind }) => kind !== "manual" && kind !== "sample").flatMap(({ path }) =>
          [...textAt(path).matchAll(IN_REFERENCES)].map(([rest, skill]) => skill + rest)
        ),
      )
    );
    const skills = inventory.components("skill").filter((skill) =>
      graph.inFocus(definitionOf(skill)) && isForHosts(skill, inventory)
    );
    return skills.flatMap((skill) => {
      const top = `${homeOf(skill)}references/`;
      const own = textAt(skill.path);
      const stemOf = (path: string): string => posix.basename(path, ".md");
      const unnamed = inventory.supportingFilesOf(skill.path).map(({ path }) => path)
        .filter((path) =>
          path.startsWith(top) && !/^(?:README|LICEN[CS]E|_)/i.test(stemOf(path)) && !own.includes(stemOf(path))
        );
      if (unnamed.length === 0) return [];
      const texts = filesOf(skill).map((path) => ({ path, text: textAt(path) }));
      const folders = new Set(
        texts.flatMap(({ text }) => [...text.matchAll(FOLDER)].map((match) => match[1] ?? match[2])),
      );
      return unnamed.filter((path) =>
        !path.slice(homeOf(skill).length).split("/").slice(0, -1).some((folder) => folders.has(folder)) &&
        !texts.some((each) => each.path !== path && each.text.includes(stemOf(path))) &&
        !namedElsewhere().has(skill.name + path.slice(homeOf(skill).length - 1))
      ).map((path) => {
        const remedy = `Say in the ${SKILL_FILE} when to read it, or delete it.`;
        const message = `No text of the skill ${skill.name} leads to ${
          posix.basename(path)
        }, so no agent reads it. ${remedy}`;
        return {
          ...lineOf(path, 1),
          target: posix.basename(path),
          message,
          cause: { title: "no text leads to a file of references", remedy },
        };
      });
    });
  },
};
