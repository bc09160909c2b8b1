// The skills, commands, agents and plugins that a repository has had.
import { fieldWord, findFrontmatter } from "../markdown/frontmatter.ts";
import { bareName } from "../names.ts";
import { posix } from "../system/paths.ts";
import { isRecord, parseJson } from "../values.ts";
import { isDefinitionFile } from "../workspace/catalog/catalog.ts";
import { foldersAbove } from "../workspace/catalog/plugins.ts";
import { type Component, parentOf } from "../workspace/document.ts";
import { HOSTS, MANIFESTS } from "../hosts/hosts.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { LEFT_OUT, SKILL_FILE } from "../workspace/layout.ts";
import type { History, Removal } from "./history.ts";
import { isFile } from "./timeline.ts";

/** A component whose file is gone, under one of its names. */
export interface FormerComponent extends Component {
  removal: Removal;
}

const OF_COMPONENTS = /(?:^|\/)(?:skills|commands|agents)(?:\/|$)/;
const HOST_HOMES = new Set(HOSTS.map(({ skills }) => skills.split("/")[0]));
/** How far to look below a folder that held no component that is known. `plugins/NAME/skills` takes two steps. */
const DEEPEST_GUESS = 2;

/** Looks only where components are or were, and not through the whole of a project's past. The latest removal comes first. */
export function formerComponents(history: History, inventory: Inventory, isOfHead = false): FormerComponent[] {
  const holders = new Set(inventory.components().flatMap((each) => foldersAbove(parentOf(each))));
  const files: string[] = [];
  const visit = (prefix: string, guesses: number): void => {
    const folder = history.inGit(prefix.slice(0, -1) || ".");
    const entries = new Map(
      [...isOfHead ? [] : history.timeline.changesIn(folder)].map((
        [name, [change]],
      ) => [name, change!.before ?? change!.after!]),
    );
    const head = history.timeline.entryAt(0, folder);
    for (const [name, entry] of head?.kind === "folder" ? history.timeline.entriesOf(head.id) : []) {
      entries.set(name, entry);
    }
    const isSkill = prefix !== "" && entries.has(SKILL_FILE) && !holders.has(prefix);
    for (const [name, entry] of entries) {
      const path = prefix + name;
      if (isFile(entry) && (name === SKILL_FILE || !isSkill) && !inventory.has(path)) files.push(path);
      if (entry.kind !== "folder" || isSkill || LEFT_OUT.includes(name)) continue;
      if (holders.has(`${path}/`) || HOST_HOMES.has(name)) visit(`${path}/`, 0);
      else if (inventory.componentAt(path) || guesses > 2 * DEEPEST_GUESS) continue;
      else if (
        OF_COMPONENTS.test(path) || (guesses < DEEPEST_GUESS && !inventory.has(path)) ||
        inventory.layout.plugins().isPluginFolder(`${path}/`)
      ) {
        visit(`${path}/`, guesses + 1);
      }
    }
  };
  visit("", 0);
  return files.flatMap((path) => {
    const kind = kindOf(path);
    const removal = kind && !inventory.workspace.isLeftOut(path) && history.removalOf(path);
    if (!removal) return [];
    const text = kind === "command" ? "" : history.timeline.textOf(removal.entry.id);
    const stored = posix.basename(kind === "skill" ? posix.dirname(path) : path).replace(
      /(?:\.agent)?\.(?:md|toml)$/,
      "",
    );
    const names = new Set([stored, bareName(fieldWord(text, findFrontmatter(text), "name").trim()) || stored]);
    return [...names].map((name) => ({ kind, name, path, prefixes: [], removal }));
  }).sort((a, b) => a.removal.lastStep - b.removal.lastStep);
}

function kindOf(path: string): Component["kind"] | undefined {
  if (path.endsWith(`/${SKILL_FILE}`)) return "skill";
  const folder = isDefinitionFile(posix.basename(path)) && /(?:^|\/)(command|agent)s\/.*\.(?:md|toml)$/.exec(path)?.[1];
  return folder ? folder as Component["kind"] : undefined;
}

/** The names that the manifests at the root, and those beside `components`, have ever given to this repository's plugins. */
export function formerPlugins(history: History, components: Component[], inventory: Inventory): Set<string> {
  // A plugin may have had no component, so the folders that have gone from beside the others are tried too.
  const shelves = new Set(["", ...inventory.layout.plugins().all.map(({ folder }) => folder.replace(/[^/]+\/$/, ""))]);
  const tops = new Set([
    "",
    ...[...shelves].flatMap((shelf) =>
      [...history.timeline.changesIn(history.inGit(shelf || ".").replace(/\/$/, "")).keys()].map((name) =>
        `${shelf}${name}/`
      )
    ),
    ...components.map(({ path }) => path.replace(/(?<=^|\/)(?:skills|commands|agents)\/.*/, "")),
  ]);
  const texts = [...tops].flatMap((top) => MANIFESTS.map((file) => history.inGit(top + file))).flatMap((path) =>
    [history.timeline.entryAt(0, path), ...history.timeline.changesOf(path).map(({ before }) => before)]
      .map((entry) => parseJson(history.timeline.textOf(entry?.id)))
  );
  // A marketplace may list plugins of other repositories, which were never here.
  const own = texts.filter(isRecord).flatMap((content) =>
    Array.isArray(content.plugins) ? content.plugins.filter((entry) => /^\./.test(entry?.source)) : [content]
  );
  return new Set(own.flatMap((each) => typeof each.name === "string" ? [each.name] : []));
}
