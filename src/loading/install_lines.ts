// The commands by which a repository's manuals install it.
import type { Host } from "../hosts/host.ts";
import { HOSTS } from "../hosts/hosts.ts";
import type { Span } from "../markdown/source.ts";
import type { Inventory } from "../workspace/inventory.ts";

export interface Word extends Span {
  text: string;
}

/** `plugin install NAME@MARKETPLACE`. */
export interface PluginLine {
  path: string;
  plugin: Word;
  marketplace: Word;
  /** What each `marketplace add` of the same manual gives, as `owner/name` if it is a repository. */
  added: string[];
}

/** `skills add` of this repository. */
export interface SkillsLine {
  path: string;
  /** Without any, it offers them all. */
  skills: Word[];
  /** It names a folder of the repository, or looks through all of them. */
  looksFurther: boolean;
}

export interface InstallLines {
  plugins: PluginLine[];
  skills: SkillsLine[];
  /** The hosts that a README installs to. */
  hosts: Set<Host>;
}

const PLUGIN =
  /(?<![\w-])plugins? (?:install|add|update|enable) +(?:-\S+ +(?:(?:user|project|local) +)?)*([\w.-]+)@([\w./-]*\w)(?![\w.-]*[<{[$*])/dg;
const REPOSITORY = "(?:https://github\\.com/|git@github\\.com:|github:)?([\\w.-]+/[\\w.-]+?)(?:\\.git)?";
const ADDED = new RegExp(`\\bmarketplace add +(?:${REPOSITORY}(?![\\w./-])|\\S+)`, "g");
const SKILLS = new RegExp(`\\bskills(?:@\\w+)? add +${REPOSITORY}(/[\\w./-]*)?(?![\\w./-])([^\\n\`|;&#]*)`, "dg");
const SKILL_FLAG = /(?:^@|(?<= )(?:--skill|-s)[ =]+)((?:[a-z\d][\w-]*(?: +|$))+)/dg;

export function installLinesIn(inventory: Inventory): InstallLines {
  const lines: InstallLines = { plugins: [], skills: [], hosts: new Set() };
  for (const { path } of inventory.documents.filter(({ kind }) => kind === "manual" || kind === "instructions")) {
    if (!/(?:^|\/)(?:README|INSTALL|CLAUDE|AGENTS)[^/]*$|(?:install|started|quick-?start|setup)[^/]*$/i.test(path)) {
      continue;
    }
    const text = inventory.workspace.textIfAny(path);
    const wordAt = ([start, end]: [number, number]): Word => ({ start, end, text: text.slice(start, end) });
    if (!path.includes("/") && /^(?:README|INSTALL)/i.test(path)) {
      for (const host of HOSTS) if (host.installSign?.test(text)) lines.hosts.add(host);
    }
    const added = [...text.matchAll(ADDED)].map((match) => match[1] ?? match[0].split(" ").at(-1)!);
    for (const { indices } of text.matchAll(PLUGIN)) {
      lines.plugins.push({ path, plugin: wordAt(indices![1]!), marketplace: wordAt(indices![2]!), added });
    }
    for (const { 1: repository, 2: folder, 3: rest, indices } of text.matchAll(SKILLS)) {
      const skills = [...rest!.matchAll(SKILL_FLAG)].flatMap((flag) =>
        [...flag[1]!.matchAll(/\S+/g)].map(({ 0: name, index }) => {
          const start = indices![3]![0] + flag.indices![1]![0] + index;
          return wordAt([start, start + name.length]);
        })
      );
      // Where nothing tells which repository this is, the skills that the line names do.
      const isOwn = inventory.knowsOwnRepository()
        ? inventory.isOwnRepository(repository!)
        : inventory.isNamed(repository!.split("/")[1]!) || skills.some((each) => inventory.layout.names.has(each.text));
      if (isOwn) {
        lines.skills.push({ path, skills, looksFurther: (folder ?? "").length > 1 || rest!.includes("--full-depth") });
      }
    }
  }
  return lines;
}
