import { words } from "../hosts/host.ts";
import { Loading } from "../loading/loading.ts";
import type { Sighting } from "../loading/sightings.ts";
import { spell } from "../names.ts";
import { isOfName, isOutright, isSureEdge, type NameReference } from "../references/reference.ts";
import { type Component, parentOf } from "../workspace/document.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { at, caused, type Rule, type Violation } from "./rule.ts";

export const refusedCall: Rule = {
  code: "refused-call",
  severity: "error",
  evidence: "host",
  explanation:
    "What a skill calls is there for its host, under that name. A plugin's command needs the plugin's prefix, " +
    "a host does not read another's folder or a skill inside a skill, and `skillOverrides` can keep a skill from the model. " +
    "Only a text that calls it a skill in so many words is reported, since any other may be advice to the user.",
  example: {
    ".claude/skills/bake/SKILL.md": "Invoke the `mix-dough` skill.",
    ".agents/skills/mix-dough/SKILL.md": "Mix it.",
  },
  onReferences({ document: { owner }, references, inventory }) {
    const names = references.filter(isOfName).filter(({ syntax, formerly, target }) =>
      syntax === "prose" && !formerly && !target.isSelf
    );
    // Only one host's calls were tried.
    const caller = names[0] && owner &&
      Loading.of(inventory).sightingsOf(owner.path).find(({ host, obstacle }) => host.userOnlySkills && !obstacle);
    if (!caller) return [];
    return names.flatMap((name) =>
      ofInnerSkill(name, caller, inventory) ?? (isCall(name) && refusalOf(name, caller, inventory) || [])
    );
  },
};

function isCall(name: NameReference): boolean {
  return isOutright(name) && name.mark !== "skill-file" && name.edges.includes("invokes") && isSureEdge(name) &&
    !name.reading!.isOptional;
}

/** `/kit:inner`, where the only skill of that name lies in another skill's folder. */
function ofInnerSkill(name: NameReference, { host }: Sighting, inventory: Inventory): Violation | undefined {
  const { written, target: { component }, exemption } = name;
  const holder = component?.kind === "skill" && !exemption && component.prefixes.includes(written.plugin!) &&
    inventory.skillHolding(`${parentOf(component)}-`);
  const isLoaded = ({ path }: Component): boolean =>
    Loading.of(inventory).sightingsOf(path).some((each) => each.host === host && !each.obstacle);
  if (!holder || inventory.layout.find(written.name).some(isLoaded)) return undefined;
  const title = `${host.name} has no ${spell(written)}, since it lies inside the skill ${holder.name}`;
  return {
    ...at(name, "", spell(written)),
    ...caused(title, `Have the agent read ${component.path}, or move it among the skills.`),
    hosts: [host],
    severity: isCall(name) ? undefined : "warning",
  };
}

function refusalOf(
  call: NameReference,
  { host, install, project }: Sighting,
  inventory: Inventory,
): Violation | undefined {
  const [{ written, target: { component }, exemption, location: { range } }, loading] = [call, Loading.of(inventory)];
  const refusal = (title: string, remedy: string): Violation => (
    { ...at(call, "", spell(written)), ...caused(title, `${host.name} refuses the call. ${remedy}`), hosts: [host] }
  );
  if (exemption === "built-in" && words(host.userOnlySkills!).includes(written.name)) {
    return {
      ...refusal(`Only the user may start the built-in ${written.name}`, "Tell the user to run it."),
      severity: "warning",
    };
  }
  if (!component || exemption || written.plugin) return undefined;
  const all = inventory.layout.find(written.name).flatMap(({ path }) => loading.sightingsOf(path)).filter((
    { obstacle },
  ) => !obstacle);
  const seen = all.filter((each) => each.host === host);
  if (seen.length === 0) {
    const other = !install && all.find((each) => each.project === project && !each.isGuest);
    // Where git ignores the place, a setup step may put a link there.
    return other && !inventory.isUntracked(`${project}${host.skills}${written.name}/`)
      ? refusal(`${written.name} lies only in a folder of ${other.host.name}`, `Put a link to it in ${host.skills}.`)
      : undefined;
  }
  const [first] = seen as [Sighting];
  const setting = seen.every(({ install }) => !install) && loading.switchOf(first);
  if (setting) return refusal(`${written.name} is ${setting.state} in ${setting.path}`, "Take that out, or the call.");
  // In a plugin, only the frontmatter's name answers without the prefix.
  const isAnswered = seen.some((each) =>
    !each.install || loading.fileAt(each.path).readAs(host.dialect).fields.name === written.name
  );
  // An agent that is only told of a skill picks the whole name from its list.
  const { text, marked } = call.location.quote;
  const isSpelled = call.mark === "tool-call" || text[marked.start - 1] === "/";
  if (isAnswered || !isSpelled || first.install!.folder !== install?.folder) return undefined;
  const right = spell({ name: written.name, plugin: component.prefixes[0] });
  return {
    ...refusal(`The ${component.kind} ${written.name} lacks its plugin's prefix`, `Write ${right}.`),
    fix: { range, text: right },
  };
}
