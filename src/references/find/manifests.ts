// The paths and dependencies that a manifest, a marketplace or a settings file lists.
import { posix } from "../../system/paths.ts";
import { lazy } from "../../values.ts";
import { foldersAbove } from "../../workspace/catalog/plugins.ts";
import { manifestAt } from "../../hosts/hosts.ts";
import type { JsonString } from "../../markdown/json.ts";
import type { Found, FoundPath, RepositoryPage } from "../reference.ts";

const ENTRY = /^\/plugins\/\d+/;
/** The place of a component's path: in a plugin's manifest or a marketplace's entry, alone, in a list or in an object. */
const COMPONENT_PATH =
  /^(?:\/plugins\/\d+)?\/(?:skills|commands|agents|hooks|mcpServers|outputStyles|lspServers|rules|workflows|(?:experimental\/)?monitors|contextFileName)(?:\/\d+)?(?:\/source)?(?:\/path)?$/;
export const PLUGIN_SOURCE = /^\/plugins\/\d+\/source(?:\/path)?$/;
const DEPENDENCY = /^(?:\/plugins\/\d+)?\/dependencies\/\d+(?:\/name)?$/;
const OPENCODE_PATH = /^\/(?:instructions|skills\/paths)\/\d+$/;

/** The entries that are paths in this repository, and the plugins that one needs. */
export function findInManifest(page: RepositoryPage): Found[] {
  const { document: { path }, strings } = page;
  const manifest = manifestAt(path);
  if (!manifest) return /(?:^|\/)opencode\.jsonc?$/.test(path) ? findInOpenCode(page) : [];
  const values = valuesOf(strings);
  const folderOfEntry = entryFolders(page);
  return strings.flatMap((string): Found[] => {
    const { place, value, start } = string;
    if (DEPENDENCY.test(place)) {
      const name = value.replace(/(?<=.)@.*/, "");
      const marketplace = value.split("@")[1] ?? values.get(place.replace(/name$/, "marketplace"));
      const written = { name, plugin: undefined };
      const from = place.endsWith("name") || value.includes("@") ? marketplace : undefined;
      return [{
        syntax: "dependency",
        means: "plugin",
        written,
        start,
        end: start + name.length,
        edges: [],
        marketplace: from,
      }];
    }
    if (!isLocal(place, values)) return [];
    // A bare word is a name, which is another host's way, or a note of the author's.
    const base = PLUGIN_SOURCE.test(place)
      ? baseOfSource(manifest.top, value, values)
      : /[/.]/.test(value) && COMPONENT_PATH.test(place) && (ENTRY.test(place) ? folderOfEntry(place) : manifest.top);
    return typeof base === "string" ? [entryOf(string, [base])] : [];
  });
}

/** A function that gives the folder of the marketplace entry that a place lies in, if that is in this repository. */
export function entryFolders({ document, strings }: RepositoryPage): (place: string) => string | undefined {
  const [manifest, values] = [manifestAt(document.path), lazy(() => valuesOf(strings))];
  return (place) => {
    const entry = manifest?.isMarketplace && ENTRY.exec(place)?.[0];
    const local = entry && [`${entry}/source`, `${entry}/source/path`].find((each) => isLocal(each, values()));
    const source = local ? values().get(local) : undefined;
    return source === undefined ? undefined : folderAt(baseOfSource(manifest!.top, source, values()), source);
  };
}

function findInOpenCode({ document, strings, markdown: { text } }: RepositoryPage): Found[] {
  const [own, parent] = foldersAbove(document.path) as [string, string?];
  const bases = own.endsWith(".opencode/") ? [parent!, own] : [own];
  return strings.flatMap((string) => {
    const { place, value, start } = string;
    if (OPENCODE_PATH.test(place)) return /[:*{]|^[~/]/.test(value) ? [] : [entryOf(string, bases)];
    return [...text.slice(start, string.end).matchAll(/(?<=\{file:)[^{}~/][^{}]*(?=\})/g)].map(({ 0: value, index }) =>
      entryOf({ value, start: start + index, end: start + index + value.length }, [own])
    );
  });
}

function entryOf({ value, start, end }: Omit<JsonString, "place">, bases: string[]): FoundPath {
  return { syntax: "entry", means: "path", written: { name: value }, start, end, bases };
}

function valuesOf(strings: JsonString[]): Map<string, string> {
  return new Map(strings.map(({ place, value }) => [place, value]));
}

function isLocal(place: string, values: Map<string, string>): boolean {
  const holder = place.replace(/\/(?:path|source)$/, "");
  const isRemote = place.endsWith("/path") && (values.has(`${holder}/url`) || values.has(`${holder}/repo`));
  return values.has(place) && !/[:*]|^[~@]/.test(values.get(place)!) && !isRemote;
}

/** `pluginRoot` applies only to a bare name. */
function baseOfSource(top: string, source: string, values: Map<string, string>): string {
  return folderAt(top, /^\.|\//.test(source) ? "" : values.get("/metadata/pluginRoot"));
}

/** A folder from the root, with its final slash. */
export function folderAt(base: string, path = ""): string {
  return posix.join(base, ".", path, "/").replace(/^\.\/$/, "");
}
