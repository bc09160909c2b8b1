import { words } from "../hosts/host.ts";
import { Loading } from "../loading/loading.ts";
import type { Sighting } from "../loading/sightings.ts";
import { spell } from "../names.ts";
import { isOfName, isOutright, isSureEdge, type NameReference } from "../references/reference.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { at, caused, type Rule, type Violation } from "./rule.ts";

export const refusedCall: Rule = {
  code: "refused-call",
  severity: "error",
  evidence: "host",
  explanation:
    "What a skill calls is there for its host, under that name. A plugin's command needs the plugin's prefix, " +
    "a host does not read another's folder, and `skillOverrides` can keep a skill from the model. " +
    "Only a text that calls it a skill in so many words is reported, since any other may be advice to the user.",
  example: {
    ".claude/skills/bake/SKILL.md": "Invoke the `mix-dough` skill.",
    ".agents/skills/mix-dough/SKILL.md": "Mix it.",
  },
  onReferences({ document: { owner }, references, inventory }) {
    const calls = references.filter(isOfName).filter((each) =>
      each.syntax === "prose" && isOutright(each) && each.mark !== "skill-file" && each.edges.includes("invokes") &&
      isSureEdge(each) && !each.formerly && !each.reading!.isOptional && !each.target.isSelf
    );
    // Only one host's calls were tried.
    const caller = calls[0] && owner &&
      Loading.of(inventory).sightingsOf(owner.path).find(({ host, obstacle }) => host.userOnlySkills && !obstacle);
    return caller ? calls.flatMap((call) => refusalOf(call, caller, inventory) ?? []) : [];
  },
};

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
  if (isAnswered || !component.prefixes[0]) return undefined;
  const right = spell({ name: written.name, plugin: component.prefixes[0] });
  return {
    ...refusal(`The ${component.kind} ${written.name} lacks its plugin's prefix`, `Write ${right}.`),
    fix: { range, text: right },
  };
}
