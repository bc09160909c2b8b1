// What the operand of `refs` or `rename` stands for.
import { Blocked } from "../blocked.ts";
import { bareName, eitherOf, isName, nearNames, splitPrefix, type WrittenName } from "../names.ts";
import { uniqueBy } from "../values.ts";
import type { Component } from "./document.ts";
import type { Inventory } from "./inventory.ts";
import { aliasOf } from "./resolution.ts";

/** Components, or else a plugin, or else a file, a folder or a task. With none of them, it is a name that nothing has. */
export interface Operand {
  name: string;
  components: Component[];
  plugin?: string;
  /** Set too where a component was given by its path. */
  path?: string;
  /** The name is that of a package script, a make target or the like. */
  task?: boolean;
}

/** `given` is a name, a name with its plugin, a plugin's name with or without `:*`, or a path from the root. */
export function operandOf(given: string, inventory: Inventory): Operand {
  const { layout } = inventory;
  const written = given.replaceAll("\\", "/").replace(/^\.\/|(?<=.)\/(?:SKILL\.md)?$/g, "");
  const path = /[/.]/.test(given.slice(1)) && inventory.has(written) ? written : undefined;
  const { name, plugin } = unaliased(splitPrefix(given.replace(/^[/$]/, "")), inventory);
  const named = [
    ...layout.find(name),
    ...inventory.agentsNamed(name),
    ...inventory.components().filter((each) => each.name === name),
  ];
  const fitting = path
    ? [inventory.componentAt(path) ?? []].flat()
    : named.filter(({ prefixes }) => !plugin || prefixes.includes(plugin));
  const components = uniqueBy(fitting.filter((each) => inventory.documentAt(each.path)), (each) => each.path);
  if (components.length > 0 || path) return { name: path ? components[0]?.name ?? path : name, components, path };
  const whole = given.replace(/:\*?$/, "");
  if (layout.plugins().has(whole)) return { name: whole, components, plugin: whole };
  const isTask = inventory.taskFilesOf(undefined).some(({ tasks }) => tasks.some((task) => task.name === given));
  if (isTask && !inventory.has(written)) return { name: given, components, task: true };
  return { name: bareName(given), components, path: inventory.has(written) ? written : undefined };
}

function unaliased(written: WrittenName, { layout, workspace }: Inventory): WrittenName {
  const has = ({ name, plugin }: WrittenName): boolean =>
    layout.find(name).some(({ prefixes }) => !plugin || prefixes.includes(plugin));
  const meant = has(written) ? undefined : aliasOf(workspace.config, written);
  return meant && has(meant) ? meant : written;
}

/** The refusal for an operand that nothing on disk has. */
export function unknownName(given: string, { layout }: Inventory): Blocked {
  const name = bareName(given);
  const near = isName(name) ? nearNames(name, layout.names.keys()).slice(0, 3).map((each) => each.name) : [];
  const advice = near.length > 0 ? `Did you mean ${eitherOf(near)}?` : "Check the name and --root.";
  return new Blocked(/[/.]/.test(given.slice(1)) ? `${given} does not exist.` : `No skill is named ${given}.`, advice);
}
