// What the marks around a known name say of it. Where they say nothing, the reader is asked.
import type { WrittenName } from "../names.ts";
import { PROGRAM_BEFORE_ITS_NAME, REQUEST } from "../reading/program_hints.ts";
import { basename, posix } from "../system/paths.ts";
import { type Component, type Document, homeOf } from "../workspace/document.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { meaningsOf } from "./links.ts";
import type { Sought } from "./occurrences.ts";

export type Certainty = "sure" | "doubt" | "no";

/** One place of a name, with the rest of its line. */
export interface Site {
  before: string;
  after: string;
  /** The title of the main section that holds it, if any. */
  heading(): string;
  isInFrontmatter: boolean;
  written: WrittenName;
  document: Document;
  sought: Sought;
  inventory: Inventory;
}

const CALL_MARK = /(?:^|[\s`"'([*|>:,=\u3000-\uffff])[/$]$/;
const TOOL_CALL =
  /\b(?:Skill|SlashCommand|\w*skill)\( *\{? *(?:["']?\w+["']? *[:=] *)?["'`]?\/?$|\bskill["']? *[:=] *["']?$/;
const SKILL_AFTER = /^[`*_"'\]]{0,4} (?:sub-?)?skill\b(?!-)/i;

const AGENT_BEFORE = /(?:\b(?:sub)?agent(?:_type)?["']? *[:=]? *[`*"']+|(?:^|\s)@)$/i;
const AGENT_AFTER = /^[`*"']+ (?:sub-?)?agent\b/i;
/** Nouns after a name that say it is something else. */
const OTHER_THING =
  /^[`*"']* (?:job|branch|label|script|target|endpoint|route|field|flag|key|table|environment|mode)\b/;
const HISTORY = /^(?:change ?log|(?:version|release) (?:history|notes))$/i;

/** Whether the name means what is sought, where its form decides. */
export function certaintyOfForm(site: Site): Certainty | undefined {
  const { before, after, written, document, sought } = site;
  if (HISTORY.test(site.heading()) && document.owner?.path !== document.path) return "doubt";
  // A script, a package or a branch keeps its name when a skill of that name changes.
  if (PROGRAM_BEFORE_ITS_NAME.test(before)) return "doubt";
  const lead = /[^\s`"'(<[|*,=]*$/.exec(before)![0];
  const rest = /^[\w./-]*/.exec(after)![0].replace(/\.+$/, "");
  if (/:\/\/|^(?:www\.|git@|github\.com)/.test(lead)) return certaintyOfAddress(site, lead);
  const isInPath = (lead.includes("/") && /[/.]$/.test(lead) && !CALL_MARK.test(before)) || /^[/.]./.test(rest) ||
    rest === "/";
  if (isInPath) return certaintyOfPath(site, lead, rest);
  if (/^ *name: *["']?(?:[\w-]+:)?$/.test(before) && site.isInFrontmatter) {
    return isOwnDocument(site) ? "sure" : "no";
  }
  const isPlugin = site.inventory.layout.plugins().has(sought.name);
  if (isPlugin && /^(?::[\w*<{]|@\w)/.test(after)) return "no";
  if (!sought.isMeant(written, document)) return "no";
  if (written.plugin) return certaintyOfPrefix(site, written.plugin);
  if (TOOL_CALL.test(before) || (SKILL_AFTER.test(after) && /(?:[`*\["']|\bthe )$/i.test(before))) return "sure";
  const isAgent = sought.components.some(({ kind }) => kind === "agent");
  if (isAgent && (AGENT_BEFORE.test(before) || AGENT_AFTER.test(after)) && /[`*"'@]$/.test(before)) return "sure";
  if (REQUEST.test(before)) return "no";
  if (!sought.name.includes("-") && OTHER_THING.test(after)) return "doubt";
  if (CALL_MARK.test(before)) return "sure";
  if (/^# +`?$/.test(before) && /^`?\s*(?:$|[-—:(])/.test(after) && isOwnDocument(site)) return "sure";
  if (isDistinctive(site)) return "sure";
  if (document.path.endsWith(".json")) return isPlugin ? "no" : /"$/.test(before) && after[0] === '"' ? "doubt" : "no";
  if (document.kind === "manifest" && /^[\s|#*`[-]*$|[[,] *$/.test(before)) return "sure";
  if (isListedWithSkills(site)) return "sure";
  // "The doctor" is a noun, whatever it stands for.
  return /\b(?:the|an?|its|their|each) $/i.test(before) && !/^ (?:command|workflow)/.test(after) ? "doubt" : undefined;
}

/** Whether two of its nearest neighbours in a list or a chain of arrows are skills. */
function isListedWithSkills({ before, after, inventory: { layout } }: Site): boolean {
  const left = /(?:[\w-]+(?:, | → | -> )){1,2}$/.exec(before.slice(-150))?.[0] ?? "";
  const right = /^(?:(?:, | → | -> )[\w-]+){1,2}/.exec(after)?.[0] ?? "";
  return `${left} ${right}`.split(/[, ]+/).filter((word) => layout.names.has(word)).length >= 2;
}

/** A hyphenated name nearly always means the skill, unless a plugin, an agent or the repository has it too. */
function isDistinctive({ sought: { name, components }, inventory: { layout, workspace } }: Site): boolean {
  const isAgentToo = layout.agentNames().has(name) && !components.some(({ kind }) => kind === "agent");
  return name.includes("-") && !layout.plugins().has(name) && !isAgentToo && basename(workspace.root) !== name;
}

function isOwnDocument({ document: { owner }, sought: { components } }: Site): boolean {
  return components.some(({ path }) => path === owner?.path);
}

function certaintyOfPrefix(site: Site, plugin: string): Certainty | undefined {
  const prefixes = site.sought.components.flatMap((each) => each.prefixes);
  if (prefixes.includes(plugin) || plugin === "skill") return "sure";
  if (site.inventory.workspace.config.isExternal(site.written)) return "no";
  return isDistinctive(site) || CALL_MARK.test(site.before.slice(0, -plugin.length - 1))
    ? prefixes.length === 0 ? "sure" : "doubt"
    : "no";
}

/** An address may be that of another repository, where the skill keeps its name. */
function certaintyOfAddress(site: Site, lead: string): Certainty {
  const isToSkill = site.sought.components.some((each) => lead.endsWith(`/${parentOf(each)}/`));
  if (!isToSkill) return isDistinctive(site) ? "doubt" : "no";
  const repository = /\.\w+\/([\w.-]+\/[\w.-]+)\//.exec(lead)?.[1];
  return repository && site.inventory.isOwnRepository(repository) ? "sure" : "doubt";
}

function certaintyOfPath(site: Site, lead: string, rest: string): Certainty | undefined {
  const { document, sought: { name, components }, inventory } = site;
  const extension = /^\.[\w.]+/.exec(rest)?.[0] ?? "";
  const meanings = meaningsOf(lead.replace(/^[@!]|^\/(?=\w)/, "") + name + extension, document, inventory);
  const homes = components.map((each) => homeOf(each).replace(/\/$/, ""));
  const meant = meanings.find((path) => homes.includes(path) || !inventory.workspace.at(path).isAbsent);
  if (meant !== undefined) {
    const isOurs = homes.includes(meant) || homes.includes(inventory.realPathOf(meant) ?? "/");
    // Standing alone, "docs/" is seldom the skill of that name beside this one.
    const isProgram = lead === "./" && rest === "" && !/\]\(\.\/$/.test(site.before) &&
      !document.path.endsWith(".json");
    if (isOurs && isProgram) return "doubt";
    if (isOurs && (lead || rest.length > 1 || isDistinctive(site))) return "sure";
    if (!isOurs) return "no";
  }
  if (extension && inventory.filesNamed(name + extension).some((path) => !homes.includes(path))) return "no";
  const isUnderParent = (each: Component): boolean =>
    `/${lead}`.endsWith(`/${parentOf(each)}/`) && homeOf(each).endsWith(extension || "/");
  const isToSkill = !extension && (/(?:^|\/)skills\/$/.test(lead) || rest === "/SKILL.md");
  if (isToSkill || components.some(isUnderParent)) return site.sought.isMeant({ name }, document) ? "sure" : "no";
  if (!site.sought.isMeant({ name }, document)) return "no";
  if (isDistinctive(site) || (name.includes("-") && isOwnDocument(site))) return "sure";
  // In "plan/review" the slash may only part two names.
  return /^(?:[\w-]+\/)*$/.test(lead) && /^(?:\/[\w-]+)*$/.test(rest) && lead + rest !== "" ? "doubt" : "no";
}

function parentOf(component: Component): string {
  return posix.basename(posix.dirname(homeOf(component)));
}
