// The files that hooks, servers, monitors and injected commands use.
import { fieldStrings } from "../../markdown/fields.ts";
import type { JsonString } from "../../markdown/json.ts";
import { type Span, spanAt } from "../../markdown/source.ts";
import { posix } from "../../system/paths.ts";
import { foldersAbove } from "../../workspace/catalog/plugins.ts";
import { homeOf } from "../../workspace/document.ts";
import { manifestAt } from "../../hosts/hosts.ts";
import { isolatedPlugin, pluginFoldersOf } from "../../workspace/installation.ts";
import type { FoundPath, RepositoryPage, Run } from "../reference.ts";
import { filesUsedBy, type FileUse } from "../shell.ts";
import { entryFolders, folderAt } from "./manifests.ts";
import { LEAD } from "./paths.ts";

interface Command extends Span {
  by: Run["by"];
  place: string;
  uses: FileUse[];
  hasShell: boolean;
  /** Its failure is swallowed. */
  isTolerant: boolean;
}

const COMMAND_PLACE = /^(.*)\/(?:command(?:\/0)?|bash)$/;
const IN_MANIFEST = /^(?:\/plugins\/\d+)?\/(?:experimental\/)?(?:hooks|mcpServers|lspServers|monitors)\//;
const INJECTED = /(?<=(?:^|\s)!`)[^`\n]+(?=`)|(?<=^ *```!\n)[^`]+/gm;
const NESTED_HOOK = /\/[A-Z]\w+\/\d+\/hooks\//;
const TOLERANT = /\|\|/;
const ENDS_IN_LEAD = new RegExp(`(?:${LEAD.source})/$`);

/** The paths in a document's commands, each with the folders that it may start from. */
export function findInCommands(page: RepositoryPage): FoundPath[] {
  const { document: { kind, path, owner }, markdown, strings } = page;
  // A host ignores the hooks and servers of a plugin's agent.
  const isIgnored = kind === "agent" && isolatedPlugin(page.installation);
  const commands = kind === "manifest"
    ? declaredIn(strings, path).filter(({ place }) => !manifestAt(path) || IN_MANIFEST.test(place))
    : owner?.path !== path || kind === "sample" || isIgnored
    ? []
    : [...declaredIn(["hooks", "mcpServers"].flatMap((key) => fieldStrings(markdown, key)), path), ...injectedIn(page)];
  const folderOfEntry = entryFolders(page);
  return commands.flatMap((command) =>
    command.uses.flatMap((use) => foundsOf(use, command, page, folderOfEntry(command.place)))
  );
}

function declaredIn(strings: JsonString[], path: string): Command[] {
  const values = strings.filter(({ place }) => !place.endsWith("/"));
  const byPlace = Map.groupBy(values, ({ place }) => place.replace(/\/\d+$/, ""));
  return values.flatMap((first) => {
    const { place, value } = first;
    const holder = COMMAND_PLACE.exec(place)?.[1];
    if (holder === undefined || /^\/command(?:\/|$)/.test(place)) return [];
    const args = place.endsWith("/0") ? byPlace.get(`${holder}/command`)!.slice(1) : byPlace.get(`${holder}/args`);
    const where = `${posix.basename(path)} ${/^(?:\/plugins\/\d+)?(?:\/experimental)?\/\w*/.exec(place)}`;
    const by = /monitors/.test(where) ? "monitor" : /mcp|lsp/.test(where) ? "server" : "hook";
    // A host starts a server itself, so a command that is a path is that path, spaces included.
    const words = args?.map((each) => each.value) ?? (by === "server" && /^(?:\$|\.\/)/.test(value) ? [] : undefined);
    const uses = filesUsedBy(value, words, byPlace.get(`${holder}/cwd`)?.[0]?.value);
    const [start, end] = [
      Math.min(first.start, args?.[0]?.start ?? first.start),
      Math.max(first.end, args?.at(-1)?.end ?? 0),
    ];
    return [{ by, place, uses, hasShell: !words && by !== "server", start, end, isTolerant: TOLERANT.test(value) }];
  });
}

function injectedIn({ document, markdown: { text, fences, frontmatter } }: RepositoryPage): Command[] {
  if (document.kind === "agent" || !/!`|`!\n/.test(text)) return [];
  return [...text.matchAll(INJECTED)].flatMap(({ 0: command, index: start }): Command[] => {
    const isShown = start < frontmatter.bodyStart || (spanAt(fences, start) && text[start - 1] === "`");
    const span = { start, end: start + command.length };
    return isShown ? [] : [{
      ...span,
      by: "injected command",
      place: "",
      uses: filesUsedBy(command),
      hasShell: true,
      isTolerant: TOLERANT.test(command),
    }];
  });
}

