import { posix } from "../system/paths.ts";
import { isRecord } from "../values.ts";

/** A path that a manifest lists. */
export interface ManifestEntry {
  written: string;
  /** From the root. */
  path: string;
}

const PATH_KEYS = ["skills", "commands", "agents", "hooks", "mcpServers", "outputStyles", "lspServers", "rules"];

/** The local paths that a `plugin.json` or `marketplace.json` lists. `top` is the folder that it describes. */
export function manifestEntries(content: Record<string, unknown>, top: string): ManifestEntry[] {
  const { plugins, metadata } = content;
  const pluginRoot = isRecord(metadata) && typeof metadata.pluginRoot === "string" ? metadata.pluginRoot : "";
  const ofPlugins = (Array.isArray(plugins) ? plugins : []).filter(isRecord).flatMap((plugin) => {
    const source = isRecord(plugin.source) && plugin.source.source === "local" ? plugin.source.path : plugin.source;
    if (typeof source !== "string" || !isLocal(source)) return [];
    const folder = posix.join(top, source.startsWith(".") ? "" : pluginRoot, source);
    return [{ written: source, path: folder }, ...componentEntries(plugin, folder)];
  });
  return [...componentEntries(content, top), ...ofPlugins];
}

function componentEntries(plugin: Record<string, unknown>, folder: string): ManifestEntry[] {
  return PATH_KEYS.flatMap((key) => [plugin[key]].flat().flatMap(pathOf))
    // A bare word is a name, which is another host's way, or a note of the author's.
    .filter((written) => isLocal(written) && /[/.]/.test(written))
    .map((written) => ({ written, path: posix.join(folder, ".", written.replace(/^\$\{\w+\}\//, "")) }));
}

function pathOf(item: unknown): string[] {
  if (typeof item === "string") return [item];
  const inner = isRecord(item) ? item.path ?? item.source : undefined;
  const isRemote = isRecord(item) && (item.url ?? item.repo) !== undefined;
  return inner === undefined || isRemote ? [] : pathOf(inner);
}

function isLocal(written: string): boolean {
  return !/[:*]|^[~@]/.test(written);
}
