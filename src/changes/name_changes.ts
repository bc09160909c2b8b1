// The names and prefixes that must be written anew.
import { locateInLine } from "../markdown/location.ts";
import { Source } from "../markdown/source.ts";
import { yamlStringsIn } from "../markdown/yaml.ts";
import { spell, splitPrefix, type WrittenName } from "../names.ts";
import type { ReferenceIndex } from "../references/index.ts";
import { locationOfName, type NameReference } from "../references/reference.ts";
import type { Component } from "../workspace/document.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { CONFIG_FILE } from "../workspace/layout.ts";
import { aliasesFor, aliasOf } from "../workspace/resolution.ts";
import type { Moves } from "./moves.ts";
import type { Change } from "./path_changes.ts";
import type { Request } from "./rename_request.ts";

/** A function that gives the changes. Without the state `after` the moves, it leaves the prefixes as they are. */
export function nameChanges(request: Request, moves: Moves, index: ReferenceIndex): (after?: Inventory) => Change[] {
  const { name, components, plugin, newName, joins } = request;
  const { inventory } = index;
  const renamed = (reference: NameReference): Change => (
    { location: locationOfName(reference), text: reference.isInDoubt ? undefined : newName, isOfWhole: true }
  );
  if (plugin) {
    const changes = index.toPlugin(plugin).map(renamed);
    return () => changes;
  }
  // In another plugin or folder, a component may have another prefix.
  const moved = newName || joins
    ? components
    : inventory.components().filter(({ path, prefixes, plugin }) =>
      prefixes.length > 0 && moves.pathNow(path) !== path && !(plugin && moves.pathNow(plugin.folder) !== plugin.folder)
    );
  const names = [
    ...new Set([
      ...newName ? [name] : [],
      ...moved.flatMap((each) => [each.name, ...newName ? [] : inventory.namesOf(each)]),
    ]),
  ]
    .filter((each) => each !== newName || request.heirs);
  const references = moved.length === 0 ? [] : [
    ...index.to(names, moved),
    // After a move by hand, paths with the old name lead nowhere.
    ...moves.paths.size === 0 && newName ? index.to(names, []) : [],
  ];
  return (after) =>
    references.flatMap((reference): Change[] => {
      const { written, location, isInDoubt, target: { onDisk } } = reference;
      const successor = onDisk && after?.definedAt(moves.pathNow(onDisk.path));
      const whole = isInDoubt || !onDisk ? undefined : writtenAnew(written, onDisk, successor, newName, inventory);
      if (whole) return [{ location, text: spell(whole), isSame: spell(whole) === spell(written), isOfWhole: true }];
      return newName ? [renamed(reference)] : [];
    });
}

/** What to write where more than the name must change: under an alias, or with a prefix that no longer fits. */
function writtenAnew(
  written: WrittenName,
  was: Component,
  successor: Component | undefined,
  newName: string | undefined,
  inventory: Inventory,
): WrittenName | undefined {
  const { config } = inventory.workspace;
  const at = was.prefixes.indexOf(written.plugin!);
  const isDirect = [was.name, ...inventory.namesOf(was)].includes(written.name) && (!written.plugin || at >= 0);
  const prefixes = (successor ?? was).prefixes;
  if (!isDirect && aliasOf(config, written)) {
    // An alias of one name is kept, and the configuration changes instead.
    if (!newName || config.aliases.some(([pattern]) => pattern.replace(/^[/$]/, "") === spell(written))) return written;
    const isFree = (each: WrittenName): boolean => !!each.plugin || !inventory.layout.names.has(each.name);
    return aliasesFor(config, newName, prefixes).find((each) =>
      isFree(each) && aliasOf(config, each)?.name === newName
    ) ??
      { name: newName, plugin: written.plugin && prefixes[0] };
  }
  if (at < 0 || prefixes.includes(written.plugin!)) return undefined;
  return { name: newName ?? written.name, plugin: prefixes[prefixes.length === was.prefixes.length ? at : 0] };
}

/** The aliases of the configuration that stand for one renamed or moved component. */
export function aliasEdits({ components, newName, joins }: Request, inventory: Inventory): Change[] {
  const text = inventory.workspace.config.aliases.length > 0 ? inventory.workspace.textIfAny(CONFIG_FILE) : "";
  return yamlStringsIn(text, 0).filter(({ place }) => /^\/aliases\/.*[^/]$/.test(place)).flatMap((string) => {
    const { name, plugin } = splitPrefix(string.value);
    const meant = components.find((each) =>
      inventory.namesOf(each).includes(name) && (!plugin || each.prefixes.includes(plugin))
    );
    const now = meant && spell({ name: newName ?? name, plugin: plugin && (joins?.get(meant)?.names[0] ?? plugin) });
    return now && now !== string.value
      ? [{ location: locateInLine(CONFIG_FILE, new Source(text), string), text: now }]
      : [];
  });
}
