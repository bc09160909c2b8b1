// What `rename OLD NEW` asks for, and whether that can be done.
import { Blocked } from "../blocked.ts";
import { isName, spell, splitPrefix, type WrittenName } from "../names.ts";
import { posix } from "../system/paths.ts";
import type { Plugin } from "../workspace/catalog/plugins.ts";
import { type Component, homeOf, parentOf } from "../workspace/document.ts";
import { vendorFolderOf } from "../workspace/document_kinds.ts";
import { HOSTS } from "../hosts/hosts.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { SKILL_FILE } from "../workspace/layout.ts";
import { type Operand, operandOf, unknownName } from "../workspace/operand.ts";
import { isInOtherCopy } from "../workspace/resolution.ts";

/** A file, folder or link that changes its path. Both paths are from the root. */
export interface Move {
  from: string;
  to: string;
}

/** The operand, with the moves that it takes, and the name that it gets unless it only moves. */
export interface Request extends Operand {
  newName?: string;
  moves: Move[];
  /** The plugin that each component is to join. */
  joins?: Map<Component, Plugin>;
  /** In a merge, what takes each component's place. */
  heirs?: Map<Component, Component>;
}

/** Throws `Blocked` for an unknown or ambiguous OLD, and for an invalid or taken NEW. */
export function requestOf(given: string, wanted: string, inventory: Inventory): Request {
  const operand = operandOf(given, inventory);
  if (operand.task) return { ...operand, newName: wanted, moves: [] };
  const isPath = operand.path && (operand.components.length === 0 || /[/\\.]/.test(wanted));
  const request = isPath
    ? ofPath(operand, wanted, inventory)
    : wanted.includes(":") && !operand.plugin
    ? intoPlugin(given, operand, splitPrefix(wanted.replace(/^[/$]/, "")), inventory)
    : ofName(given, operand, wanted, inventory);
  for (const move of request.moves) vetMove(move, inventory);
  return request;
}

/** `rename --merge OLD NEW`. Throws `Blocked` unless both are components, and NEW can be called as OLD was. */
export function mergeRequestOf(given: string, wanted: string, inventory: Inventory): Request {
  const operand = operandOf(given, inventory);
  const [components, others] = [
    chosen(operand.components, inventory),
    chosen(operandOf(wanted, inventory).components, inventory),
  ];
  if (components.length === 0 || others.length === 0) {
    throw unknownName(components.length > 0 ? wanted : given, inventory);
  }
  if (components.some(({ path }) => others.some((each) => each.path === path))) {
    throw new Blocked(`${given} and ${wanted} are the same. Give two different names.`);
  }
  if ((components[0]!.kind === "agent") !== (others[0]!.kind === "agent")) {
    throw new Blocked("An agent is dispatched and a skill is called, so one cannot take the other's place.");
  }
  const holder = components.find((each) => !homeOf(each) || others.some(({ path }) => path.startsWith(homeOf(each))));
  if (holder) throw new Blocked(`Deleting ${holder.name} would delete ${wanted} too, which lies in its folder.`);
  const heirs = new Map(
    components.map((each) => [each, others.find((other) => parentOf(other) === parentOf(each)) ?? others[0]!]),
  );
  return { ...operand, components, newName: inventory.namesOf(others[0]!).at(-1), moves: [], heirs };
}

