import { orBlocked } from "../blocked.ts";
import { join } from "../deps/path.ts";
import { LIMITS } from "../limits.ts";
import { isRecord, parseJson } from "../values.ts";
import type { Files } from "./files.ts";
import { PLUGIN_MANIFESTS } from "./layout.ts";

/** The names that the manifests in `folder` give its plugin; none if it is no plugin. */
export function pluginNamesAt(files: Files, folder: string): string[] {
  const names = PLUGIN_MANIFESTS.flatMap((manifest) => {
    const text = orBlocked(() => files.text(join(folder, manifest), manifest, LIMITS.settingsBytes));
    const content = typeof text === "string" ? parseJson(text) : undefined;
    return isRecord(content) && typeof content.name === "string" ? [content.name] : [];
  });
  return [...new Set(names)];
}
