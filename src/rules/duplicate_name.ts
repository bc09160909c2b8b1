import { Loading } from "../loading/loading.ts";
import type { Sighting } from "../loading/sightings.ts";
import { lineOf } from "../markdown/location.ts";
import { uniqueBy } from "../values.ts";
import { declaredName } from "../workspace/catalog/declared_name.ts";
import { type Component, parentOf } from "../workspace/document.ts";
import { isInOtherCopy } from "../workspace/resolution.ts";
import type { Inventory } from "../workspace/inventory.ts";
import type { Rule, Violation } from "./rule.ts";

export const duplicateName: Rule = {
  code: "duplicate-name",
  severity: "warning",
  evidence: "host",
  explanation:
    "Two different skills of one plugin do not share a name, nor does a command share a skill's, or one agent of a project another's. " +
    "A host loads only one. It is an error where a plugin's skill is lost by it.",
  example: {
    ".claude-plugin/plugin.json": '{ "name": "bakery" }',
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
  onRepository: ({ inventory }) => [...hiddenSkills(inventory), ...hiddenInProjects(inventory)],
};

/** In a plugin, a command takes a skill's name from it, and so does an earlier skill whose folder has the same name. */
function hiddenSkills(inventory: Inventory): Violation[] {
  const loading = Loading.of(inventory);
  const seen = loading.sightings().filter(({ obstacle, path }) =>
    !obstacle && inventory.documentAt(path)?.kind === "skill"
  );
  return uniqueBy(seen.filter(loading.rivalOf), ({ path }) => path).flatMap((skill): Violation[] => {
    const [{ host, path, callName: name }, rival] = [skill, loading.rivalOf(skill)!];
    const text = inventory.workspace.textIfAny(rival.path);
    if (text === inventory.workspace.textIfAny(path)) return [];
    const remedy = rival.kind === "command"
      ? "A skill can be called as a command already: delete the command, or rename it."
      : "Rename one.";
    const isStillLoaded = loading.sightingsOf(path).some((each) =>
      each.host === host && !each.obstacle && !loading.rivalOf(each)
    );
    return [{
      ...lineOf(rival.kind === "command" ? rival.path : path, 1),
      hosts: [host],
      // A command that reads the skill's file keeps its text in reach, and loses only its description and other fields.
      severity: isStillLoaded || text.includes(`skills/${name}/`) || rival.path.endsWith(".js") ? "warning" : "error",
      target: name,
      message:
        `${host.name} gives the name ${name} to ${rival.path}, and so does not load the skill ${path}. ${remedy}`,
      cause: { title: `a ${rival.kind} hides a skill of its name`, remedy },
    }];
  });
}

/** In a project, a skill hides a command, and one agent another. */
function hiddenInProjects(inventory: Inventory): Violation[] {
  const seen = Loading.of(inventory).sightings().filter(({ host, obstacle, install, path }) =>
    host.isolatesPlugins && !obstacle && !install && !!inventory.documentAt(path)?.owner && !inventory.isInSample(path)
  );
  const keyOf = ({ kind, project, seenAt, path }: Sighting): string =>
    kind === "agent"
      ? `${project} agent ${declaredName(inventory.workspace.files, inventory.workspace.at(path).path) || path}`
      : seenAt.replace(/(?:skills|commands)\/(.*?)(?:\/SKILL)?\.md$/, " $1");
  return [...Map.groupBy(seen, keyOf)].flatMap(([key, [first, ...others]]) =>
    others.filter(({ path }) =>
      path !== first!.path && !inventory.workspace.textIfAny(path).includes(first!.path.split("/").slice(-3).join("/"))
    )
      .map(({ path, kind, host }) => ({
        ...lineOf(path, 1),
        target: key.split(" ").at(-1),
        message: `This ${kind} has the name of the ${first!.kind} ${
          first!.path
        }. ${host.name} gives the agent only one of the two. Delete one, or rename it.`,
      }))
  );
}

/** What a skill is installed with: its plugin, or for `.claude/skills/x` and outside plugins, the folder above. */
function packageOf({ path, prefixes }: Component): string {
  const [, folder = "", hostFolder] = /^(.*?)(\.[\w-]+\/)?skills\//.exec(path) ?? [];
  return prefixes[0] === undefined || hostFolder ? `${folder}/` : prefixes[0];
}
