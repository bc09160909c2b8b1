// The part of `not-loaded` that is about where a file lies.
import type { Host } from "../hosts/host.ts";
import { HOSTS } from "../hosts/hosts.ts";
import { INSTALLER } from "../hosts/installer.ts";
import { isOffered } from "../loading/installer.ts";
import type { Install } from "../loading/installs.ts";
import { Loading } from "../loading/loading.ts";
import type { Obstacle } from "../loading/search.ts";
import type { Sighting } from "../loading/sightings.ts";
import { findFrontmatter } from "../markdown/frontmatter.ts";
import { lineOf } from "../markdown/location.ts";
import { posix } from "../system/paths.ts";
import { lazy, lookup, memo, uniqueBy } from "../values.ts";
import { foldersAbove } from "../workspace/catalog/plugins.ts";
import { type Component, homeOf, parentOf } from "../workspace/document.ts";
import type { Inventory } from "../workspace/inventory.ts";
import { SKILL_FILE } from "../workspace/layout.ts";
import type { Violation } from "./rule.ts";

/** From a git remote, a link out of a plugin becomes a copy. */
const OBSTACLES: Record<Exclude<Obstacle, "link out of the plugin">, [title: string, remedy: string]> = {
  "too deep": ["does not look so deep for skills", "Move the skill up"],
  "inside a skill": [`takes the whole folder for one skill, since it has a ${SKILL_FILE}`, "Move that file"],
  "hidden folder": ["does not look in a hidden folder", "Rename the folder"],
  "linked file": ["does not follow a link to the file", "Link its folder, or copy it"],
  "linked folder": ["does not follow a link to the folder", "Copy it"],
};

const TEMPLATES = /(?:^|\/)_*(?:skill-)?templates?\//;

/** Whether hosts are meant to load a component. Inside another skill's folder, a `SKILL.md` is one of that skill's files. */
export function isForHosts(component: Component, inventory: Inventory): boolean {
  const { kind, path } = component;
  const isInner = kind === "skill" && path !== SKILL_FILE && !!inventory.skillHolding(`${parentOf(component)}-`) &&
    !Loading.of(inventory).sightingsOf(path).some(({ obstacle, host }) => !obstacle && !host.search?.entersSkills);
  return path.endsWith(".md") && !isInner && !TEMPLATES.test(homeOf(component)) && !inventory.isShelved(component) &&
    inventory.documentAt(path)?.kind === kind;
}

export function misplacedIn(inventory: Inventory): Violation[] {
  const loading = Loading.of(inventory);
  const components = inventory.components().filter((each) => isForHosts(each, inventory));
  const installsAt = lookup(() => loading.installs().filter(({ isRefused }) => !isRefused), ({ folder }) => folder);
  const siblingsIn = lookup(() => components, groupOf);
  const isSeenBy = (host: Host, { path }: Component): boolean =>
    loading.sightingsOf(path).some((each) => each.host === host && !each.obstacle);
  const shareSeenBy = memo((host: Host) =>
    memo((group: string) => siblingsIn(group).filter((each) => isSeenBy(host, each)).length / siblingsIn(group).length)
  );
  const loadedTexts = lazy(() =>
    inventory.documents.filter(({ path, kind }) =>
      kind === "instructions" || loading.sightingsOf(path).some(({ obstacle }) => !obstacle)
    )
      .map(({ path }) => inventory.workspace.textIfAny(path)).join("\n")
  );
  const lost = ({ kind, name, path }: Component, host: Host, cause: string, remedy: string): Violation => {
    const title = `${host.name} ${cause}`;
    const message = `${title}, so it does not load the ${kind} ${name}. ${remedy}.`;
    return { ...lineOf(path, 1), hosts: [host], target: name, title, message, cause: { title, remedy: `${remedy}.` } };
  };

  const overlooked = (component: Component, { host, obstacle, install, seenAt }: Sighting): Violation[] => {
    if (obstacle === "link out of the plugin") return [];
    const [cause, remedy] = OBSTACLES[obstacle!];
    const listing = install && obstacle === "too deep" ? ', or list its folder under "skills" in the manifest' : "";
    const violation = lost(
      component,
      host,
      cause + (seenAt === component.path ? "" : ` at ${seenAt}`),
      remedy + listing,
    );
    // A list may leave it out on purpose, and a skill that is loaded may have it read by its path.
    const isMinor = (install && lists(install, "skills")) ||
      loadedTexts().includes(homeOf(component).split("/").slice(-3).join("/"));
    return [{ ...violation, severity: isMinor ? "warning" : undefined }];
  };
  const leftOut = (component: Component, install: Install): Violation[] => {
    const [{ host, folder }, { kind, path }] = [install, component];
    const [key, own] = [`${kind}s`, folder + host.manifests![0]!.replace(/[^/]+$/, "")];
    if (kind !== "skill" && !host.plugins!.isFull) return [];
    if (own !== folder && path.startsWith(`${own}${key}/`)) {
      return [lost(component, host, `does not look inside ${own}`, `Move ${key}/ to the plugin's top`)];
    }
    const isInDefault = path.startsWith(`${folder}${key}/`) && host.plugins!.isFull &&
      (component.plugin?.hosts.length ?? 1) === 1;
    if (!lists(install, key) || !(isInDefault || shareSeenBy(host)(groupOf(component)) >= 0.5)) return [];
    return [{
      ...lost(component, host, `goes by the list of ${key} in the manifest`, "List it there"),
      severity: "warning",
    }];
  };
  return [
    ...components.flatMap((component) => {
      const sightings = loading.sightingsOf(component.path);
      const missed = sightings.filter(({ host, isGuest, install }) =>
        !isGuest && !install?.isRefused && !isSeenBy(host, component)
      );
      const holder = inventory.layout.plugins().all.length > 0 ? pluginFolderOf(component, inventory) : undefined;
      const unseen = (holder === undefined ? [] : installsAt(holder)).filter(({ host }) =>
        !sightings.some((each) => each.host === host)
      );
      return [
        ...uniqueBy(missed, ({ host }) => host).flatMap((sighting) => overlooked(component, sighting)),
        ...uniqueBy(unseen, ({ host }) => host).flatMap((install) => leftOut(component, install)),
      ];
    }),
    ...flatSkills(inventory),
    ...unlistedByInstaller(components, inventory),
  ];
}