/** One for each place where the command spells the path. */
function foundsOf(use: FileUse, command: Command, page: RepositoryPage, entryFolder?: string): FoundPath[] {
  const { text } = page.markdown;
  const { tops, missed, isUsers } = startOf(use, command, page, entryFolder);
  const raw = text.slice(command.start, command.end);
  // Escapes or separators may stand between the folders.
  const literal = raw.includes(use.literal) ? use.literal : posix.basename(use.literal);
  const baseOf = (top: string): string =>
    folderAt(top, posix.join(use.between, ".", use.literal.slice(0, -literal.length)));
  const run: Run = {
    by: command.by,
    role: use.role,
    variable: use.variable,
    isQuoted: use.isQuoted && command.hasShell,
    hasShell: command.hasShell,
    isOptional: use.role === "other" || use.isTested || isUsers,
    isTolerant: command.isTolerant,
    missesBases: use.isTested ? [] : missed.map(baseOf),
  };
  const bases = [...new Set(tops)].map(baseOf);
  return (bases.length > 0 ? spansOf(literal, raw) : []).map(({ start, end }) => ({
    syntax: "command",
    means: "path",
    written: { name: raw.slice(start, end) },
    start: command.start + start,
    end: command.start + end,
    bases,
    run,
  }));
}

/**
 * The folders that a path may start from, and those of them where the command does not start. With `isUsers`, what
 * this repository lacks may be in the user's project.
 */
function startOf(
  { root }: FileUse,
  { by, place }: Command,
  { document, inventory, installation }: RepositoryPage,
  entryFolder?: string,
): { tops: string[]; missed: string[]; isUsers: boolean } {
  const { project, plugin, hosts } = installation;
  const folders = {
    project: project === undefined ? [] : [project],
    skill: document.owner?.kind === "skill" ? [homeOf(document.owner)] : [],
    plugin: entryFolder === undefined ? pluginFoldersOf(document, installation, inventory) : [entryFolder],
  };
  // Only a file that is there shows what a variable was meant to stand for.
  if (root === "unknown") {
    return {
      tops: [...folders.skill, ...folders.plugin, ...folders.project, foldersAbove(document.path)[0]!],
      missed: [],
      isUsers: true,
    };
  }
  if (root !== "working directory") return { tops: folders[root], missed: [], isUsers: false };
  const shipped = entryFolder ?? plugin?.folder;
  // Other hosts start in the plugin, and their hooks have another shape.
  const startsInProject = document.kind !== "manifest" ||
    (shipped !== undefined && hosts.some((host) => host.isolatesPlugins) && (by !== "hook" || NESTED_HOOK.test(place)));
  return {
    tops: [...Object.values(folders).flat(), foldersAbove(document.path)[0]!],
    missed: startsInProject ? [...folders.skill, shipped ?? []].flat().filter((top) => top !== project) : [],
    isUsers: project === undefined && (startsInProject || !plugin),
  };
}

/** Where a text has the end of a path as a whole word, with any variable before it. */
function spansOf(literal: string, raw: string): Span[] {
  const spans: Span[] = [];
  for (let at = -1; (at = raw.indexOf(literal, at + 1)) >= 0;) {
    const [before, end] = [raw.slice(Math.max(0, at - 100), at).replace(/\\n$/, " "), at + literal.length];
    const lead = ENDS_IN_LEAD.exec(before)?.[0] ?? "";
    const isWhole = (lead || !/[\w.-]\/?$/.test(before)) && !/^[\w/-]|^\.\w/.test(raw.slice(end, end + 2));
    if (isWhole) spans.push({ start: at - lead.length, end });
  }
  return spans;
}
