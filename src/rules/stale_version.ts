import { isEdited } from "../changes/differences.ts";
import { type Install, versionOf } from "../loading/installs.ts";
import { Loading } from "../loading/loading.ts";
import { lookup, scalarText, uniqueBy } from "../values.ts";
import { foldersAbove } from "../workspace/catalog/plugins.ts";
import { jsonLocations } from "./flaw_text.ts";
import type { Rule } from "./rule.ts";

export const staleVersion: Rule = {
  code: "stale-version",
  severity: "warning",
  evidence: "host",
  explanation: "A plugin that has a version raises it when its skills, commands, agents or hooks change. " +
    "Otherwise those who have installed it get no update. Only `--since` can tell.",
  example: {
    ".claude-plugin/plugin.json": '{ "name": "bakery", "version": "1.0.0" }',
    "skills/bake/SKILL.md": "Bake it.",
  },
  exampleBefore: { "skills/bake/SKILL.md": "Boil it." },
  exampleFlags: "--since HEAD",
  onRepository({ graph, inventory }) {
    const before = graph.index?.past?.changes?.before;
    if (!before) return [];
    const keyOf = (install: Install): string =>
      `${install.host.id} ${install.folder} ${scalarText(versionOf(install))}`;
    const earlier = new Set(Loading.of(before).installs().map(keyOf));
    const kept = Loading.of(inventory).installs()
      .filter((each) => each.host.plugins!.isFull && typeof versionOf(each) === "string" && earlier.has(keyOf(each)));
    const homesIn = lookup(
      () =>
        [inventory, before].flatMap((state) => Loading.of(state).sightings()).filter(({ install, obstacle }) =>
          install && !obstacle
        ),
      ({ install }) => keyOf(install!),
    );
    const differing = [...inventory.paths, ...before.paths.filter((path) => !inventory.has(path))];
    const locationOf = jsonLocations(inventory);
    return uniqueBy(kept, keyOf).flatMap((install) => {
      const homes = new Set([
        `${install.folder}hooks/`,
        ...homesIn(keyOf(install)).map(({ path }) => path.replace(/(?<=\/)SKILL\.md$/, "")),
      ]);
      const changed = differing.find((path) =>
        path.startsWith(install.folder) && [path, ...foldersAbove(path)].some((each) => homes.has(each)) &&
        !inventory.isUntracked(path) && (!inventory.has(path) || !before.has(path) || isEdited(path, before, inventory))
      );
      const holder = install.manifest?.content.version === undefined ? install.entry! : install.manifest;
      const message =
        `${changed} has changed, and the version is still ${versionOf(install)}, so ${install.host.name} ` +
        "delivers no update. Raise it before you release, or delete it so that each commit counts.";
      return changed
        ? [{ ...locationOf(holder.path, [...holder.keys, "version"]), target: `${versionOf(install)}`, message }]
        : [];
    });
  },
};
