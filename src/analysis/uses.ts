import { Blocked } from "../blocked.ts";
import { eitherOf, isName, nearNames, splitPrefix } from "../names.ts";
import { uniqueBy } from "../values.ts";
import { type Component, type Document, homeOf } from "../workspace/document.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { resolveName } from "../workspace/resolution.ts";
import { type Occurrence, occurrencesIn, type Sought } from "./occurrences.ts";

/** The components on disk that a name, a name with its plugin, or a path stands for. */
export function componentsNamed(given: string, inventory: Inventory): Component[] {
  const path = given.replaceAll("\\", "/").replace(/^\.\/|\/(?:SKILL\.md)?$/g, "");
  const all = inventory.components().filter((each) => inventory.documentAt(each.path));
  const atPath = path.includes("/") ? all.filter((each) => [path, `${path}/`].includes(homeOf(each))) : [];
  if (atPath.length > 0) return atPath;
  const { name, plugin } = splitPrefix(given.replace(/^[/$]/, ""));
  const named = [...inventory.layout.find(name), ...all.filter((each) => each.name === name)];
  const fitting = named.filter(({ prefixes, path }) =>
    inventory.documentAt(path) && (!plugin || prefixes.includes(plugin))
  );
  return uniqueBy(fitting, ({ path }) => path);
}

/** The refusal for a name that nothing on disk has. */
export function unknownName(given: string, { layout }: Inventory): Blocked {
  const { name } = splitPrefix(given);
  const near = isName(name) ? nearNames(name, layout.names.keys()).slice(0, 3).map((each) => each.name) : [];
  return new Blocked(
    `No skill is named ${given}.`,
    near.length > 0 ? `Did you mean ${eitherOf(near)}?` : "Check the name and --root.",
  );
}

/** A name that these components have or had in a repository. A place that leads to a namesake there means another. */
export function soughtIn(inventory: Inventory, name: string, components: Component[]): Sought {
  const { layout: catalog, workspace } = inventory;
  const paths = components.map(({ path }) => path);
  return {
    name,
    components,
    isMeant(written, document) {
      const scope = { catalog, otherCatalogs: [], config: workspace.config };
      const origin = workspace.originOf(document);
      const { component, elsewhere } = resolveName(scope, written, origin);
      if (component && inventory.isShelved(component) && document.kind !== "sample") return true;
      // A plugin that had the name itself never meant another plugin's skill by it.
      const home = origin.plugin?.folder;
      const wasOwn = !written.plugin && home !== undefined && components.some(({ plugin }) => plugin?.folder === home);
      const isForeign = component?.plugin && component.plugin.folder !== home &&
        !component.prefixes.some((prefix) => origin.plugin?.dependencies.includes(prefix));
      if (wasOwn && isForeign) return true;
      if (component) return paths.length === 0 || paths.includes(component.path);
      return !elsewhere || !written.plugin || components.some(({ prefixes }) => prefixes.includes(written.plugin!));
    },
  };
}

/** Every place of a repository that may mean what is sought. */
export function usesOf(sought: Sought, inventory: Inventory): (Occurrence & { document: Document })[] {
  return inventory.documents.flatMap((document) =>
    occurrencesIn(document, sought, inventory).map((occurrence) => ({ ...occurrence, document }))
  );
}