const groupOf = (component: Component): string =>
  `${component.kind} ${component.plugin?.folder} ${parentOf(component)}`;

function lists({ manifest, entry }: Install, key: string): boolean {
  return manifest?.content[key] !== undefined || entry?.content[key] !== undefined;
}

function pluginFolderOf({ path }: Component, inventory: Inventory): string | undefined {
  return foldersAbove(path).find((folder) => inventory.layout.plugins().isPluginFolder(folder));
}

/** `NAME.md` with a skill's frontmatter, where `NAME/SKILL.md` should be. */
function flatSkills(inventory: Inventory): Violation[] {
  const installs = lookup(() => Loading.of(inventory).installs(), ({ folder }) => `${folder}skills/`);
  return inventory.documents.filter(({ kind, path }) =>
    kind === "manual" && /(?:^|\/)skills\/[a-z][^/]*\.md$/.test(path)
  ).flatMap(({ path }) => {
    const [folder, name] = [`${posix.dirname(path)}/`, posix.basename(path, ".md")];
    const host = HOSTS.find(({ skills, asked }) => asked && `/${folder}`.endsWith(`/${skills}`)) ??
      installs(folder).find(({ manifest, isRefused }) => manifest && !isRefused)?.host;
    const { fields } = findFrontmatter(host ? inventory.workspace.textIfAny(path) : "");
    if (!fields.has("name") || !fields.has("description") || inventory.layout.names.has(name)) return [];
    const [title, remedy] = [`${host!.name} takes no single file for a skill`, `Move it to NAME/${SKILL_FILE}.`];
    const message = `${title}, so it does not load ${name}. Move it to ${folder}${name}/${SKILL_FILE}.`;
    return [{ ...lineOf(path, 1), severity: "warning", target: name, title, message, cause: { title, remedy } }];
  });
}

/** Where a manual installs by it: the skills under `skills/` that it does not come upon. */
function unlistedByInstaller(components: Component[], inventory: Inventory): Violation[] {
  const loading = Loading.of(inventory);
  const lines = loading.installLines().skills;
  if (lines.length === 0 || lines.some(({ looksFurther }) => looksFurther)) return [];
  return components.filter(({ kind, path }) => kind === "skill" && path.startsWith("skills/")).flatMap(
    ({ path, name }) => {
      const file = loading.fileAt(path);
      if (!isOffered(file)) return [];
      if (loading.listedByInstaller().has(`${file.readAs(INSTALLER.dialect).fields.name}`)) return [];
      const title = inventory.has(SKILL_FILE)
        ? `The skills installer stops at the ${SKILL_FILE} at the root`
        : "The skills installer looks no deeper than one group of skills, and follows no link";
      const remedy = "Move the file, or add --full-depth to the install line.";
      const message = `${title}, so it does not offer ${name}. ${remedy}`;
      return [{ ...lineOf(path, 1), severity: "warning", target: name, title, message, cause: { title, remedy } }];
    },
  );
}
