// The missing names that one line of configuration settles. A slip and a deleted name are faults, and never settled.
import { formerComponents, formerPlugins } from "../../history/components.ts";
import type { History } from "../../history/history.ts";
import { isTypoOf, spell, splitPrefix, type WrittenName } from "../../names.ts";
import { isOfName, isOutright } from "../../references/reference.ts";
import { DEAD_NAME_CODES } from "../../rules/check_rules.ts";
import type { Problem } from "../../rules/problem.ts";
import { plural, uniqueBy } from "../../values.ts";
import type { Inventory } from "../../workspace/inventory.ts";

/** Entries for the configuration, each with its reason. */
export interface NameSettings {
  aliases: { written: string; meant: string; reason: string }[];
  external: { pattern: string; reason: string }[];
}

/** The names that the repository has had. */
interface FormerNames {
  /** Of skills, commands and agents. */
  names: Set<string>;
  plugins: Set<string>;
  /** Whether every commit was read. */
  isWhole: boolean;
}

export function namesEverHad(inventory: Inventory, history?: History): FormerNames {
  const components = history ? formerComponents(history, inventory) : [];
  const plugins = history
    ? formerPlugins(history, [...components, ...inventory.components()], inventory)
    : new Set<string>();
  return {
    names: new Set(components.map(({ name }) => name)),
    plugins,
    isWhole: !!history && !history.timeline.isPartial,
  };
}

const CODES = [...DEAD_NAME_CODES, "agent-missing-skill", "unknown-agent"];
/** A colon for a hyphen is a habit at once. A word left off or put on is one only if several names show it. */
const LEAST_NAMES = { withColon: 1, other: 3 };

export function nameSettings(problems: Problem[], inventory: Inventory, history: FormerNames): NameSettings {
  const { layout, workspace } = inventory;
  const missing = uniqueBy(problems.filter(({ code }) => CODES.includes(code)), ({ target }) => target)
    .map(({ target }) => splitPrefix(target!));
  const isHere = (name: string): boolean => layout.names.has(name) || inventory.agentsNamed(name).length > 0;
  const isDeleted = ({ name }: WrittenName): boolean => history.names.has(name) && !isHere(name);
  const isFailing = (written: WrittenName): boolean =>
    problems.some(({ target, severity, reference }) =>
      target === spell(written) &&
      (severity !== "hint" || (!!reference && isOfName(reference) && isOutright(reference)))
    );
  const isSlip = ({ name }: WrittenName): boolean => workspace.namesNear(name).some(({ likeness }) => likeness === 1);

  const habits = missing.flatMap((written) =>
    habitsOf(written, [...layout.names.keys()]).map((habit) => ({ habit, written }))
  );
  const aliased = new Set<WrittenName>();
  const groups = [...Map.groupBy(habits, ({ habit }) => habit.join(" ")).values()].sort((a, b) => b.length - a.length);
  const aliases = groups.flatMap((group) => {
    const [[written, meant], names] = [group[0]!.habit, group.map((each) => each.written)];
    const least = LEAST_NAMES[written.includes(":") ? "withColon" : "other"];
    if (
      names.length < least ||
      names.some((name) => aliased.has(name) || (!name.plugin && (isDeleted(name) || isSlip(name))))
    ) return [];
    if (names.some(({ plugin, name }) => plugin && isDeleted({ name }) && history.plugins.has(plugin))) return [];
    for (const name of names) aliased.add(name);
    return [{ written, meant, reason: `${spell(names[0]!)} and the like; ${plural(names.length, "name")} in all` }];
  });

  const own = [...layout.plugins().all.flatMap(({ names }) => names), ...history.plugins];
  // A prefix that is the end of an own plugin's name is that name cut short.
  const isForeign = (plugin: string): boolean =>
    !isHere(plugin) && !own.some((name) => `-${name}`.endsWith(`-${plugin}`) || isTypoOf(plugin, name));
  const prefixed = missing.filter((written) =>
    written.plugin && !aliased.has(written) && isForeign(written.plugin.split(":")[0]!)
  );
  const external = [...Map.groupBy(prefixed, ({ plugin }) => plugin!)].flatMap(([plugin, names]) => {
    const sound = names.filter((written) => !isDeleted(written) && !isSlip(written) && !isHere(written.name));
    const reason = `No plugin here is named ${plugin}`;
    // Where other names show this prefix to be the library's own habit, those that are left are gone.
    if (aliases.some(({ written }) => written === `${plugin}:*`)) return [];
    // One name in passing is as likely a script's or a subcommand's, and shows no plugin.
    if (names.length === 1) return sound.filter(isFailing).map((written) => ({ pattern: spell(written), reason }));
    return sound.length < names.length
      ? sound.map((written) => ({ pattern: spell(written), reason: `${reason}; its other names may be faults` }))
      : [{ pattern: `${plugin}:*`, reason: `${reason}; ${plural(names.length, "name")}, such as ${spell(names[0]!)}` }];
  });
  const unfetched = layout.plugins().all.filter(({ folder, names }) =>
    inventory.submodules().includes(folder.slice(0, -1)) && workspace.at(folder).entries().length === 0 &&
    missing.some(({ plugin }) => plugin === names[0])
  ).map(({ names }) => ({
    pattern: `${names[0]}:*`,
    reason: "Its submodule is not fetched. If CI fetches it, delete this line",
  }));
  return { aliases: uniqueBy(aliases, ({ written }) => written), external: [...external, ...unfetched] };
}

/** The aliases that would lead a written name to one that exists. */
function habitsOf({ name, plugin }: WrittenName, known: string[]): [written: string, meant: string][] {
  const [head, ...rest] = name.split("-");
  return known.flatMap((other): [string, string][] => {
    if (plugin) {
      const isJoined = [..."-._"].some((mark) => other === `${plugin}:${name}`.replaceAll(":", mark));
      return isJoined ? [[`${plugin}:*`, `${other.slice(0, -name.length)}*`]] : [];
    }
    if (other.endsWith(`-${name}`)) return [["*", `${other.slice(0, -name.length)}*`]];
    return other === rest.join("-") ? [[`${head}-*`, "*"]] : [];
  });
}
