import { lineOf } from "../markdown/location.ts";
import { type Component, parentOf } from "../workspace/document.ts";
import { isInOtherCopy } from "../workspace/resolution.ts";
import type { Rule } from "./rule.ts";

export const duplicateName: Rule = {
  code: "duplicate-name",
  severity: "warning",
  evidence: "host",
  explanation:
    "Two different skills of one plugin do not share a name, nor does a command share a skill's. A host may load either.",
  example: {
    "commands/mix-dough.md": "Start the mixer.",
    "skills/mix-dough/SKILL.md": "Mix it.",
  },
  onGraph(graph) {
    const textOf = ({ node }: { node: { path: string } }): string => graph.workspace.text(node.path);
    // Folders side by side are mostly variants, of which a user installs one. `audit` reports those too.
    const placeOf = graph.index ? parentOf : packageOf;
    const groups = Map.groupBy(graph.declaredNames(), ({ node, declared }) => `${placeOf(node.owner)} ${declared}`);
    return [...groups.values()].flatMap(([first, ...others]) =>
      others.filter((other) => !isInOtherCopy(other.node.owner, first!.node.owner) && textOf(other) !== textOf(first!))
        .map(({ declared, location }) => ({
          ...location,
          target: declared,
          message: `A different skill, ${
            first!.node.path
          }, is named ${declared} too, so a host may load either. Rename one.`,
        }))
    );
  },
  onRepository: ({ inventory }) =>
    inventory.documents.flatMap(({ kind, owner, path }) => {
      // A host takes a command from a folder of its own only, and one in a subfolder has that folder in its name.
      const folder = kind === "command" ? /^(.*?)commands\/[^/]+\.md$/.exec(path)?.[1] : undefined;
      const skill = `${folder}skills/${owner?.name}/SKILL.md`;
      if (folder === undefined || !inventory.documentAt(skill)) return [];
      // Other hosts keep the two apart, and a command that reads the skill's file does the same whichever is given.
      const isApart = owner!.plugin && !owner!.plugin.hosts.some(({ isolatesPlugins }) => isolatesPlugins);
      if (isApart || inventory.workspace.textIfAny(path).includes(`skills/${owner!.name}/SKILL.md`)) return [];
      const remedy =
        "A host gives the agent only one of the two. A skill can be called as a command already: delete the command, or rename it.";
      return [{
        ...lineOf(path, 1),
        target: owner!.name,
        message: `This command has the name of the skill ${skill}. ${remedy}`,
        cause: { title: "a command has the name of a skill", remedy },
      }];
    }),
};

/** What a skill is installed with: its plugin, or for `.claude/skills/x` and outside plugins, the folder above. */
function packageOf({ path, prefixes }: Component): string {
  const [, folder = "", hostFolder] = /^(.*?)(\.[\w-]+\/)?skills\//.exec(path) ?? [];
  return prefixes[0] === undefined || hostFolder ? `${folder}/` : prefixes[0];
}
