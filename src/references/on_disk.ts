// Which component on disk a name stands for. Renaming and history go by this, whatever an index of skills lists.
import { posix } from "../system/paths.ts";
import type { Component } from "../workspace/document.ts";
import { agentKey } from "../hosts/hosts.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { SKILL_FILE } from "../workspace/layout.ts";
import { resolveName } from "../workspace/resolution.ts";
import type { FoundName, PathReference, Site } from "./reference.ts";
import { stopOf } from "./routes.ts";

/** Inside a `path`, a name means whatever the path leads to there. A shelved component counts only from a sample. */
export function componentMeant(
  name: FoundName,
  { document, inventory }: Site,
  path?: PathReference,
): Component | undefined {
  if (path) return inventory.componentAt(placeOf(name, path));
  if (name.syntax === "definition") return document.owner;
  const { layout, workspace: { config } } = inventory;
  const origin = document.owner ?? { path: document.path, plugin: layout.plugins().holding(document.path)[0] };
  const among = (all: (name: string) => readonly Component[]): Component | undefined => {
    const find = (name: string) => all(name).filter((each) => document.kind === "sample" || !inventory.isShelved(each));
    const catalog = { isIndexed: false, lockedNames: layout.lockedNames, plugins: () => layout.plugins(), find };
    const { component, elsewhere } = resolveName({ catalog, otherCatalogs: [], config }, name.written, origin);
    return elsewhere && !isOwnPrefix(name.written.plugin, inventory) ? undefined : component;
  };
  const skill = among((each) => layout.find(each));
  const agent = name.means === "skill"
    ? undefined
    : among((each) => name.dispatch ? inventory.agentsKeyed(agentKey(each)) : inventory.agentsNamed(each));
  return name.means === "agent" ? agent ?? skill : skill ?? agent;
}

/** A prefix that is no plugin's may be another library's, unless this repository or its marketplace has that name. */
function isOwnPrefix(prefix: string | undefined, inventory: Inventory): boolean {
  return !!prefix &&
    (inventory.isNamed(prefix) || inventory.layout.plugins().marketplaces.some(({ name }) => name === prefix));
}

/** The file or folder that a name inside a path leads to, whether or not it exists. */
export function placeOf(name: FoundName, { start, written, target: { route } }: PathReference): string | undefined {
  if (!route || name.start - start < route.offset) return undefined;
  return stopOf(written.name, `${written.name}/`.indexOf("/", name.end - start), route);
}

/** Whether a name stands in a path where only a skill's folder would: after `skills/`, among skills, or before `/SKILL.md`. */
export function isInSkillsPlace(name: FoundName, path: PathReference, { inventory }: Site): boolean {
  const [text, place] = [path.written.name, placeOf(name, path)];
  const [before, after] = [text.slice(0, name.start - path.start), text.slice(name.end - path.start)];
  if (/^[^/]/.test(after) || (!place && before.includes("://"))) return false;
  return /(?:^|\/)skills\/$/.test(before) || after === `/${SKILL_FILE}` ||
    (place !== undefined && before !== "" && inventory.holdsSkills(`${posix.dirname(place)}/`));
}
