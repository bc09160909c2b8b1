import { isPresent } from "../analysis/links.ts";
import { manifestEntries } from "../analysis/manifest_entries.ts";
import { lineOf, locateInLine } from "../markdown/location.ts";
import { posix } from "../system/paths.ts";
import { isRecord, parseJson } from "../values.ts";
import { HOSTS } from "../workspace/hosts.ts";
import type { FileInput, Rule } from "./rule.ts";

export const deadEntry: Rule<FileInput> = {
  code: "dead-entry",
  severity: "error",
  explanation:
    "Every path that a manifest lists is there. One dead path can stop all of a plugin's skills from loading.",
  example: {
    ".claude-plugin/plugin.json": '{ "name": "bakery", "skills": ["./skills/mix-dough"] }',
    "skills/bake/SKILL.md": "Bake it.",
  },
  check({ document: { path: manifest }, markdown: { source }, inventory, changes }) {
    const content = parseJson(source.text);
    const place = HOSTS.flatMap((host) => [host.marketplace, host.manifest]).find((each) =>
      `/${manifest}`.endsWith(`/${each}`)
    );
    if (!isRecord(content) || !place) return [];
    const reached = new Map<string, number>();
    return manifestEntries(content, manifest.slice(0, -place.length)).flatMap(({ written, path: whole }) => {
      const start = source.text.indexOf(`"${written}"`, reached.get(written)) + 1;
      reached.set(written, start);
      const path = whole.replace(/(?<=.)\/$/, "");
      if (path.startsWith("../") || isPresent(path, inventory) || inventory.isUntracked(path)) return [];
      const location = start > 0
        ? locateInLine(manifest, source, { start, end: start + written.length })
        : lineOf(manifest, 1);
      const moved = changes?.pathNow(path) ?? path;
      const tail = written.replace(/^\.\/|\/$/g, "");
      const base = path.slice(0, -tail.length);
      const isFixable = moved !== path && start > 0 && path.endsWith(tail) && moved.startsWith(base);
      return [{
        ...location,
        target: written,
        name: posix.basename(path),
        message: `The manifest lists ${written}, but ${path} does not exist. ` +
          (moved === path ? "Correct the path, or remove the entry." : `It moved to ${moved}.`),
        fix: isFixable
          ? { range: location.range, text: written.replace(tail, () => moved.slice(base.length)) }
          : undefined,
      }];
    });
  },
};
