import type { SkillGraph } from "../analysis/skill_graph.ts";
import { type SkillName, skillNames } from "../analysis/skill_names.ts";
import { groupBy } from "../values.ts";
import type { Component } from "../workspace/document.ts";
import { isInOtherCopy } from "../workspace/resolution.ts";
import type { Rule } from "./rule.ts";

export const duplicateName: Rule<SkillGraph> = {
  code: "duplicate-name",
  severity: "warning",
  explanation: "Two different skills of one plugin do not share a name. A host may load either.",
  check(graph) {
    const textOf = ({ node }: SkillName): string => graph.workspace.text(node.path);
    const groups = groupBy(skillNames(graph), ({ node, declared }) => `${packageOf(node.owner)} ${declared}`);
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
};

/** Where there is no manifest, the folder that holds `skills/` stands for the plugin. */
function packageOf({ path, prefixes }: Component): string {
  return prefixes[0] ?? /^(.*?)(?:\.[\w-]+\/)?skills\//.exec(path)?.[1] ?? "";
}