/** `rename P:X Q:Y`. Each copy of the component joins the copy of Q that is for its hosts. */
function intoPlugin(given: string, operand: Operand, wanted: WrittenName, inventory: Inventory): Request {
  const components = chosen(operand.components, inventory);
  if (components.length === 0) throw unknownName(given, inventory);
  if (components.every(({ prefixes }) => prefixes.includes(wanted.plugin!))) {
    return ofName(given, operand, wanted.name, inventory);
  }
  const [name, ...namespace] = wanted.plugin!.split(":");
  const plugins = inventory.layout.plugins().all.filter(({ names }) => names.includes(name!));
  if (plugins.length === 0) throw new Blocked(`No plugin here is named ${name}. Give it a manifest first.`);
  const newName = wanted.name === operand.name ? undefined : wanted.name;
  if (newName) vetName(newName, components, inventory);
  const rival = inventory.layout.find(wanted.name).find(({ plugin }) => plugins.includes(plugin!));
  if (rival && components[0]!.kind !== "agent") throw taken(spell(wanted), rival.path);
  const joins = new Map(components.map((each) => [
    each,
    plugins.find(({ hosts }) => hosts.some((host) => each.plugin?.hosts.includes(host))) ?? plugins[0]!,
  ]));
  const moves = [...joins].map(([each, { folder }]) => {
    const file = posix.basename(homeOf(each)).replace(each.name, newName ?? each.name);
    if (!homeOf(each) || !each.path.endsWith(".md")) {
      throw new Blocked(`${each.path} has no usual place in a plugin. Give paths instead.`);
    }
    // Marketplace entries that share a folder differ only in what they list.
    const parent = folder === each.plugin?.folder ? parentOf(each) : posix.join(folder, `${each.kind}s`, ...namespace);
    return { from: homeOf(each).replace(/\/$/, ""), to: posix.join(parent, file) };
  });
  if (new Set(moves.map(({ to }) => to)).size < moves.length) {
    throw new Blocked(
      `${given} has a copy for a host that ${name} lacks. Give one of these paths: ${
        components.map(homeOf).join(", ")
      }.`,
    );
  }
  return { ...operand, components, newName, joins, moves: moves.filter(({ from, to }) => from !== to) };
}

/** A NEW without a slash is a new name in the same folder. */
function ofPath(operand: Operand, wanted: string, inventory: Inventory): Request {
  const [from, written] = [operand.path!, wanted.replaceAll("\\", "/")];
  const isIntoFolder = written.endsWith("/") && inventory.has(posix.join(written, "."));
  const to = posix.join(
    written.includes("/") ? "." : posix.dirname(from),
    written,
    isIntoFolder ? posix.basename(from) : ".",
  )
    .replace(/\/$/, "");
  if (
    /^\/|^\.\.?(?:\/|$)|(?:^|\/)\.git(?:\/|$)|\p{Cc}/u.test(written.startsWith("/") ? written : to) ||
    `${to}/`.startsWith(`${from}/`)
  ) {
    throw new Blocked(`${from} cannot move to "${wanted}". Give another path inside the root.`);
  }
  if (/%[\da-f]{2}/i.test(written)) {
    throw new Blocked(`A link could not tell "${wanted}" from an encoded name. Choose one without %.`);
  }
  const [component] = operand.components;
  const name = component?.kind === "skill" && from !== component.path
    ? posix.basename(to)
    : posix.basename(to).split(".")[0]!;
  const newName = component && name !== component.name ? name : undefined;
  if (newName) vetName(newName, operand.components, inventory);
  return { ...operand, newName, moves: [{ from, to }] };
}

function ofName(given: string, operand: Operand, newName: string, inventory: Inventory): Request {
  const { name, plugin } = operand;
  const { layout, workspace: { config } } = inventory;
  if (name === newName) throw new Blocked(`It is named ${name} already.`);
  if (plugin) {
    vetName(newName, undefined, inventory);
    if (layout.plugins().has(newName) || config.isExternal({ plugin: newName, name: "*" })) {
      throw taken(newName, "another plugin");
    }
    const folders = layout.plugins().all.filter(({ names, folder }) =>
      names.includes(plugin) && posix.basename(folder) === plugin
    );
    return {
      ...operand,
      newName,
      moves: folders.map(({ folder }) => ({ from: folder.slice(0, -1), to: posix.join(folder, "..", newName) })),
    };
  }
  // After a move by hand, only the new name is found.
  const found = operand.components.length > 0 || !isName(name)
    ? operand.components
    : operandOf(newName, inventory).components;
  const components = chosen(found, inventory);
  vetName(newName, components, inventory);
  if (components.length === 0) throw unknownName(given, inventory);
  // A skill at the root has whatever folder name its checkout was given, and a settings file may define a command.
  const moves = components.filter((each) =>
    each.name !== newName && posix.basename(homeOf(each)).startsWith(each.name) && each.path !== SKILL_FILE
  )
    .map((each) => ({
      from: homeOf(each).replace(/\/$/, ""),
      to: parentOf(each) + posix.basename(homeOf(each)).replace(each.name, newName),
    }));
  return { ...operand, components, newName, moves };
}

