import type { Removal } from "../analysis/changes.ts";
import { occurrencesIn, wholeWords } from "../analysis/occurrences.ts";
import { soughtIn } from "../analysis/uses.ts";
import { locateInLine } from "../markdown/location.ts";
import { eitherOf, NAME, splitPrefix } from "../names.ts";
import { plainTypography } from "../markdown/typography.ts";
import type { FileInput, Rule, Violation } from "./rule.ts";

const WORDS = new RegExp(NAME, "g");

export const removedSkill: Rule<FileInput & { removals: ReadonlyMap<string, Removal[]> }> = {
  code: "removed-skill",
  severity: "error",
  explanation: "No line still names a skill, command or agent that is gone. " +
    "--since finds those in git, and --removed takes them by name.",
  example: { "skills/bake/SKILL.md": "Leave the kneading to mix-dough." },
  exampleFlags: "--removed mix-dough",
  check({ document, markdown, inventory, removals, isExempt, changes }) {
    if (removals.size === 0) return [];
    const words = new Set(plainTypography(markdown.source.text).replaceAll("\\n", " ").match(WORDS));
    return [...words].flatMap((name) => {
      const own = removals.get(name);
      if (!own) return [];
      const sought = soughtIn(
        inventory,
        name,
        own.flatMap(({ component, successor }) => [component ?? [], successor ?? []].flat()),
      );
      const { title, remedy, successor } = fateOf(own);
      const keepsItsFile = own.every(({ component, successor }) => successor && successor.path === component?.path);
      return occurrencesIn(document, sought, inventory)
        .filter(({ isSure, written, start, end, location }) =>
          isSure && !(keepsItsFile && markdown.source.text.startsWith(".md", end)) && !isExempt(written, start) &&
          !location.quote.text.includes("skill-composition-ignore") &&
          (changes?.removedPlugins.has(written.plugin ?? "") ||
            !/catalog|dependency|lock-file/.test(inventory.workspace.resolve(written, document).provider ?? ""))
        )
        .map(({ location }) => ({
          ...location,
          target: name,
          title,
          message: `${title}. ${remedy}`,
          cause: { title, remedy },
          fix: successor === undefined ? undefined : { range: location.range, text: successor },
        }));
    });
  },
};

function fateOf(removals: Removal[]): { title: string; remedy: string; successor?: string } {
  const { name, component, isPlanned } = removals[0]!;
  const successors = [...new Set(removals.flatMap(({ newNames = [] }) => newNames))];
  const [successor] = successors;
  const subject = component ? `The ${component.kind} ${name}` : name;
  if (successors.length > 1) {
    return { title: `${subject} was split`, remedy: `Write ${eitherOf(successors)}, whichever does what is meant.` };
  }
  if (removals.every((each) => each.successor)) {
    return { title: `${subject} was renamed to ${successor}`, remedy: "Write the new name.", successor };
  }
  return {
    title: `${subject} ${isPlanned ? "is to be" : "was"} removed`,
    remedy: `Name its successor, or delete the reference. If it now lives elsewhere, add it to "external".`,
  };
}

const PREFIXED = new RegExp(`(?<![\\w:-])([\\w-]+):(${NAME})`, "g");
const DEPENDENCIES = /"dependencies"\s*:\s*(?:\[[^\]]*|\{[^}]*)/g;

/** The part of the rule for a plugin that is gone: its name as a prefix, and among another's dependencies. */
export const removedPlugin: Rule<FileInput> = {
  ...removedSkill,
  check({ document, markdown: { source }, changes, isExempt }) {
    if (!changes?.removedPlugins.size) return [];
    const at = (plugin: string, start: number, name?: string): Violation[] => {
      if (!changes.removedPlugins.has(plugin) || isExempt({ plugin, name: name ?? "*" }, start)) return [];
      const heir = changes.removedPlugins.get(plugin);
      const title = `The plugin ${plugin} was ${heir ? `renamed to ${heir}` : "removed"}`;
      const remedy = heir
        ? "Write the new name."
        : `Delete the reference, or add ${plugin}:* to "external" if it lives elsewhere.`;
      const location = locateInLine(document.path, source, { start, end: start + plugin.length });
      const fix = heir ? { range: location.range, text: heir } : undefined;
      return [{
        ...location,
        target: plugin,
        name: name ?? plugin,
        title,
        message: `${title}. ${remedy}`,
        cause: { title, remedy },
        fix,
      }];
    };
    const lists = document.kind === "manifest" ? [...source.text.matchAll(DEPENDENCIES)] : [];
    return [
      ...[...source.text.matchAll(PREFIXED)].filter(([, , name]) => changes.before.layout.names.has(name!))
        .flatMap(({ 1: plugin, 2: name, index }) => at(plugin!, index, name)),
      ...lists.flatMap((list) =>
        [...list[0].matchAll(/"([\w-]+)"/g)].flatMap((item) => at(item[1]!, list.index + item.index + 1))
      ),
    ];
  },
};

/** The part of the rule for a command that has changed folders, and with them its prefix. */
export const movedCommand: Rule<FileInput> = {
  ...removedSkill,
  check: ({ document, markdown: { source }, changes, isExempt }) =>
    [...changes?.movedCalls ?? []].flatMap(([old, now]) =>
      wholeWords(source.text, old).filter(({ start }) =>
        source.text[start - 1] !== ":" && !isExempt(splitPrefix(old), start)
      )
        .map((span) => {
          const location = locateInLine(document.path, source, span);
          const [title, remedy] = [`The command ${old} was renamed to ${now}`, "Write the new name."];
          return {
            ...location,
            target: old,
            title,
            message: `${title}. ${remedy}`,
            cause: { title, remedy },
            fix: { range: location.range, text: now },
          };
        })
    ),
};