/** Of the components that share a name: skills before others, and the library's own before vendored ones. Throws `Blocked` if several are left. */
function chosen(found: Component[], inventory: Inventory): Component[] {
  const preferring = (all: Component[], isPreferred: (each: Component) => boolean): Component[] =>
    all.some(isPreferred) ? all.filter(isPreferred) : all;
  const components = preferring(preferring(found, ({ kind }) => kind === "skill"), (each) => !vendorFolderOf(each));
  const [first] = components;
  if (components.every((each) => isCopy(each, first!, inventory))) return components;
  const [paths, kinds] = [components.map(homeOf).join(", "), first!.kind === "skill" ? "skills" : "commands or agents"];
  throw new Blocked(`Several ${kinds} are named ${first!.name}. Give one of these paths, or plugin:name: ${paths}.`);
}

/** Copies for several hosts are one component, and are renamed together. So is one that is installed in a host's folder. */
function isCopy(a: Component, b: Component, inventory: Inventory): boolean {
  const folders = HOSTS.flatMap((
    { skills, commands = [], agents = [] },
  ) => [skills, ...[...commands, ...agents].map(({ folder }) => folder)]);
  const homeless = ({ path }: Component): string =>
    folders.filter(Boolean).reduce((rest, folder) => rest.replace(folder, "\0"), path).replace(/\.[a-z.]+$/, "");
  const isInstalledCopy = [a, b].some((each) => homeless(each).includes("\0")) &&
    inventory.workspace.textIfAny(a.path) === inventory.workspace.textIfAny(b.path);
  return a.kind === b.kind &&
    (isInOtherCopy(a, b) || isInOtherCopy(b, a) || homeless(a) === homeless(b) || isInstalledCopy);
}

function taken(name: string, by: string): Blocked {
  return new Blocked(`The name ${name} is taken, by ${by}. Choose another.`);
}

/** With `components`, the name must be free for them. */
function vetName(name: string, components: Component[] | undefined, inventory: Inventory): void {
  if (!isName(name) || !/[a-z]/.test(name)) {
    throw new Blocked(`"${name}" is no valid name. Use lowercase letters, digits and single hyphens, at most 64.`);
  }
  const { layout, workspace: { config, otherCatalogs } } = inventory;
  if (!components || components.every((each) => each.name === name)) return;
  const rivals = components[0]!.kind === "agent" ? inventory.agentsNamed(name) : layout.find(name);
  const rival = rivals.find((other) => !components.some(({ path }) => path === other.path));
  if (rival) throw taken(name, rival.path);
  if (config.isExternal({ name })) throw taken(name, '"external" in the configuration');
  if (layout.lockedNames.has(name) || otherCatalogs.some(({ names }) => names.has(name))) {
    throw taken(name, "a skill from elsewhere");
  }
}

/** Some file systems take names that differ only in letter case for the same. A link counts even if it dangles. */
export function vetMove({ from, to }: Move, inventory: Inventory): void {
  const [parent, name] = [posix.dirname(to), posix.basename(to)];
  const rival = inventory.workspace.at(parent).entries().map((entry) => posix.join(parent, entry.name))
    .find((path) => path.toLowerCase() === to.toLowerCase() && (path !== from || from === to));
  if (rival) throw taken(name, rival);
  const reached = inventory.reachedOf(parent);
  if (inventory.workspace.at(reached).kind !== "folder") {
    throw new Blocked(`${reached} is a file, so nothing can move into it.`);
  }
  const linked = [posix.dirname(from), reached].find((path) => path !== "." && inventory.realPathOf(path) !== path);
  if (linked) throw new Blocked(`${linked} is reached by a symbolic link. Give the path where it really is.`);
}
